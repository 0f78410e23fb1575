"""Words in the scripts that put no spaces between them, found with ICU's dictionaries."""

import re
from collections.abc import Callable, Container, Iterator
from functools import cache
from typing import Any

from lexcontrast.errors import InputError

# Those that ICU has dictionaries for.
UNSPACED_LANGUAGES = ("zh", "cmn", "yue", "ja", "th", "lo", "km", "my")

_HAN_AND_HIRAGANA = "\u3005-\u3007\u3041-\u309f\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KATAKANA = "\u30a1-\u30ff"
_THAI_LAO_BURMESE_KHMER = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_LONGEST_TERM_IN_WORDS = 8


@cache
def _unspaced_run() -> re.Pattern[str]:
    return re.compile(f"([{_HAN_AND_HIRAGANA}{_KATAKANA}{_THAI_LAO_BURMESE_KHMER}]+)")


@cache
def _clause() -> re.Pattern[str]:
    # Loanwords in katakana are long too, so those alone prove nothing.
    not_a_loanword = f"(?=[{_KATAKANA}]{{0,4}}[{_HAN_AND_HIRAGANA}])"
    return re.compile(
        f"{not_a_loanword}[{_HAN_AND_HIRAGANA}{_KATAKANA}]{{5}}|[{_THAI_LAO_BURMESE_KHMER}]{{13}}"
    )


def has_unspaced_script(text: str) -> bool:
    return not text.isascii() and bool(_unspaced_run().search(text))


def looks_unsplit(token: str) -> bool:
    """Whether it has a longer run of such a script than nearly any one word has."""
    return bool(_clause().search(token))


def segment(token: str, terms: Container[str], words_of: Callable[[str], list[str]]) -> list[str]:
    """The words of a token, with `terms` left whole. `words_of` splits its other scripts."""
    if not has_unspaced_script(token) or token in terms:
        return [token]
    words: list[str] = []
    for place, run in enumerate(_unspaced_run().split(token)):
        if run:
            words += _word_breaker()(run, "und") if place % 2 else words_of(run)
    return list(_with_terms_whole(words, terms)) if terms else words


def _with_terms_whole(words: list[str], terms: Container[str]) -> Iterator[str]:
    start = 0
    while start < len(words):
        ends = range(min(start + _LONGEST_TERM_IN_WORDS, len(words)), start + 1, -1)
        end = next((end for end in ends if "".join(words[start:end]) in terms), start + 1)
        yield "".join(words[start:end])
        start = end


@cache
def _word_breaker() -> Callable[[str, str], Any]:
    try:
        from icu4py.breakers import WordBreaker
    except ModuleNotFoundError as error:
        raise InputError(
            "The text is in a script with no spaces between words, such as Chinese, Japanese or "
            "Thai. To have it split, install lexcontrast's 'segmentation' extra: "
            'pip install ".[segmentation]" in its folder. Or put spaces between its words.'
        ) from error
    return WordBreaker
