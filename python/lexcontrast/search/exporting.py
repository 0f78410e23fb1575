"""One way in to every export: rules for a search engine, or vectors for other tools."""

import inspect
import os
from typing import Any

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, check_writable, content_suffix
from lexcontrast.model import as_model, saving
from lexcontrast.search.collection import files_of
from lexcontrast.search.rule_writing import (
    FORMAT_BY_EXTENSION,
    RULE_FORMATS,
    WEIGHTED_FORMATS,
    write_rules,
)
from lexcontrast.search.synonyms import find_rules

FORMATS = (*RULE_FORMATS, *saving.FORMATS)
_ONLY_FOR_RULES = ("lexicon", "queries", "collection")


def export(
    model: object,
    path: StrPath,
    format: str | None = None,
    *,
    restrict_vocab: int | None = None,
    compact: bool = False,
    **options: Any,
) -> None:
    """Write rules (solr, solr-boosts, elasticsearch, querqy, review), or vectors as `save` does.

    `restrict_vocab` keeps to the first so many words, which are the most frequent. `options` are
    for rules: `lexicon`, `queries`, `collection` and the others of `find_rules`.
    """
    suffix = content_suffix(path)
    # `.txt` is as usual for synonyms as for vectors.
    format = (
        format
        or FORMAT_BY_EXTENSION.get(suffix)
        or (None if suffix == ".txt" else saving.format_named_by(path))
    )
    if format not in FORMATS:
        raise InputError(f"Give the format of {path} (--format): one of {', '.join(FORMATS)}.")
    if format == "review" and suffix not in (".csv", ".tsv"):
        raise InputError(f"{path}: a review sheet is a table. End its name in .csv or .tsv.")
    inputs = [
        source
        for source in (model, *map(options.get, _ONLY_FOR_RULES))
        if isinstance(source, str | os.PathLike)
    ]
    if options.get("collection") is not None:
        inputs += files_of(options["collection"])
    model = as_model(model)
    if format != "projector":
        check_writable(path, [*inputs, *model.inputs])

    if format in RULE_FORMATS:
        if compact:
            raise InputError("Only the safetensors format can be compact.")
        rules = find_rules(
            model, restrict_vocab=restrict_vocab, weak=format in WEIGHTED_FORMATS, **options
        )
        write_rules(path, rules, format)
        return
    # A misspelt keyword is an error here too.
    inspect.signature(find_rules).bind(model, **options)
    if unused := [name for name in _ONLY_FOR_RULES if options.get(name) is not None]:
        advice = " To change vectors, specialize." if unused[0] == "lexicon" else ""
        raise InputError(f"{unused[0]} changes only the formats of rules, such as solr.{advice}")
    (model if restrict_vocab is None else model.first_words(restrict_vocab)).save(
        path, format, compact=compact
    )
