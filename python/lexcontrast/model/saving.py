"""Which format a model is written in, and whether writing it would lose an input."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, check_writable, content_suffix, read_bytes
from lexcontrast.formats.native import ModelFile, write_model_file
from lexcontrast.formats.tensors import HEAD_BYTES, is_safetensors
from lexcontrast.formats.vector_writer import PROJECTOR_FILES, write_projector, write_word2vec
from lexcontrast.progress import logger
from lexcontrast.words.tokenizer import Tokenizer, fold

if TYPE_CHECKING:
    from lexcontrast.model.model import Model

OWN_FORMAT = "safetensors"
VECTOR_FORMATS = ("word2vec", "word2vec-binary", "glove")
FORMATS = (OWN_FORMAT, *VECTOR_FORMATS, "projector")
_BY_EXTENSION = {
    ".safetensors": OWN_FORMAT,
    ".vec": "word2vec",
    ".txt": "word2vec",
    ".bin": "word2vec-binary",
}


def format_named_by(path: StrPath) -> str | None:
    return _BY_EXTENSION.get(content_suffix(path))


def save(model: Model, path: StrPath, format: str | None, compact: bool) -> None:
    """See `Model.save`."""
    if compact and (other := format or format_named_by(path)) not in (None, OWN_FORMAT):
        raise InputError(
            f"Only our own format can be compact, and {path} would be {other}. "
            "Give a name that ends in .safetensors."
        )
    is_by_name, format = format is None, format or _default_format(path)
    if format not in FORMATS:
        raise InputError(f"format must be one of {', '.join(FORMATS)}, not {format!r}.")
    if format == "projector":
        for name in PROJECTOR_FILES if Path(path).is_dir() else ():
            check_writable(Path(path, name), model.inputs)
        write_projector(path, _as_typed(model), model.vectors)
        return
    loses_nothing = format in model._rewritable_as and not compact
    check_writable(path, () if loses_nothing else model.inputs)
    if format == OWN_FORMAT:
        write_model_file(path, _contents(model, compact), compact)
    else:
        is_binary, has_header = format == "word2vec-binary", format != "glove"
        write_word2vec(path, _as_typed(model), model.vectors, is_binary, has_header)
        if is_by_name and (model.state is not None or model.lexicon is not None):
            logger.warning(
                "%s has words and vectors alone. A name that ends in .safetensors keeps the whole "
                "model, which opposites and further training need.",
                path,
            )


def _default_format(path: StrPath) -> str:
    named = format_named_by(path) or OWN_FORMAT
    if named != OWN_FORMAT and _holds_a_model(path):
        logger.warning(
            "%s holds a whole model, and keeps that format. For vectors alone, remove it first.",
            path,
        )
        return OWN_FORMAT
    return named


def _holds_a_model(path: StrPath) -> bool:
    if Path(path).is_file():
        with suppress(InputError, OSError), read_bytes(path) as stream:
            return is_safetensors(stream.read(HEAD_BYTES))
    return False


def _as_typed(model: Model) -> list[str]:
    """The first tokenizer took some letters apart, and no other program would find such words."""
    if model.splitter != Tokenizer("unicode", revision=1):
        return model.index_to_key
    taken = set(model)
    words = []
    for word in model:
        typed = word if word.isascii() else fold(word)
        words.append(word if typed in taken else typed)
        taken.add(typed)
    return words


def _contents(model: Model, compact: bool) -> ModelFile:
    # Apart from training, only unknown words need the map.
    contrast_map = None if compact and model.subwords is None else model.contrast_map
    objects = {"lexicon": model.lexicon, "contrast_map": contrast_map, "subwords": model.subwords}
    parts = {name: part.to_arrays() for name, part in objects.items() if part is not None}
    if model.state and not compact:
        parts["state"] = model.state
    metadata = {
        "tokenizer": model.splitter and model.splitter.to_dict(),
        "language": model.language,
        "integer_keys": model.integer_keys,
        "settings": model.settings,
        "report": model.report and model.report.to_dict(),
    }
    return ModelFile(model.index_to_key, model.vectors, model.counts, parts, metadata)
