"""The default objective beside skip-gram: `python -m benchmarks.meaning CORPUS... -o FOLDER`."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click
import numpy as np
from matplotlib.figure import Figure

import lexcontrast as lc
from lexcontrast.cli.options import trainer_options
from lexcontrast.contrast import finish, relatedness, unlisted
from lexcontrast.evaluation import standard_sets
from lexcontrast.evaluation.scores import markdown_table
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.reproduce.trained import train_or_reuse
from lexcontrast.training import state

SCORES = {
    "simlex": "SimLex",
    "simverb": "SimVerb",
    "lenci-benotto.auc": "AUC",
    "men": "MEN",
    "analogies": "analogies",
    "leak.lenci-benotto": "leak, L/B",
    "leak.antsynnet": "leak, AntSynNET",
    "gre": "GRE",
}


def _scores(model: lc.Model) -> dict[str, float]:
    scores = lc.evaluate(model, resamples=0)
    return {name: scores[name].value for name in SCORES}


def _print(title: str, models: Iterator[tuple[str, lc.Model]]) -> None:
    rows = [[name, *(f"{v:.3f}" for v in _scores(model).values())] for name, model in models]
    click.echo(f"\n{markdown_table([title, *SCORES.values()], rows)}")


def _refinished(
    model: lc.Model,
    links: Links,
    change: AbstractContextManager[Any] | None = None,
    contrast: float = 0.5,
) -> lc.Model:
    """The fitted step run again, on the tables that the training loop left."""
    words, contexts = (np.array(table, np.float32) for table in state.tables_of(model))
    places = np.array([model.key_to_index[word] for word in links.words])
    links = links.renamed(model.index_to_key, places)
    with change or nullcontext():
        finish.finish(words, contexts, links, contrast=contrast, is_english=True, seed=1, workers=2)
    return lc.Model(model.index_to_key, words)


def _without_parts(plain: lc.Model, model: lc.Model) -> Iterator[tuple[str, lc.Model]]:
    links = model.lexicon.links
    yield "nothing", model
    yield "contrast in the loop", _refinished(plain, links)
    yield "the sweeps and all after them", _refinished(model, links, contrast=0)
    yield (
        "context vectors",
        _refinished(model, links, patch.object(relatedness, "CONTEXT_SHARE", 0)),
    )
    yield "the subspace", _refinished(model, links, patch.object(finish, "CONTRAST_AXES", 1))
    yield "grading", _refinished(model, replace(links, strengths=np.ones_like(links.strengths)))
    yield "kin", _refinished(model, links.select(links.kinds != Kind.KIN))
    yield "inflections", _refinished(model, links.select(links.kinds != Kind.INFLECTION))


def _without_inference(model: lc.Model) -> Iterator[tuple[str, lc.Model]]:
    links = model.lexicon.links
    yield "nothing", model
    yield (
        "network and lending",
        _refinished(model, links, patch.object(unlisted, "FEWEST_PAIRS", 1e9)),
    )
    yield "lending", _refinished(model, links, patch.object(unlisted, "LENT_SHARE", 0))
    yield "affixes", _refinished(model, links, patch.object(finish, "AFFIX_COSINE", 1))


def _draw_trade(plain: lc.Model, model: lc.Model, path: Path) -> None:
    settings = [0, 0.15, 0.3, 0.5, 0.7, 1]
    curve = [_scores(_refinished(model, model.lexicon.links, contrast=c)) for c in settings]
    baseline = _scores(plain)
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
@click.argument("corpus", nargs=-1, required=True, type=click.Path(exists=True))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path))
@click.option("--parts", is_flag=True, help="Also what each part adds, and the trade's picture.")
@trainer_options(epochs=3, min_count=10)
def main(corpus: tuple[str, ...], output: Path, parts: bool, **settings: Any) -> None:
    """Train three models on CORPUS, or reuse them from the output folder, and score them."""
    output.mkdir(exist_ok=True)
    pairs = [*standard_sets.simlex("test")["simlex"], *standard_sets.lenci_benotto("test")]
    smaller = lc.Lexicon.wordnet().without(word for pair in pairs for word in pair[:2])
    models = {}
    for name, lexicon in {"skip-gram": None, "default": "auto", "held-out": smaller}.items():
        trainer = lc.Trainer(lexicon=lexicon, **settings)
        models[name] = train_or_reuse(trainer, list(corpus), output / f"{name}.safetensors")
        if seconds := models[name].report.seconds:
            click.echo(f"{name}: {seconds:.1f} s")
    plain, model, held_out = models.values()
    models["specialize(skip-gram)"] = lc.specialize(plain)
    _print("model", iter(models.items()))
    if parts:
        _print("default, without", _without_parts(plain, model))
        _print("held-out, without", _without_inference(held_out))
        _draw_trade(plain, model, output / "trade.png")


main()
