"""Numbering the pieces of blocks of text, and working out which words each piece holds.

Native code cuts text at the bytes that can never be part of a word. A piece such as `cheap` is
then a finished word. The tokenizer sees the others, such as `Café` or `a.b`, once each.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.corpus.blocks import LINE_END, TOKEN_END, Block, token_too_long
from lexcontrast.corpus.spill import Spilled, SpillFile
from lexcontrast.files import naming_read_faults
from lexcontrast.limits import MAX_TOKEN_BYTES
from lexcontrast.words.tokenizer import Tokenizer

Ids = NDArray[np.uint32]

VERBATIM = _core.ByteRules(range(256), [0] * 256, [1] * 256)
HASH_BUCKETS = 256
_BUCKETS_PER_BATCH = 16
_BYTES_PER_TABLE_ENTRY = 64


def pack(words: Iterable[str]) -> bytes:
    """Words as the VERBATIM rules read them."""
    return TOKEN_END.join(words).encode()


def unpack(spelling: bytes) -> list[str]:
    return spelling.decode().split(TOKEN_END)[:-1]


def table_of(spelling: bytes) -> _core.WordTable:
    """A table that numbers these words in order."""
    table = _core.WordTable()
    table.add(spelling, VERBATIM)
    return table


def _byte_rules(tokenizer: Tokenizer) -> _core.ByteRules:
    """Found by asking the tokenizer about each ASCII character, so its rules stand only once."""
    translation, trimmed, plain = list(range(256)), [0] * 256, [0] * 256
    exact, inner = tokenizer.exact_characters, tokenizer.inner_characters
    for byte in range(128):
        character = chr(byte)
        if character in "\r\n":
            translation[byte] = ord(LINE_END)
        elif character in TOKEN_END + LINE_END:
            translation[byte] = ord(TOKEN_END)
        elif character in exact:
            continue
        elif character not in inner and len(tokenizer.words(f"1{character}1")) == 2:
            translation[byte] = ord(TOKEN_END)
        elif not (alone := tokenizer.words(character)):
            trimmed[byte] = 1
        elif alone[0].isascii():
            translation[byte] = ord(alone[0])
            plain[translation[byte]] = 1
    return _core.ByteRules(translation, trimmed, plain)


class Numbering:
    """One table of pieces. When it fills it is moved to disk, which bounds the memory used."""

    def __init__(self, tokenizer: Tokenizer | None, spill: SpillFile) -> None:
        """With no tokenizer, the pieces are finished tokens."""
        self.tokenizer = tokenizer
        self._rules = _byte_rules(tokenizer) if tokenizer else VERBATIM
        self._spill = spill
        self._table = _core.WordTable()
        self._unsettled: list[Ids] = []
        self._their_words: list[bytes] = []

    @property
    def memory(self) -> int:
        return len(self._table) * _BYTES_PER_TABLE_ENTRY + self._table.letter_count()

    def add(self, block: Block) -> Spilled:
        ids = self._table.add(block.data, self._rules)
        if self._table.longest_plain() > MAX_TOKEN_BYTES:
            raise token_too_long(block.source)
        unsettled = self._table.take_unsettled()
        if self.tokenizer and len(unsettled):
            # Every byte past ASCII is in some unsettled piece, so this checks the whole text.
            with naming_read_faults(block.source):
                pieces = unpack(self._table.spell(unsettled))
            lines = list(map(pack, map(self.tokenizer.words, pieces)))
            long_lines = (line for line in lines if len(line) > MAX_TOKEN_BYTES)
            if any(len(w) > MAX_TOKEN_BYTES for line in long_lines for w in line.split(b"\0")):
                raise token_too_long(block.source)
            self._unsettled.append(unsettled)
            self._their_words.append(_as_lines(lines))
        return self._spill.append(ids)

    def finish(self) -> None:
        """Move the table to disk, as `self.words`."""
        unsettled = np.concatenate([np.empty(0, np.uint32), *self._unsettled])
        piece_counts = self._table.counts()
        lines = self._table.add(b"".join(self._their_words), VERBATIM)
        self.words = self._counted(self._table, piece_counts, unsettled, lines)
        del self._table, self._unsettled, self._their_words

    def split_further(self, words_of: Callable[[str], list[str]]) -> None:
        """Replace each finished word by its `words_of`."""
        old = self.words
        parts = _core.WordTable()
        lines = [np.empty(0, np.uint32)]
        for spelling, _ in old.batches():
            lines.append(parts.add(_as_lines(map(pack, map(words_of, unpack(spelling)))), VERBATIM))
        every_word = np.arange(old.counts.size, dtype=np.uint32)
        new = self._counted(parts, old.counts.read(), every_word, np.concatenate(lines))
        members, starts = old.members.read(), new.starts.read()
        self.words = new._replace(
            starts=self._spill.append(starts_of(np.diff(starts)[members])[old.starts.read()]),
            members=self._spill.append(_core.recode(members, starts, new.members.read())),
        )

    def _counted(
        self,
        table: _core.WordTable,
        piece_counts: NDArray[np.int64],
        unsettled: Ids,
        lines: Ids,
    ) -> CountedWords:
        # A plain piece holds itself, and any other the words on its line.
        is_word = lines != _core.LINE_END
        sizes = np.ones(len(piece_counts), np.int64)
        sizes[unsettled] = np.diff(np.flatnonzero(~is_word), prepend=-1) - 1
        holders = np.repeat(np.arange(len(sizes), dtype=np.uint32), sizes)
        members = holders.copy()
        is_unsettled = np.zeros(len(sizes), bool)
        is_unsettled[unsettled] = True
        members[is_unsettled[holders]] = lines[is_word]
        counts = np.bincount(members, piece_counts[holders], len(table)).astype(np.int64)

        # Grouped by hash, so that many tables can be merged a few buckets at a time.
        used = np.flatnonzero(counts).astype(np.uint32)
        buckets = (table.hashes()[used] >> 56).astype(np.uint8)
        used = used[np.argsort(buckets, kind="stable")]
        place = np.zeros(len(table), np.uint32)
        place[used] = np.arange(len(used))
        spelling = np.frombuffer(table.spell(used), np.uint8)
        word_bounds = starts_of(np.bincount(buckets, minlength=HASH_BUCKETS))
        byte_bounds = np.append(0, np.flatnonzero(spelling == 0) + 1)[word_bounds]
        arrays: list[NDArray[Any]] = [spelling, counts[used], starts_of(sizes), place[members]]
        spelled, counted, starts, held = map(self._spill.append, arrays)
        return CountedWords(spelled, counted, word_bounds, byte_bounds, starts, held)


def _as_lines(packed: Iterable[bytes]) -> bytes:
    return LINE_END.encode().join([*packed, b""])


class CountedWords(NamedTuple):
    """The words of one Numbering. Piece p holds words members[starts[p] : starts[p + 1]]."""

    spelling: Spilled
    counts: Spilled
    word_bounds: Ids
    byte_bounds: NDArray[np.int64]
    starts: Spilled
    members: Spilled

    def in_buckets(self, first: int, stop: int) -> tuple[bytes, NDArray[np.int64]]:
        spelling = self.spelling.read(*self.byte_bounds[[first, stop]].tolist())
        return spelling.tobytes(), self.counts.read(*self.word_bounds[[first, stop]].tolist())

    def batches(self) -> Iterator[tuple[bytes, NDArray[np.int64]]]:
        """All the words in order, a small part at a time."""
        for first in range(0, HASH_BUCKETS, _BUCKETS_PER_BATCH):
            yield self.in_buckets(first, first + _BUCKETS_PER_BATCH)


def starts_of(sizes: NDArray[np.integer] | NDArray[np.bool_]) -> Ids:
    """Where each run begins when runs of these sizes are laid end to end, and where all end."""
    return np.cumulative_sum(sizes, dtype=np.uint32, include_initial=True)
