"""Synonym rules as Solr, Elasticsearch and OpenSearch keep them."""

import re
from collections.abc import Iterator
from itertools import combinations, product

from lexcontrast.errors import InputError

# Every two terms of a rule are a pair, so a rule's cost is the square of its length.
MOST_TERMS = 1000

_ESCAPE = re.compile(r"\\(.)")
_BOOSTED = re.compile(r"(.*?)(?:(?<!\\)\|(\d*\.?\d+))?", re.DOTALL)


def rule_sides(place: str, rule: str) -> list[dict[str, float]]:
    """The terms of `sofa, couch`, or of both sides of `tv => television|0.5`, with their boosts.

    A comment has no sides.
    """
    if not rule.strip() or rule.lstrip().startswith("#"):
        return []
    sides = [_terms(side) for side in _split(rule, "=>")]
    if len(sides) > 2 or (len(sides) == 2 and not all(sides)):
        raise InputError(f"{place}: a rule has one => at most, with terms on both sides of it.")
    _check_size(place, sum(map(len, sides)))
    return sides


def rule_pairs(place: str, rule: str) -> Iterator[tuple[str, str]]:
    sides = [list(side) for side in rule_sides(place, rule)]
    return group_pairs(place, *sides) if sides else iter(())


def group_pairs(
    place: str, terms: list[str], others: list[str] | None = None
) -> Iterator[tuple[str, str]]:
    """Every two of `terms`, or each of them with each of `others`."""
    _check_size(place, len(terms) + len(others or ()))
    return combinations(terms, 2) if others is None else product(terms, others)


def _check_size(place: str, terms: int) -> None:
    if terms > MOST_TERMS:
        raise InputError(f"{place}: a rule may have {MOST_TERMS:,} terms at most. Split it.")


def _terms(side: str) -> dict[str, float]:
    parts = (_BOOSTED.fullmatch(part.strip()) for part in _split(side, ","))
    return {
        _ESCAPE.sub(r"\1", part[1]).strip(): float(part[2] or 1)
        for part in parts
        if part and part[1]
    }


def _split(text: str, mark: str) -> list[str]:
    """Split at each mark that no backslash escapes."""
    cuts = [found.span() for found in re.finditer(rf"\\.|({mark})", text) if found[1]]
    bounds = [0, *(at for cut in cuts for at in cut), len(text)]
    return [text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
