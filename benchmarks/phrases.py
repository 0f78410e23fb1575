"""Learning and joining phrases, beside gensim: `python -m benchmarks.phrases CORPUS...`."""

import gc
import statistics
import tempfile
import time
from collections import deque
from pathlib import Path

import click
from gensim.models.phrases import Phrases

from benchmarks.inputs import Inputs
from lexcontrast.corpus import VocabularyRules, encode, open_sources
from lexcontrast.files.rows import read_rows
from lexcontrast.words.phrases import PHRASE_JOINER, Phrase
from lexcontrast.words.tokenizer import Tokenizer

MIN_COUNT = 5
LISTED_PHRASES = 1000


def _ours(path: Path, rules: VocabularyRules) -> tuple[float, frozenset[Phrase]]:
    began = time.perf_counter()
    sources = open_sources(path, encoding=None, text_field=None, workers=1)
    with encode(sources, rules, tokenizer=Tokenizer("whitespace"), workers=1) as corpus:
        return time.perf_counter() - began, corpus.tokenizer.phrases


def _gensim(sentences: list[list[str]]) -> tuple[float, Phrases]:
    """From token lists in memory, and applied frozen: its fastest way."""
    began = time.perf_counter()
    phrases = Phrases(sentences, min_count=MIN_COUNT)
    frozen = phrases.freeze()
    deque((frozen[sentence] for sentence in sentences), maxlen=0)
    return time.perf_counter() - began, phrases


def _best(phrases: Phrases, length: int) -> set[str]:
    phrases.threshold = 0
    scores = phrases.export_phrases()
    return set(sorted(scores, key=scores.__getitem__, reverse=True)[:length])


@click.command()
@click.argument("corpus", nargs=-1, required=True)
@click.option("--tokens", default=10_000_000, show_default=True, help="How many to use.")
@click.option("--runs", default=3, show_default=True)
@click.option("--compounds", help="A CSV file whose first column holds known compounds.")
def main(corpus: tuple[str, ...], tokens: int, runs: int, compounds: str | None) -> None:
    """Both get the same tokens, one thread and the same min_count."""
    seconds: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        path = Inputs(list(corpus), Path(scratch), tokens).sample()
        sentences = list(map(str.split, path.read_text("utf-8").splitlines()))
        # Or each contender would pay for the collector's walks over gensim's input.
        gc.freeze()
        for _ in range(runs):
            learning, found = _ours(path, VocabularyRules(MIN_COUNT, learn_phrases=True))
            listed = list(map(" ".join, sorted(found)[:: len(found) // LISTED_PHRASES or 1]))
            plain, _ = _ours(path, VocabularyRules(MIN_COUNT))
            listing, _ = _ours(path, VocabularyRules(MIN_COUNT, own_terms=listed[:LISTED_PHRASES]))
            theirs, phrases = _gensim(sentences)
            for job, taken in {
                "reading with no phrases": plain,
                f"added by {LISTED_PHRASES:,} listed phrases": listing - plain,
                "added by phrases=True": learning - plain,
                "gensim's Phrases, learned and applied": theirs,
            }.items():
                seconds.setdefault(job, []).append(taken)

    click.echo(
        f"| {sum(map(len, sentences)):,} tokens | seconds, median of {runs} |\n| --- | --- |"
    )
    for job, taken in seconds.items():
        click.echo(
            f"| {job} | {statistics.median(taken):.3g} ({min(taken):.3g} to {max(taken):.3g}) |"
        )
    if compounds:
        rows = read_rows(compounds)
        known = {PHRASE_JOINER.join(cells[0].split()) for _, cells in rows}
        ours = len(known.intersection(map(PHRASE_JOINER.join, found)))
        click.echo(
            f"\nOf {len(known):,} compounds, our {len(found):,} phrases hold {ours}, and as many "
            f"of gensim's best hold {len(known & _best(phrases, len(found)))}."
        )


main()
