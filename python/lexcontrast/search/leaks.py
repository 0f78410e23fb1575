"""Checks a model against a lexicon: antonyms must not be near neighbours, and synonyms should."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.lexicon import Lexicon, as_lexicon
from lexcontrast.lexicon.links import Kind
from lexcontrast.lexicon.matching import match
from lexcontrast.lexicon.spellings import entries
from lexcontrast.model import Model
from lexcontrast.model.nearest import Rows
from lexcontrast.norms import Floats
from lexcontrast.search.neighbours import check_nearness, cosines, may_be_near, ranks
from lexcontrast.words.languages import language_code

_CHECKED = Kind.ANTONYM, Kind.SYNONYM
_LINES_SHOWN = 20
# Ranking a wordnet's every synonym among all words would take the square of the vocabulary's size.
_SYNONYMS_RANKED_EXACTLY = 5_000
_COMMONEST = 10_000


@dataclass(frozen=True)
class Finding:
    """`rank` is the place of `related` among the neighbours of `word`, if it is one of them."""

    word: str
    related: str
    similarity: float
    rank: int | None

    def __str__(self) -> str:
        place = f"neighbour {self.rank}, " if self.rank else ""
        return f"{self.word} -> {self.related} ({place}cosine {self.similarity:.2f})"


@dataclass(frozen=True)
class Audit:
    """What `audit` found, worst first. Only pairs with both words in the model are checked."""

    leaks: list[Finding]
    distant_synonyms: list[Finding]
    missing_words: list[str]
    antonyms_checked: int
    synonyms_checked: int
    topn: int

    @property
    def passed(self) -> bool:
        return not self.leaks

    def to_dict(self) -> dict[str, Any]:
        return {"passed": self.passed, **asdict(self)}

    def __str__(self) -> str:
        among = f"among the {self.topn} nearest"
        sections: dict[str, list[Finding] | list[str]] = {
            f"Antonyms {among}: {len(self.leaks):,} of {self.antonyms_checked:,} pairs": self.leaks,
            f"Synonyms not {among}: {len(self.distant_synonyms):,} of "
            f"{self.synonyms_checked:,} pairs": self.distant_synonyms,
            f"Words not in the model: {len(self.missing_words):,}": self.missing_words,
        }
        lines = []
        for title, items in sections.items():
            lines += [title, *(f"  {item}" for item in items[:_LINES_SHOWN])]
            if len(items) > _LINES_SHOWN:
                lines.append(f"  and {len(items) - _LINES_SHOWN:,} more (--json lists all)")
        return "\n".join([*lines, "Passed." if self.passed else "Failed: antonyms leak."])


def audit_pairs(
    model: Model,
    lexicon: Lexicon | StrPath | None,
    language: str | None,
    topn: int,
    min_similarity: float,
) -> Audit:
    language = language_code(language) if language else None
    if lexicon is None and model.lexicon is None and language:
        lexicon = Lexicon.for_language(language)
    language = language or model.language
    lexicon = model.lexicon if lexicon is None else as_lexicon(lexicon)
    if lexicon is None:
        raise InputError("This model has no lexicon of its own. Give one to check it (--lexicon).")
    check_nearness(model, topn, min_similarity)
    words = model.index_to_key
    links, _ = match(lexicon, words, model.splitter, counts=model.counts, language=language)
    antonyms, synonyms = (links.ends[links.kinds == kind].astype(np.intp) for kind in _CHECKED)
    if not len(antonyms) and not len(synonyms):
        raise InputError(
            "No pair of the lexicon has both its words in the model, so nothing can be checked. "
            "Train on text that uses those words."
        )
    # `North` and `north` are one word, and a pair is as near as its nearest spellings.
    spelled, word_of = np.unique(np.array(entries(words, language), object), return_inverse=True)

    def nearest_spellings(pairs: Rows, is_exact: bool) -> tuple[Rows, Floats, NDArray[np.float64]]:
        similarity = cosines(model.vectors, pairs)
        places = _places(model, pairs, similarity >= min_similarity, topn, is_exact)
        order = np.lexsort((-similarity, places.min(axis=1)))
        keys = np.sort(word_of[pairs[order]], axis=1) @ [len(spelled), 1]
        kept = order[np.sort(np.unique(keys, return_index=True)[1])]
        return pairs[kept], similarity[kept], places[kept]

    antonyms, similarity, places = nearest_spellings(antonyms, is_exact=True)
    leaks = []
    for at in np.flatnonzero(np.isfinite(places).any(axis=1)).tolist():
        side = int(places[at].argmin())
        word, related = words[antonyms[at, side]], words[antonyms[at, 1 - side]]
        leaks.append(Finding(word, related, float(similarity[at]), int(places[at, side])))

    is_short = len(synonyms) <= _SYNONYMS_RANKED_EXACTLY
    synonyms, similarity, places = nearest_spellings(synonyms, is_exact=is_short)
    far = np.flatnonzero(np.isinf(places).all(axis=1))[::-1]
    rows = zip(synonyms[far].tolist(), similarity[far].tolist(), strict=True)
    distant = [Finding(words[word], words[other], cosine, None) for (word, other), cosine in rows]
    absent = sorted(lexicon.words.difference(spelled.tolist()))
    return Audit(
        leaks=leaks,
        distant_synonyms=distant,
        missing_words=[word for word in absent if model.find(word) is None],
        antonyms_checked=len(antonyms),
        synonyms_checked=len(synonyms),
        topn=topn,
    )


def _places(
    model: Model, pairs: Rows, is_close: NDArray[np.bool_], topn: int, is_exact: bool
) -> NDArray[np.float64]:
    """`neighbours.ranks`. A first look at the commonest words spares most pairs the whole search.

    Unless `is_exact`, that look is the only one, and a pair that it lets through has rank 1.
    """
    asked = np.flatnonzero(is_close)
    if len(model) > _COMMONEST:
        asked = asked[may_be_near(model, pairs[asked], topn, _COMMONEST)]
    places = np.full(pairs.shape, np.inf)
    places[asked] = ranks(model, pairs[asked], topn) if is_exact or len(model) <= _COMMONEST else 1
    return places
