"""Cutting streams and sentences into blocks of bytes for the native splitter."""

import codecs
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from lexcontrast.errors import InputError
from lexcontrast.limits import MAX_TOKEN_BYTES

BLOCK_BYTES = 1 << 20
# Text without spaces, as in Chinese, can run far longer than any one token in it.
_LONGEST_UNBROKEN_RUN = 16 << 20

TOKEN_END = "\0"
LINE_END = "\1"


class Block(NamedTuple):
    data: bytes
    source: str
    is_split: bool = False
    """Whether `data` is finished tokens, with TOKEN_END and LINE_END, rather than UTF-8 text."""
    has_integers: bool = False
    """Whether some of those tokens were given as integers."""


def token_too_long(source: str) -> InputError:
    return InputError(
        f"{source} has a token of more than {MAX_TOKEN_BYTES:,} bytes, which is the limit. "
        "Remove it, or put spaces between the words."
    )


def stream_blocks(read: Callable[[int], bytes], source: str) -> Iterator[Block]:
    """Blocks of a UTF-8 stream, cut at white space, so that a line may be of any length."""
    data = read(BLOCK_BYTES).removeprefix(codecs.BOM_UTF8)
    if data.startswith(b"%PDF-"):
        raise InputError(f"{source} is a PDF. Extract its text, or leave it out of the corpus.")
    while True:
        if b"\0" in data:
            raise InputError(
                f"{source} is a binary file, or text that is not UTF-8. Leave it out of the "
                "corpus, or name its encoding, such as encoding='utf-16' (--encoding)."
            )
        if not (more := read(BLOCK_BYTES)):
            yield Block(data + b"\n", source)
            return
        cut = (data.rfind(b"\n") + 1) or 1 + max(data.rfind(space) for space in b" \t\r")
        if len(data) - cut > _LONGEST_UNBROKEN_RUN:
            raise token_too_long(source)
        yield Block(data[:cut], source)
        data = data[cut:] + more


def sentence_blocks(sentences: Iterable[Any], source: str) -> Iterator[Block]:
    """Blocks of sentences, each a string to tokenise or a list of finished tokens."""
    lines: list[str] = []
    size = tokens = 0
    is_split = has_integers = False
    for number, sentence in enumerate(sentences, 1):
        if isinstance(sentence, str):
            line, count = sentence, 0
        else:
            try:
                line, count, had_integers = _token_line(sentence)
                has_integers |= had_integers
            except TypeError as error:
                raise InputError(
                    f"Item {number:,} of {source} is {sentence!r:.60}. Each item must be a string "
                    "or a list of strings or integers; for records, name the text with text_field=."
                ) from error
        if not line:
            continue
        if lines and (size > BLOCK_BYTES or is_split != (count > 0)):
            yield from _join(lines, tokens, source, has_integers)
            lines, size, tokens = [], 0, 0
        is_split = count > 0
        lines.append(line)
        size += len(line)
        tokens += count
    yield from _join(lines, tokens, source, has_integers)


def is_missing(value: object) -> bool:
    """None, or pandas's ways of saying it."""
    pandas = sys.modules.get("pandas")
    is_nan = isinstance(value, float | np.floating) and bool(np.isnan(value))
    return value is None or is_nan or (pandas is not None and value is pandas.NA)


def _token_line(sentence: Any) -> tuple[str, int, bool]:
    """A sentence's tokens as one string, how many they are, and whether any is an integer."""
    if type(sentence) is not list:
        if is_missing(sentence):
            return "", 0, False
        if isinstance(sentence, Mapping | bytes | bytearray):
            raise TypeError("its keys or bytes are not its tokens")
        sentence = sentence.tolist() if hasattr(sentence, "tolist") else list(sentence)
    try:
        return TOKEN_END.join(sentence), len(sentence), False
    except TypeError:
        kinds = set(map(type, sentence))
        if bool in kinds or not all(issubclass(kind, int | np.integer | str) for kind in kinds):
            raise
        return TOKEN_END.join(map(str, sentence)), len(sentence), True


def _join(lines: list[str], tokens: int, source: str, has_integers: bool) -> Iterator[Block]:
    end = LINE_END if tokens else "\n"
    try:
        data = (end.join(lines) + end).encode()
    except UnicodeError as error:
        raise InputError(f"{source} has a lone surrogate: decode its text again.") from error
    if not tokens:
        yield Block(data.replace(codecs.BOM_UTF8, b""), source)
    elif len(data) - len(data.translate(None, (TOKEN_END + LINE_END).encode())) == tokens:
        yield Block(data, source, is_split=True, has_integers=has_integers)
    else:
        raise InputError(f"A token in {source} has the control character U+0000 or U+0001.")
