"""Chain files, which are a corpus: a line for each chain, with tabs between its markables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from lexcontrast.coref.annotations import read_annotations
from lexcontrast.corpus import corpus_files
from lexcontrast.files import StrPath, check_writable, read_text, write_text

Paths = StrPath | Sequence[StrPath]


@dataclass
class ChainStatistics:
    """The counts that Adel and Schütze give for their chains."""

    chains: int = 0
    with_different_markables: int = 0
    chain_lengths: Counter[int] = field(default_factory=Counter)
    markable_lengths: Counter[int] = field(default_factory=Counter)

    def add(self, markables: Sequence[str]) -> None:
        self.chains += 1
        self.with_different_markables += len({text.lower() for text in markables}) > 1
        self.chain_lengths[len(markables)] += 1
        self.markable_lengths.update(len(text.split()) for text in markables)

    def to_dict(self) -> dict[str, float]:
        figures: dict[str, float] = {
            "chains": self.chains,
            "with_different_markables": self.with_different_markables,
        }
        for name, lengths in ("chain", self.chain_lengths), ("markable", self.markable_lengths):
            figures[f"median_{name}_length"], figures[f"mean_{name}_length"] = _middles(lengths)
        return figures

    def __str__(self) -> str:
        return (
            "chains                         {chains:,}\n"
            "with two different markables   {with_different_markables:,}\n"
            "markables in a chain           median {median_chain_length:g}, "
            "mean {mean_chain_length:.1f}\n"
            "words in a markable            median {median_markable_length:g}, "
            "mean {mean_markable_length:.1f}"
        ).format_map(self.to_dict())


def _middles(counts: Counter[int]) -> tuple[float, float]:
    """The median and the mean of a histogram, or zeros if it is empty."""
    if not counts:
        return 0.0, 0.0
    values, weights = np.array(sorted(counts.items())).T
    total = weights.sum()
    central = np.searchsorted(weights.cumsum(), [(total - 1) // 2, total // 2], side="right")
    return float(values[central].mean()), float(values @ weights / total)


def write_chains(path: StrPath, chains: Iterable[Sequence[str]]) -> ChainStatistics:
    """Write chains atomically. White space inside a markable becomes one space."""
    statistics = ChainStatistics()
    with write_text(path) as stream:
        for chain in chains:
            markables = [" ".join(text.split()) for text in chain]
            statistics.add(markables)
            stream.write("\t".join(markables) + "\n")
    return statistics


def read_chains(paths: Paths) -> Iterator[list[str]]:
    """The markables of each chain in files or folders that `extract` or `mine` wrote."""
    for path in corpus_files(paths):
        with read_text(path) as stream:
            yield from (line.strip().split("\t") for line in stream if line.strip())


def chain_statistics(paths: Paths) -> ChainStatistics:
    statistics = ChainStatistics()
    for chain in read_chains(paths):
        statistics.add(chain)
    return statistics


def extract(paths: Paths, output: StrPath, *, encoding: str | None = None) -> ChainStatistics:
    """Write the chains of annotated files, in any of the formats, to one chain file."""
    files = corpus_files(paths)
    check_writable(output, inputs=files)
    documents = (doc for path in files for doc in read_annotations(path, encoding=encoding))
    return write_chains(output, (chain for doc in documents for chain in doc.markables()))
