"""One spelling for all the ways in which a word can be typed."""

import re
import unicodedata

# Typographic apostrophes and hyphens become plain, and invisible layout marks are dropped. NFKC
# would glue the letters of a trade mark sign to the word before it.
_PLAIN_FORMS = str.maketrans(
    "\u2019\u2018\u02bc\u2010\u2011\u2122", "'''-- ", "\u00ad\u2060\ufeff\u200e\u200f"
)
# NFKC would respell these in ways that nobody types, or make `11/2` of `1½`: Thai and Lao
# ligatures, Korean letters, fractions, superscript digits and ordinal signs.
_AS_TYPED = re.compile(
    "([\u0e33\u0eb3\u0edc\u0edd\u3131-\u318e¼-¾\u2150-\u215e²³¹\u2070\u2074-\u2079ªº]+)"
)
_THAI_AM_IN_TWO_PARTS = re.compile("\u0e4d([\u0e48-\u0e4b]?)\u0e32")

_WITH_DOTLESS_I = ("tr", "az")
_HEBREW_POINTS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]")
# With the tatweel, which only stretches a word.
_ARABIC_POINTS = re.compile("[\u064b-\u0652\u0670\u0640]")
_VOWEL_POINTS = {"he": _HEBREW_POINTS} | dict.fromkeys(("ar", "arb", "fa", "ur"), _ARABIC_POINTS)


def fold(text: str, language: str | None = None) -> str:
    """Lower-case `text` and give each character its one standard form."""
    if language in _WITH_DOTLESS_I:
        text = _standard(text).replace("I", "\u0131")
    if text.isascii():
        return text.lower()
    # Python lower-cases the Turkish dotted capital to an i with a second dot.
    text = _standard(_standard(text.translate(_PLAIN_FORMS)).lower().replace("i\u0307", "i"))
    if language in _VOWEL_POINTS:
        text = _VOWEL_POINTS[language].sub("", text)
    return _THAI_AM_IN_TWO_PARTS.sub("\\1\u0e33", text) if "\u0e4d" in text else text


def fold_by_nfkc(text: str) -> str:
    """The folding of the tokenizer's first revision, which treats all languages alike."""
    if text.isascii():
        return text.lower()
    plain = unicodedata.normalize("NFKC", text.translate(_PLAIN_FORMS))
    return unicodedata.normalize("NFKC", plain.lower())


def _standard(text: str) -> str:
    if unicodedata.is_normalized("NFKC", text):
        return text
    parts = _AS_TYPED.split(text)
    parts[::2] = [unicodedata.normalize("NFKC", part) for part in parts[::2]]
    return "".join(parts)
