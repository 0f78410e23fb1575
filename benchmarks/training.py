"""The training benchmarks: which cases there are, and running each for every contender."""

import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import lexcontrast as lc
from benchmarks import contender
from benchmarks.inputs import Inputs

LARGE = {"vector_size": 300, "negative": 10}
SMALL = {"vector_size": 100, "negative": 5}
COMMON = {"window": 5, "sample": 1e-3, "alpha": 0.025, "min_count": 5, "epochs": 2}


class Case(NamedTuple):
    name: str
    path: Path
    settings: dict[str, Any] = SMALL
    way: str = "file"
    peers: tuple[str, ...] = ("gensim",)
    is_scored: bool = False


def _defaults(path: Path) -> dict[str, Any]:
    """Trainer's own for this text, as numbers. gensim gets the same, and applies no lexicon."""
    trainer = lc.Trainer(lexicon=None, tokenizer="whitespace")
    chosen = trainer.fit(path, on_epoch=lambda *_: True).settings
    return {name: chosen[name] for name in LARGE | COMMON} | {"lexicon": "auto"}


def cases(section: str, inputs: Inputs, dump: Path | None) -> Iterator[Case]:
    if section == "headline":
        yield Case("300 dimensions, 10 negatives", inputs.whole(), LARGE, is_scored=True)
        yield Case("100 dimensions, 5 negatives", inputs.whole(), SMALL, is_scored=True)
    elif section == "defaults":
        for name, path in {"the corpus": inputs.whole(), "the sample": inputs.sample()}.items():
            defaults = _defaults(path)
            name = f"{name}, {defaults['epochs']} epochs"
            yield Case(name, path, defaults, peers=("lexcontrast plain", "gensim"), is_scored=True)
    elif section == "peers":
        peers = ("gensim", "gensim iterable", "fastText")
        yield Case("the sample, 100 dimensions", inputs.sample(), peers=peers, is_scored=True)
    elif section == "shapes":
        for name, value in [
            ("vector_size", 50),
            ("vector_size", 1000),
            ("window", 2),
            ("window", 20),
            ("negative", 2),
            ("negative", 25),
        ]:
            yield Case(f"{name}={value}", inputs.sample(), SMALL | {name: value})
        yield Case("lines of five words", inputs.lines_of(5))
        yield Case("one endless line", inputs.lines_of(None))
        yield Case("a million words", inputs.million_words(), SMALL | {"min_count": 1})
        yield Case("100,000 tokens", inputs.sample(tokens=100_000))
    elif section == "ways":
        yield Case("raw text", inputs.raw(), way="raw")
        for suffix in (".gz", ".bz2", ".xz"):
            yield Case(suffix, inputs.sample(suffix), way="compressed")
        yield Case("token lists", inputs.sample(), way="lists")
        yield Case("generator", inputs.sample(), way="generator")
        yield Case("CSV", inputs.table(), way="csv")
        yield Case("command line, with saving", inputs.sample(), way="command")
        if dump:
            yield Case("Wikipedia dump", dump, way="dump")


def measure(
    case: Case, workers: int, repeats: int, peer_repeats: int, folder: Path
) -> dict[str, Any]:
    """Each contender's times, peak memory and quality. Their runs alternate."""
    settings = COMMON | case.settings | {"workers": workers}
    turns = [(index / repeats, "lexcontrast") for index in range(repeats)]
    for peer in case.peers:
        count = repeats if peer.startswith("lexcontrast") else peer_repeats
        turns += [((index + 0.5) / count, peer) for index in range(count)]
    runs: dict[str, list[contender.Run]] = {}
    results = {}
    for _, name in sorted(turns):
        program, _, way = name.partition(" ")
        keep = folder / "vectors.safetensors" if case.is_scored and name not in runs else None
        run = contender.run(program, case.path, way or case.way, settings, keep)
        runs.setdefault(name, []).append(run)
        if keep:
            scores = lc.evaluate(keep, tasks=["men", "simlex"], resamples=0)
            results[name] = {task: scores[task].value for task in ("men", "simlex")}
    for name, done in runs.items():
        memory = {"megabytes": max(run.peak_megabytes for run in done)}
        results[name] = results.get(name, {}) | spread([run.seconds for run in done]) | memory
    return results


def spread(seconds: list[float]) -> dict[str, float]:
    return {"seconds": statistics.median(seconds), "fastest": min(seconds), "slowest": max(seconds)}
