"""The benchmark's input files, all made from the user's corpus before any timing starts."""

import csv
import random
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from lexcontrast.corpus import corpus_files
from lexcontrast.files import read_text, write_text
from lexcontrast.words.tokenizer import tokenize


def corpus_lines(corpus: Iterable[str]) -> Iterator[str]:
    for file in corpus_files(corpus):
        with read_text(file) as stream:
            yield from filter(None, map(str.strip, stream))


class Inputs:
    def __init__(self, corpus: list[str], folder: Path, sample_tokens: int) -> None:
        self._corpus, self._folder, self._sample_tokens = corpus, folder, sample_tokens

    def whole(self) -> Path:
        return self._written("whole.txt", (" ".join(tokenize(line)) for line in self._lines()))

    def sample(self, suffix: str = "", tokens: int | None = None) -> Path:
        lines = (" ".join(tokenize(line)) for line in self._lines(tokens or self._sample_tokens))
        return self._written(f"sample{tokens or ''}.txt{suffix}", lines)

    def raw(self, tokens: int | None = None) -> Path:
        return self._written(f"raw{tokens or ''}.txt", self._lines(tokens or self._sample_tokens))

    def table(self) -> Path:
        with write_text(path := self._folder / "table.csv") as stream:
            csv.writer(stream).writerows(
                [("id", "text"), *enumerate(self._lines(self._sample_tokens))]
            )
        return path

    def lines_of(self, length: int | None) -> Path:
        words = self._words()
        step = length or len(words)
        lines = (" ".join(words[start : start + step]) for start in range(0, len(words), step))
        return self._written(f"lines{length}.txt", lines)

    def million_words(self) -> Path:
        """The sample, with a million new words spread through it. Train it with min_count=1."""
        words, rng = self._words(), random.Random(0)
        total = len(words) + 10**6
        places = {place: f"w{n}" for n, place in enumerate(rng.sample(range(total), 10**6))}
        old = iter(words)
        mixed = [places.get(place) or next(old) for place in range(total)]
        return self._written(
            "million.txt", (" ".join(mixed[i : i + 50]) for i in range(0, total, 50))
        )

    def _words(self) -> list[str]:
        return list(chain.from_iterable(map(tokenize, self._lines(self._sample_tokens))))

    def _lines(self, tokens: int | None = None) -> Iterator[str]:
        count = 0
        for line in corpus_lines(self._corpus):
            yield line
            if tokens and (count := count + len(line.split())) >= tokens:
                return

    def _written(self, name: str, lines: Iterable[str]) -> Path:
        if not (path := self._folder / name).exists():
            with write_text(path) as stream:
                stream.writelines(f"{line}\n" for line in lines)
        return path
