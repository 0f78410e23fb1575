"""What contrast adds to skip-gram: `python -m benchmarks.meaning CORPUS... -o FOLDER`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import numpy as np
from matplotlib.figure import Figure

import lexcontrast as lc
from lexcontrast import machine
from lexcontrast.cli.options import trainer_options
from lexcontrast.contrast.objectives import Graded
from lexcontrast.contrast.teacher import Teacher
from lexcontrast.evaluation import standard_sets
from lexcontrast.evaluation.scores import markdown_table
from lexcontrast.lexicon import matching
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.reproduce.trained import train_or_reuse
from lexcontrast.training.teachers import as_teacher

SCORES = {
    "simlex": "SimLex",
    "simverb": "SimVerb",
    "lenci-benotto.auc": "AUC",
    "men": "MEN",
    "analogies": "analogies",
    "leak.antsynnet": "antonym leak",
    "leak.bless": "sibling leak",
}
TASKS = ["simlex", "simverb", "lenci-benotto", "men", "analogies", "leak"]
TABLES = ["results", "held-out", "parts", "trade"]

Rows = Iterator[tuple[str, lc.Model]]


class Refitter:
    """Fits the map to skip-gram's tables, so that a variant costs no training."""

    def __init__(self, plain: lc.Model, lexicon: lc.Lexicon, workers: int) -> None:
        self._plain, self._workers = plain, workers
        self.lexicon = lexicon
        self.links = matching.match(
            lexicon, plain.index_to_key, plain.splitter, counts=plain.counts
        )[0]

    def __call__(
        self, links: Links | None = None, teacher: Teacher | None = None, **constants: Any
    ) -> lc.Model:
        plain, links = self._plain, self.links if links is None else links
        words, contexts = (np.array(table, np.float32) for table in plain.corpus_tables())
        Graded(**constants).finish(
            words,
            contexts,
            links,
            counts=plain.counts,
            teacher=teacher,
            seed=1,
            workers=self._workers,
        )
        lexicon = lc.Lexicon.of_links(links.trimmed())
        return lc.Model(plain.index_to_key, words, counts=plain.counts, lexicon=lexicon)

    def adding(self, lexicon: lc.Lexicon) -> Refitter:
        return Refitter(self._plain, self.lexicon | lexicon, self._workers)


def _remembering(teacher: Teacher) -> Teacher:
    answers: dict[str, Any] = {}

    def vectors_of(words: list[str]) -> Any:
        if new := [word for word in words if word not in answers]:
            answers.update(zip(new, teacher.vectors_of(new), strict=True))
        return np.array([answers[word] for word in words])

    return teacher._replace(vectors_of=vectors_of)


def _scores(model: lc.Model) -> dict[str, float]:
    # Without its lexicon, no time goes on the scores of listed and unlisted pairs apart.
    scores = lc.evaluate(lc.Model(model.index_to_key, model.vectors), tasks=TASKS, resamples=0)
    # BLESS may be missing, of which `evaluate` warns.
    return {name: scores[name].value if name in scores else np.nan for name in SCORES}


def _print(title: str, models: Iterable[tuple[str, lc.Model]]) -> None:
    rows = [[name, *(f"{v:.3f}" for v in _scores(model).values())] for name, model in models]
    click.echo(f"\n{markdown_table([title, *SCORES.values()], rows)}")


def _results(plain: lc.Model, default: lc.Model, teacher: Teacher | None) -> Rows:
    yield "skip-gram", plain
    yield "default", default
    if teacher:
        yield "with the teacher", lc.specialize(default, teacher=teacher)
    yield "`specialize(skip-gram)`", lc.specialize(plain)


def _held_out(
    refit: Refitter, words: set[str], teacher: Teacher | None, verdicts: Path | None
) -> Rows:
    yield "default", refit()
    yield "without the network", refit(inferred_share=0)
    yield "without affixes", refit(affix_cosine=1)
    if teacher:
        yield "with the teacher", (taught := refit(teacher=teacher))
        if verdicts:
            known = sorted(word for word in words if word in taught)
            grown = lc.grow(taught, known, neighbours=16, checkpoint=verdicts)
            yield "with the teacher and `grow`", refit.adding(grown)(teacher=teacher)


def _without_parts(refit: Refitter, teacher: Teacher | None) -> Rows:
    links = refit.links
    yield "nothing", refit()
    yield "grown pairs", refit(links.select(links.sources != Source.GROWN))
    for name, kind in {"siblings": Kind.SIBLING, "kin": Kind.KIN, "forms": Kind.INFLECTION}.items():
        yield name, refit(links.select(links.kinds != kind))
    yield "strengths", refit(replace(links, strengths=np.ones_like(links.strengths)))
    yield "context vectors", refit(context_share=0)
    yield "the subspace", refit(contrast_axes=1)
    yield "whitening", refit(whitening=0)
    if teacher:
        yield "(teacher) nothing", refit(teacher=teacher)
        yield "(teacher) its gate", refit(teacher=teacher, teacher_agreement=(-2, -1))
        full = Graded.teacher_shares[1]
        yield "(teacher) less for names", refit(teacher=teacher, teacher_shares=(full, full))


def _draw_trade(plain: lc.Model, refit: Refitter, path: Path) -> None:
    settings = [0, 0.25, 0.5, 0.75, 1]
    curve, baseline = [_scores(refit(contrast=c)) for c in settings], _scores(plain)
    figure = Figure(figsize=(7.5, 4), layout="constrained")
    axes = figure.subplots()
    for name in ("lenci-benotto.auc", "men", "simlex", "analogies"):
        (line,) = axes.plot(settings, [point[name] for point in curve], "o-", label=SCORES[name])
        axes.axhline(baseline[name], color=line.get_color(), linestyle=":", linewidth=1)
    axes.set(xlabel="contrast", ylabel="score (dotted: plain skip-gram)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right center", frameon=False)
    figure.savefig(path, dpi=110)


@click.command()
@click.argument("corpus", nargs=-1, type=click.Path(exists=True))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path))
@click.option("--table", "tables", multiple=True, type=click.Choice(TABLES), default=TABLES)
@click.option("--teacher", "teacher_name", help="Adds the rows that need a teacher.")
@click.option("--verdicts", type=click.Path(path_type=Path), help="A checkpoint for grow.")
@click.option("--plain", type=click.Path(exists=True), help="A saved skip-gram model.")
@click.option("--default", type=click.Path(exists=True), help="A saved default model.")
@trainer_options()
def main(
    corpus: tuple[str, ...],
    output: Path,
    tables: tuple[str, ...],
    teacher_name: str | None,
    verdicts: Path | None,
    plain: str | None,
    default: str | None,
    **settings: Any,
) -> None:
    """Score skip-gram, the default and its variants. Models of CORPUS are kept for reuse."""
    output.mkdir(exist_ok=True)

    def model(saved: str | None, name: str, **options: Any) -> lc.Model:
        if saved:
            return lc.load(saved)
        if not corpus:
            raise click.UsageError(f"Give a corpus, or a saved model as --{name}.")
        trainer = lc.Trainer(**options, **settings)
        return train_or_reuse(trainer, list(corpus), output / f"{name}.safetensors")

    skip_gram, english = model(plain, "plain", lexicon=None), lc.Lexicon.for_language("en")
    teacher = (teacher := as_teacher(teacher_name)) and _remembering(teacher)
    workers = machine.worker_count(settings.get("workers", -1))
    refit = Refitter(skip_gram, english, workers)
    if "results" in tables:
        _print("model", _results(skip_gram, model(default, "default"), teacher))
    if "held-out" in tables:
        pairs = [*standard_sets.simlex("test")["simlex"], *standard_sets.lenci_benotto("test")]
        words = {word for pair in pairs for word in pair[:2]}
        smaller = Refitter(skip_gram, english.without(words), workers)
        _print("held out", _held_out(smaller, words, teacher, verdicts))
    if "parts" in tables:
        _print("without", _without_parts(refit, teacher))
    if "trade" in tables:
        _draw_trade(skip_gram, refit, output / "trade.png")


main()
