"""One code for each language, however the user names it."""

from lexcontrast.errors import InputError

ENGLISH = "en"

# `qcn` is the Open Multilingual Wordnet's code for Chinese in traditional characters. The tag
# registry replaces Tagalog's `tl`, which ISO 639-1 keeps.
_PREFERRED = {"qcn": "zh", "fil": "tl"}


def language_code(given: str) -> str:
    """The ISO 639-1 code where there is one, else ISO 639-3: `de` for `deu`, `DE` and `de-AT`.

    The standard form of a macrolanguage takes that language's code: `cmn` is `zh`.
    """
    if given == ENGLISH:
        return given
    import langcodes

    if isinstance(given, str) and langcodes.tag_is_valid(given):
        code = langcodes.Language.get(given).prefer_macrolanguage().language
        if code:
            return _PREFERRED.get(code, code)
    raise InputError(
        f"language must be an ISO 639-1 or 639-3 code, such as 'de' or 'deu', not {given!r:.60}."
    )
