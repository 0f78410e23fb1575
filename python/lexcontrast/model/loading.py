"""From a file or another library's object to a Model."""

import os
from numbers import Integral
from pathlib import Path

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, read_bytes
from lexcontrast.formats.fasttext import is_fasttext, read_fasttext
from lexcontrast.formats.native import read_model_file
from lexcontrast.formats.tensors import HEAD_BYTES, is_safetensors, naming_damage
from lexcontrast.formats.vector_reader import read_vectors
from lexcontrast.model.model import Model
from lexcontrast.model.saving import OWN_FORMAT, VECTOR_FORMATS
from lexcontrast.subwords import Subwords
from lexcontrast.words.tokenizer import Tokenizer


def load(
    path: StrPath, mmap: bool = False, *, encoding: str | None = None, limit: int | None = None
) -> Model:
    """Read our own format, word2vec text or binary, GloVe, or fastText's two, compressed or not.

    With `mmap`, a model in our format stays on disk, read-only, and processes share its pages.
    `encoding` is that of the words in the other formats, if it is not UTF-8.
    `limit` reads the first so many words, which as a rule are the most frequent.
    """
    if Path(path).exists() and not Path(path).is_file():
        raise InputError(f"{path} is a folder or a pipe. Give the model's file.")
    if limit is not None and (not isinstance(limit, Integral) or limit < 1):
        raise InputError(f"limit must be a number of words, at least 1, not {limit!r}.")
    with read_bytes(path) as stream:
        head = stream.read(HEAD_BYTES)
    formats: tuple[str, ...] = ()
    if is_safetensors(head):
        model, formats = _load_own_format(path, bool(mmap), limit), (OWN_FORMAT,)
    elif is_fasttext(head):
        words, vectors, counts, subwords = read_fasttext(path, encoding, limit)
        model = Model(words, vectors, counts=counts, subwords=subwords)
    else:
        model = Model(*read_vectors(path, encoding, limit))
        formats = OWN_FORMAT, *VECTOR_FORMATS
    model.inputs = (Path(path).resolve(),)
    if limit is None or len(model) < limit:
        model._rewritable_as = formats
    return model


def _load_own_format(path: StrPath, mmap: bool, limit: int | None) -> Model:
    file = read_model_file(path, mmap, limit)
    with naming_damage(path):
        tokenizer, report = file.metadata["tokenizer"], file.metadata["report"]
        if report is not None:
            from lexcontrast.report import TrainingReport

            report = TrainingReport.from_dict(report)
        subwords = file.parts.get("subwords")
        model = Model(
            file.words,
            file.vectors,
            counts=file.counts,
            tokenizer=None if tokenizer is None else Tokenizer.from_dict(tokenizer),
            language=file.metadata["language"],
            integer_keys=bool(file.metadata["integer_keys"]),
            subwords=Subwords.from_arrays(subwords) if subwords else None,
            settings=file.metadata["settings"],
            report=report,
            state=file.parts.get("state"),
        )
    if file.rows is not None and len(file.rows) == len(model):
        model.key_to_index = file.rows
    for name in file.parts.keys() & {"lexicon", "contrast_map"}:
        # With the attribute gone, its property unpacks the arrays on first use.
        delattr(model, name)
        model._packed[name] = file.parts[name]
    return model


def as_model(source: object) -> Model:
    """A Model from a Model, a path, or gensim's KeyedVectors or Word2Vec."""
    if isinstance(source, Model):
        return source
    if isinstance(source, str | os.PathLike):
        return load(source)
    if hasattr(getattr(source, "wv", source), "expandos"):
        return Model.from_gensim(source)
    raise InputError(
        f"Expected a Model, a path or gensim's KeyedVectors, but got {type(source).__name__}."
    )
