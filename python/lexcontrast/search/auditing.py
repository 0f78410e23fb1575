"""Checks a model against a lexicon: antonyms must not be near neighbours, and synonyms should."""

from dataclasses import asdict, dataclass
from typing import Any

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.lexicon import Lexicon, as_lexicon
from lexcontrast.model import as_model
from lexcontrast.search.neighbours import nearest_rows

_LINES_SHOWN = 20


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


def audit(
    model: object,
    lexicon: Lexicon | StrPath | None = None,
    *,
    topn: int = 10,
    min_similarity: float = -1.0,
) -> Audit:
    """Check the pairs of `lexicon`, or of the model's own, against the model's neighbours.

    A pair is near if either word is among the other's `topn` nearest, with a cosine of at least
    `min_similarity`.
    """
    model = as_model(model)
    lexicon = model.lexicon if lexicon is None else as_lexicon(lexicon)
    if lexicon is None:
        raise InputError("This model has no lexicon of its own. Give one to check it (--lexicon).")
    rows = {word: row for word in lexicon.words if (row := model.find(word)) is not None}
    antonyms, synonyms = (
        [(a, b) for a, b in pairs if a in rows and b in rows]
        for pairs in (lexicon.pairs("antonym"), lexicon.pairs("synonym"))
    )
    if not antonyms and not synonyms:
        raise InputError(
            "No pair of the lexicon has both its words in the model, so nothing can be checked. "
            "Train on text that uses those words."
        )
    asked = sorted({rows[word] for pair in antonyms + synonyms for word in pair})
    near = dict(nearest_rows(model, asked, topn, min_similarity))

    def finding(a: str, b: str) -> Finding:
        ranked = [
            (near[rows[word]].index(rows[other]) + 1, word, other)
            for word, other in ((a, b), (b, a))
            if rows[other] in near[rows[word]]
        ]
        rank, word, related = min(ranked, default=(None, a, b))
        return Finding(word, related, model.similarity(rows[a], rows[b]), rank)

    def is_near(a: str, b: str) -> bool:
        return rows[b] in near[rows[a]] or rows[a] in near[rows[b]]

    leaks = [finding(*pair) for pair in antonyms if is_near(*pair)]
    distant = [finding(*pair) for pair in synonyms if not is_near(*pair)]
    return Audit(
        leaks=sorted(leaks, key=lambda leak: (leak.rank, -leak.similarity)),
        distant_synonyms=sorted(distant, key=lambda pair: pair.similarity),
        missing_words=sorted(set(lexicon.words) - rows.keys()),
        antonyms_checked=len(antonyms),
        synonyms_checked=len(synonyms),
        topn=topn,
    )
