"""What the `teacher` argument means."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lexcontrast import pretrained
from lexcontrast.contrast.teacher import Teacher
from lexcontrast.errors import InputError
from lexcontrast.model import Model, as_model
from lexcontrast.norms import Floats
from lexcontrast.words.tokenizer import PHRASE_JOINER

_WORDS_PER_BATCH = 512
# What a small encoder reads in under a minute on two cores. The corpus predicts the other words.
_MOST_WORDS = 50_000


def as_teacher(argument: object) -> Teacher | None:
    """From a sentence-transformers name, folder or model, other vectors, or a function of words."""
    if argument is None or isinstance(argument, Teacher):
        return argument
    if isinstance(argument, str | os.PathLike) and not Path(argument).is_file():
        name = os.fspath(argument)
        return Teacher(_asking(_fast_encoder(name)), {"kind": "encoder", "name": name}, _MOST_WORDS)
    if callable(argument):
        name = getattr(argument, "__qualname__", type(argument).__name__)
        vectors_of = _asking(argument) if hasattr(argument, "encode") else _checked(argument)
        return Teacher(vectors_of, {"kind": "function", "name": name}, _MOST_WORDS)
    try:
        return _of_vectors(as_model(argument))
    except InputError as error:
        if isinstance(argument, str | os.PathLike):
            raise
        raise InputError(
            "teacher must be a sentence-transformers name or folder, word vectors, or a function "
            f"from a list of words to an array, not {argument!r:.60}."
        ) from error


def _fast_encoder(name: str) -> Any:
    encoder = pretrained.load_encoder(name)
    return encoder.bfloat16() if pretrained.has_fast_bfloat16(encoder) else encoder


def _asking(encoder: Any) -> Callable[[list[str]], Floats]:
    def vectors_of(words: list[str]) -> Floats:
        texts = [word.replace(PHRASE_JOINER, " ") for word in words]
        found = encoder.encode(
            texts, batch_size=_WORDS_PER_BATCH, convert_to_tensor=True, show_progress_bar=False
        )
        return np.asarray(found.float().cpu(), np.float32)

    return vectors_of


def _of_vectors(model: Model) -> Teacher:
    def vectors_of(words: list[str]) -> Floats:
        rows = np.array([-1 if row is None else row for row in map(model.find, words)])
        return np.where(rows[:, None] < 0, np.float32(0), model.vectors[rows])

    digest = hashlib.sha256(model.vectors[:1000].tobytes()).hexdigest()[:16]
    shape = list(model.vectors.shape)
    return Teacher(vectors_of, {"kind": "vectors", "shape": shape, "digest": digest})


def _checked(function: Callable[[list[str]], ArrayLike]) -> Callable[[list[str]], Floats]:
    def vectors_of(words: list[str]) -> Floats:
        answer = function(words)
        try:
            found = np.asarray(answer, np.float32)
        except TypeError, ValueError:
            found = np.empty(0, np.float32)
        if found.ndim != 2 or len(found) != len(words) or not np.isfinite(found).all():
            raise InputError(
                "The teacher must give an array with a row of finite numbers for each word. "
                f"For {len(words):,} words it gave {answer!r:.60}."
            )
        return found

    return vectors_of
