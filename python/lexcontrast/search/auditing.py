"""One way in to both audits: of a model's neighbours, and of rules on judged queries."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.lexicon import Lexicon
from lexcontrast.model import as_model
from lexcontrast.search.language import language_of
from lexcontrast.search.leaks import Audit, audit_pairs
from lexcontrast.words.languages import language_code

if TYPE_CHECKING:
    from lexcontrast.search.analyzer import EngineTokenizer
    from lexcontrast.search.effect import Effect


def audit(
    model: object = None,
    lexicon: Lexicon | StrPath | None = None,
    *,
    topn: int = 10,
    min_similarity: float = -1.0,
    rules: StrPath | None = None,
    collection: StrPath | None = None,
    split: str | None = None,
    language: str | None = None,
    tokenizer: EngineTokenizer = "standard",
) -> Audit | Effect:
    """Try a file of `rules` on a judged `collection`. With neither, check the model's neighbours.

    The rules are tried on `split`, or else on the test split, in a field that has the engine's
    `tokenizer` and the stemmer of `language`, or else of the model's language.

    The neighbours are checked against `lexicon`, the model's own, or that of `language`. A pair is
    near if either word is among the other's `topn` nearest, with a cosine from `min_similarity` up.
    """
    if rules is None and collection is None and split is None:
        if model is None:
            raise InputError("Give a model to audit, or --rules and --collection.")
        return audit_pairs(as_model(model), lexicon, language, topn, min_similarity)
    if rules is None or collection is None:
        raise InputError("Rules are tried on judged queries. Give both --rules and --collection.")
    if lexicon is not None:
        raise InputError("A lexicon has no part in trying rules. Audit it in a run of its own.")
    from lexcontrast.search.effect import measure_effect

    language = (
        (language and language_code(language))
        if model is None
        else language_of(as_model(model), language)
    )
    return measure_effect(rules, collection, split, language, tokenizer)
