"""The whole table: `python -m benchmarks CORPUS...`, from the top of the checkout."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

import click

import lexcontrast as lc
from benchmarks import after_training, arithmetic, chart, contender, training
from benchmarks.inputs import Inputs
from lexcontrast import machine
from lexcontrast.settings import Settings

TRAINING_SECTIONS = ("headline", "defaults", "peers", "shapes", "ways")
SECTIONS = (*TRAINING_SECTIONS, "scaling", "after")
MINED_TOKENS = 200_000
_BLAS_OVERRIDES = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


def _row(*cells: object) -> None:
    click.echo(f"| {' | '.join(map(str, cells))} |")


def _heading(title: str, *columns: str) -> None:
    click.echo(f"\n## {title}\n")
    _row(*columns)
    _row(*["---"] * len(columns))


def _seconds(result: dict[str, Any]) -> str:
    spread = f" ({result['fastest']:.3g} to {result['slowest']:.3g})"
    return f"{result['seconds']:.3g}{spread if result['fastest'] < result['slowest'] else ''}"


def _training_rows(case: training.Case, results: dict[str, Any]) -> None:
    ours = results["lexcontrast"]
    if not case.is_scored:
        theirs = results["gensim"]
        ratio = f"{theirs['seconds'] / ours['seconds']:.1f}x"
        memory = f"{ours['megabytes']:.0f} / {theirs['megabytes']:.0f}"
        _row(case.name, _seconds(ours), _seconds(theirs), ratio, memory)
        return
    for name, result in results.items():
        ratio = "" if result is ours else f"{result['seconds'] / ours['seconds']:.1f}x"
        scores = (f"{result[task]:.3f}" for task in ("men", "simlex"))
        _row(case.name, name, _seconds(result), ratio, f"{result['megabytes']:.0f}", *scores)


@click.command(context_settings={"show_default": True})
@click.argument("corpus", nargs=-1, required=True, type=click.Path(exists=True))
@click.option("--section", "sections", multiple=True, type=click.Choice(SECTIONS), default=SECTIONS)
@click.option("--workers", default="2,1", help="Counts for 'scaling'. The first is used elsewhere.")
@click.option("--repeats", default=5, help="Our runs of each case. The median is shown.")
@click.option("--peer-repeats", default=1, help="Each peer's runs of each case.")
@click.option("--sample-tokens", default=2_000_000, help="The size of the smaller cases.")
@click.option("--dump", type=click.Path(exists=True, path_type=Path), help="A Wikipedia dump.")
@click.option("--model", type=click.Path(exists=True, path_type=Path), help="Plain, for 'after'.")
@click.option("--chart", "chart_path", type=click.Path(path_type=Path), help="A picture to write.")
def main(
    corpus: tuple[str, ...],
    sections: tuple[str, ...],
    workers: str,
    repeats: int,
    peer_repeats: int,
    sample_tokens: int,
    dump: Path | None,
    model: Path | None,
    chart_path: Path | None,
) -> None:
    """Time lexcontrast beside gensim and fastText on any English CORPUS of plain text."""
    counts = [int(count) for count in workers.split(",")]
    if forced := [name for name in _BLAS_OVERRIDES if name in os.environ]:
        raise click.ClickException(
            f"Unset {' and '.join(forced)}, so that the peers run at their best."
        )
    kernels = f"Our kernel: {machine.instruction_set()}. BLAS: {contender.blas_kernels()}"
    click.echo(f"{counts[0]} workers. {kernels}. Times are in seconds.")
    speed_ups = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        inputs = Inputs(list(corpus), folder, sample_tokens)
        dump = dump and Path(shutil.copy(dump, folder))
        for section in (name for name in TRAINING_SECTIONS if name in sections):
            cases = list(training.cases(section, inputs, dump))
            if cases[0].is_scored:
                _heading(section, "case", "trainer", "seconds", "our lead", "MB", "MEN", "SimLex")
            else:
                _heading(section, "case", "lexcontrast", "gensim", "our lead", "MB, ours / gensim")
            for case in cases:
                results = training.measure(case, counts[0], repeats, peer_repeats, folder)
                _training_rows(case, results)
                speed_ups[case.name] = (
                    results["gensim"]["seconds"] / results["lexcontrast"]["seconds"]
                )
        if "scaling" in sections:
            _scaling(inputs.whole(), sorted(counts), repeats, folder)
        if "after" in sections:
            if model is None:
                model = folder / "model.safetensors"
                lc.Trainer(lexicon=None, epochs=1).fit(inputs.whole()).save(model)
            _heading("after training", "job", "lexcontrast", "gensim", "our lead")
            for job, ours, theirs in after_training.measure(
                model, inputs.raw(MINED_TOKENS), repeats
            ):
                peer = (f"{theirs:.3g}", f"{theirs / ours:.1f}x") if theirs else ("", "")
                _row(job, f"{ours:.3g}", *peer)
    if chart_path:
        chart.draw(speed_ups, chart_path)


def _scaling(path: Path, counts: list[int], repeats: int, folder: Path) -> None:
    _heading("scaling", "case", "workers", "seconds", "against the fewest", "MEN")
    shapes = {"300 dimensions": training.LARGE, "100 dimensions": training.SMALL}
    for name, shape in shapes.items():
        case = training.Case(name, path, shape | {"epochs": 1}, peers=(), is_scored=True)
        # The counts take turns, so that a noisy minute falls on all of them.
        turns = [
            [training.measure(case, count, 1, 0, folder)["lexcontrast"] for count in counts]
            for _ in range(repeats)
        ]
        runs = [
            done[0] | training.spread([run["seconds"] for run in done])
            for done in zip(*turns, strict=True)
        ]
        for count, run in zip(counts, runs, strict=True):
            ratio = f"{runs[0]['seconds'] / run['seconds']:.2f}x"
            _row(name, count, _seconds(run), ratio, f"{run['men']:.3f}")
    peak = arithmetic.peak(folder)
    _heading("arithmetic on one core", "case", "GFLOP/s", f"share of the peak, {peak:.0f}")
    for name, shape in shapes.items():
        reached = arithmetic.reached(path, Settings(**training.COMMON | shape))
        _row(name, f"{reached:.0f}", f"{reached / peak:.0%}")


main()
