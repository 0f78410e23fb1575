"""Which format a model is written in, and whether writing it would lose an input."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, check_writable, content_suffix, read_bytes
from lexcontrast.formats.native import ModelFile, write_model_file
from lexcontrast.formats.tensors import is_safetensors
from lexcontrast.formats.vector_writer import PROJECTOR_FILES, write_projector, write_word2vec
from lexcontrast.progress import logger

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


def is_model_file(path: StrPath) -> bool:
    with read_bytes(path) as stream:
        return is_safetensors(stream.read(16))


def save(model: Model, path: StrPath, format: str | None) -> None:
    """See `Model.save`."""
    format = format or _default_format(model, path)
    if format not in FORMATS:
        raise InputError(f"format must be one of {', '.join(FORMATS)}, not {format!r}.")
    if format == "projector":
        for name in PROJECTOR_FILES if Path(path).is_dir() else ():
            check_writable(Path(path, name), model.inputs)
        write_projector(path, model.index_to_key, model.vectors)
        return
    check_writable(path, () if format in model._rewritable_as else model.inputs)
    if format == OWN_FORMAT:
        write_model_file(path, _contents(model))
    else:
        is_binary, has_header = format == "word2vec-binary", format != "glove"
        write_word2vec(path, model.index_to_key, model.vectors, is_binary, has_header)


def _default_format(model: Model, path: StrPath) -> str:
    named = format_named_by(path) or OWN_FORMAT
    if named == OWN_FORMAT:
        return named
    if _holds_a_model(path):
        logger.warning(
            "%s holds a whole model, and keeps that format. For vectors alone, remove it first.",
            path,
        )
        return OWN_FORMAT
    if model.state is not None or model.lexicon is not None:
        logger.warning(
            "%s gets words and vectors alone. A name that ends in .safetensors keeps the whole "
            "model, which opposites and further training need.",
            path,
        )
    return named


def _holds_a_model(path: StrPath) -> bool:
    try:
        return Path(path).is_file() and is_model_file(path)
    except (InputError, OSError):
        return False


def _contents(model: Model) -> ModelFile:
    objects = {
        "lexicon": model.lexicon,
        "contrast_map": model.contrast_map,
        "subwords": model.subwords,
    }
    parts = {name: part.to_arrays() for name, part in objects.items() if part is not None}
    if model.state:
        parts["state"] = model.state
    metadata = {
        "tokenizer": model.splitter and model.splitter.to_dict(),
        "language": model.language,
        "integer_keys": model.integer_keys,
        "settings": model.settings,
        "report": model.report and model.report.to_dict(),
    }
    return ModelFile(model.index_to_key, model.vectors, model.counts, parts, metadata)
