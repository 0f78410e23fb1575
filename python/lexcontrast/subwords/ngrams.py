"""The character n-grams of many words at once, as fastText's hashes of them."""

from collections.abc import Sequence
from typing import cast

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint32]
# A fastText file may hold words that are not valid UTF-8.
Words = Sequence[str] | Sequence[bytes]

_FNV_OFFSET, _FNV_PRIME = np.uint32(2166136261), np.uint32(16777619)
# Read as signed, the bytes that continue a UTF-8 character lie below all others.
_LOWEST_FIRST_BYTE = -0x40


def ngram_hashes(words: Words, min_n: int, max_n: int) -> tuple[NDArray[np.int64], Hashes]:
    """Where each word's n-grams start, and their hashes: `<ch`, `<che`, ... `ap>` for `cheap`.

    The hash is FNV-1a over UTF-8. As in fastText, bytes count as signed, and the brackets that
    mark a word's ends are not n-grams on their own.
    """
    if not words:
        return np.zeros(1, np.int64), np.empty(0, np.uint32)
    text, lengths = _bracketed(words)
    ends = np.cumsum(lengths, dtype=np.int32)
    count = int(ends[-1])
    first_bytes, later_bytes = _bytes_of_characters(text)

    # Step n takes in the nth character of the n-gram that starts at each place in the text.
    sizes = range(min_n, max_n + 1)
    hashes = np.empty((count, len(sizes)), np.uint32)
    running = np.full(count, _FNV_OFFSET)
    for ahead in range(min(max_n, count)):
        running[: count - ahead] ^= first_bytes[ahead:]
        running *= _FNV_PRIME
        for places, values in later_bytes:
            skipped = np.searchsorted(places, ahead)
            starts = places[skipped:] - ahead
            running[starts] = (running[starts] ^ values[skipped:]) * _FNV_PRIME
        if ahead + 1 in sizes:
            hashes[:, ahead + 1 - min_n] = running

    room = np.repeat(ends, lengths) - np.arange(count, dtype=np.int32)
    fits = np.empty(hashes.shape, np.bool_)
    counts = np.zeros(len(words), np.int64)
    for column, size in enumerate(sizes):
        fits[:, column] = room >= size
        counts += np.maximum(lengths - size + 1, 0)
    if 1 in sizes:
        fits[ends - lengths, 0] = fits[ends - 1, 0] = False
        counts -= 2
    return np.append(0, np.cumsum(counts)), hashes.ravel()[fits.ravel()]


def _bracketed(words: Words) -> tuple[NDArray[np.int8], NDArray[np.int32]]:
    """The bytes of `<all><the><words>`, and how many characters each word takes there."""
    lengths = np.fromiter(map(len, words), np.int32, len(words)) + 2
    if isinstance(words[0], str):
        joined = "><".join(cast(Sequence[str], words))
        return np.frombuffer(f"<{joined}>".encode(errors="surrogatepass"), np.int8), lengths
    text = np.frombuffer(b"<%b>" % b"><".join(cast(Sequence[bytes], words)), np.int8)
    starts = np.cumsum(lengths) - lengths
    return text, np.add.reduceat(text >= _LOWEST_FIRST_BYTE, starts, dtype=np.int32)


def _bytes_of_characters(
    text: NDArray[np.int8],
) -> tuple[Hashes, list[tuple[NDArray[np.intp], Hashes]]]:
    """Each character's first byte. Then the characters that have a second, and those; and so on."""
    values = text.astype(np.uint32)
    if text.min() >= 0:
        return values, []
    starts = np.flatnonzero(text >= _LOWEST_FIRST_BYTE)
    widths = np.diff(starts, append=len(text))
    later = []
    wider = np.flatnonzero(widths > 1)
    for byte in range(1, widths.max()):
        wider = wider[widths[wider] > byte]
        later.append((wider, values[starts[wider] + byte]))
    return values[starts], later
