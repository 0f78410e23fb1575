"""Subwords and CBOW beside gensim and fastText: `python -m benchmarks.subwords CORPUS...`.

Every trainer reads the same file of tokens with the same settings, in a process of its own.
Unset OPENBLAS_CORETYPE first, since it holds gensim to older kernels.
`--model` scores a saved model instead, on unknown words and on coined negations.
"""

import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import click
import numpy as np

import lexcontrast as lc
from benchmarks.inputs import Inputs
from lexcontrast.files import read_text
from lexcontrast.lexicon import english
from lexcontrast.model import as_model
from lexcontrast.norms import unit
from lexcontrast.words.tokenizer import as_token

Settings = dict[str, Any]

COMMON = {"window": 5, "negative": 5, "sample": 1e-4, "min_count": 5, "alpha": 0.05}
ANALOGY_WORDS = 30_000
MISSPELLED_WORDS = 2_000


def _ours(text: Path, kind: str, settings: Settings) -> Callable[[], object]:
    choice = {"subwords": True} if kind == "subwords" else {"algorithm": "cbow"}
    trainer = lc.Trainer(**settings, **choice, tokenizer="whitespace", lexicon=None)
    return lambda: trainer.fit(text)


def _gensim(text: Path, kind: str, settings: Settings) -> Callable[[], object]:
    from gensim.models import FastText, Word2Vec

    if kind == "subwords":
        return lambda: FastText(corpus_file=str(text), sg=1, **settings)
    return lambda: Word2Vec(corpus_file=str(text), sg=0, **settings)


def _fasttext(text: Path, _kind: str, settings: Settings) -> Callable[[], object]:
    flags = {"vector_size": "dim", "window": "ws", "negative": "neg", "sample": "t", "alpha": "lr"}
    flags |= {"epochs": "epoch", "workers": "thread", "min_count": "minCount"}
    options = [part for name, flag in flags.items() for part in (f"-{flag}", str(settings[name]))]

    def train() -> object:
        files = "-input", text, "-output", text.with_suffix("")
        subprocess.run(["fasttext", "skipgram", *files, *options, "-verbose", "0"], check=True)
        return text.with_suffix(".bin")

    return train


TRAINERS = {"lexcontrast": _ours, "gensim": _gensim, "fastText": _fasttext}


def _timed(name: str, text: Path, kind: str, settings: Settings, keep: Path) -> tuple[float, float]:
    train = TRAINERS[name](text, kind, settings)
    began = time.perf_counter()
    trained = train()
    seconds = time.perf_counter() - began
    users = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
    megabytes = max(resource.getrusage(user).ru_maxrss for user in users) * 1024 / 1e6
    as_model(trained).save(keep)
    return seconds, megabytes


def vectors_of(model: lc.Model, words: list[str]) -> np.ndarray:
    """Unit vectors, and zeros for the unknown words of a model that has no subwords."""
    if model.subwords is not None:
        return unit(model[words])
    rows = np.array([model.get_index(word, -1) for word in words])
    return unit(model.vectors[rows]) * (rows >= 0)[:, None]


def similarity(model: lc.Model, path: Path) -> float:
    """Spearman's correlation over every pair of a tab-separated file, known or not."""
    # Not at the top, where it would count in every trainer's memory.
    from scipy.stats import spearmanr

    with read_text(path) as lines:
        rows = [line.split("\t") for line in lines if line.count("\t") >= 2]
    rows = rows[not rows[0][2].strip()[-1:].isdigit() :]
    first, second = (vectors_of(model, [row[side].lower() for row in rows]) for side in (0, 1))
    return spearmanr(np.vecdot(first, second), [float(row[2]) for row in rows]).statistic


def analogies(model: lc.Model, path: Path) -> float:
    """Accuracy on questions of common words. Of a file with `gram` sections, only those."""
    with read_text(path) as lines:
        sections = [section.splitlines() for section in f"\n{lines.read()}".split("\n:")[1:]]
    sections = [section for section in sections if "gram" in section[0]] or sections
    questions = [line.split() for section in sections for line in section[1:]]
    found = [[model.get_index(as_token(word), -1) for word in words] for words in questions]
    rows = np.array([row for row in found if len(row) == 4])
    rows = rows[((rows >= 0) & (rows < ANALOGY_WORDS)).all(axis=1)]
    a, b, c = unit(model.vectors[rows[:, :3].T])
    answers, _ = model.nearest(b - a + c, 1, restrict_vocab=ANALOGY_WORDS, exclude=rows[:, :3])
    return float(np.mean(answers[:, 0] == rows[:, 3]))


def slips(model: lc.Model, seed: int = 0) -> list[tuple[str, str]]:
    """Common words with a letter dropped, doubled, replaced, or swapped with the next."""
    random, pairs = np.random.default_rng(seed), []
    common = sorted(word for word in model.index_to_key[:ANALOGY_WORDS] if len(word) > 4)
    for word in random.choice(common, MISSPELLED_WORDS).tolist():
        at, other = random.integers(1, len(word) - 1), random.choice(list(random.choice(common)))
        letter, following = word[at : at + 2]
        edits = following, 2 * letter + following, other + following, following + letter
        pairs.append((word[:at] + edits[random.integers(4)] + word[at + 2 :], word))
    return [(wrong, word) for wrong, word in pairs if wrong not in model]


def hits(model: lc.Model, pairs: list[tuple[str, str]]) -> tuple[float, float]:
    """How often a pair's second word is the first's nearest, and among its ten nearest."""
    nearest, _ = model.nearest(vectors_of(model, [wrong for wrong, _ in pairs]), 10)
    is_hit = nearest == np.array([model.get_index(word, -2) for _, word in pairs])[:, None]
    return float(is_hit[:, 0].mean()), float(is_hit.any(axis=1).mean())


def coined_negations(model: lc.Model) -> list[tuple[str, str]]:
    """For each of five affixes, a hundred unknown words made of common stems, with those stems."""
    listed, adjectives = set(lc.Lexicon.wordnet().words), set(english.adjectives())
    common = [word for word in model.index_to_key[200:20_000] if len(word) > 3 and word in listed]
    common = [word for word in common if word.isalpha() and not word.startswith(("un", "non"))]
    before = [word for word in common if word in adjectives]
    after = [w for w in common if w not in adjectives and not w.endswith(("s", "ed", "ing", "ly"))]
    pairs = []
    for form in "un{}", "non{}", "non-{}", "{}less", "{}-free":
        stems = before if form.endswith("{}") else after
        coined = [(word, stem) for stem in stems if (word := form.format(stem)) not in model]
        pairs += coined[:: max(len(coined) // 100, 1)][:100]
    return pairs


def _score_saved(model: lc.Model, pairs: tuple[Path, ...]) -> None:
    for path in pairs:
        _row(path.stem, f"{similarity(model, path):.3f}")
    if model.subwords is not None:
        _row("slip: first, in ten", *(f"{share:.3f}" for share in hits(model, slips(model))))
        near = hits(model, coined_negations(model))[1]
        _row("negation: stem not in ten", f"{1 - near:.3f}")


def _row(*cells: object) -> None:
    click.echo(f"| {' | '.join(map(str, cells))} |")


_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("corpus", nargs=-1, type=click.Path(exists=True))
@click.option("--model", "saved", type=_FILE, help="A model to score, in place of a corpus.")
@click.option("--kind", type=click.Choice(["subwords", "cbow"]), default="subwords")
@click.option("--pairs", multiple=True, type=_FILE, help="Rated pairs, with tabs. May repeat.")
@click.option("--analogies", "questions", type=_FILE, help="Questions in Google's form.")
@click.option("--fasttext", is_flag=True, help="For subwords, run the fasttext program too.")
@click.option("--tokens", type=int, help="Use the first so many tokens.  [default: all]")
@click.option(
    "--repeats", default=5, help="Our runs, of which the median is shown. Peers run once."
)
@click.option("--vector-size", default=100)
@click.option("--epochs", default=3)
@click.option("--workers", default=2)
def main(
    corpus: tuple[str, ...],
    saved: Path | None,
    kind: str,
    pairs: tuple[Path, ...],
    questions: Path | None,
    fasttext: bool,
    tokens: int | None,
    repeats: int,
    **settings: int,
) -> None:
    """Time and score each trainer on any CORPUS of plain text."""
    if bool(saved) == bool(corpus):
        raise click.UsageError("Give a corpus or --model.")
    if saved:
        _score_saved(lc.load(saved, mmap=True), pairs)
        return
    has_subwords = kind == "subwords"
    names = list(TRAINERS)[: 2 + (fasttext and has_subwords)]
    click.echo(f"{kind}, with {COMMON | settings}\n")
    columns = ["trainer", "seconds", "our lead", "MB", *(path.stem for path in pairs)]
    columns += ["analogies"] * bool(questions) + ["slip: first", "slip: in ten"] * has_subwords
    _row(*columns)
    _row(*["---"] * len(columns))
    # A fresh process for each run, which does not inherit this one's peak memory.
    pool = ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as scratch, pool:
        inputs, kept = Inputs(list(corpus), Path(scratch), tokens or 0), Path(scratch, "model")
        text = inputs.sample() if tokens else inputs.whole()
        for name in names:
            is_ours = name == "lexcontrast"
            job = _timed, name, text, kind, COMMON | settings, kept
            runs = [pool.submit(*job).result() for _ in range(repeats if is_ours else 1)]
            seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
            model = lc.load(kept)
            if is_ours:
                our_seconds, misspelled = seconds, slips(model) if has_subwords else []
            scores = [similarity(model, path) for path in pairs]
            scores += [analogies(model, questions)] if questions else []
            scores += hits(model, misspelled) if has_subwords else ()
            lead = "" if is_ours else f"{seconds / our_seconds:.1f}x"
            _row(name, f"{seconds:.3g}", lead, f"{megabytes:.0f}", *(f"{s:.3f}" for s in scores))


if __name__ == "__main__":
    main()
