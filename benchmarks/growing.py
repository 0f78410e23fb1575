"""How fast and how right `grow` and `propose` are: `python -m benchmarks.growing --help`."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import click
import numpy as np
from scipy.stats import spearmanr

import lexcontrast as lc
from lexcontrast.antonyms import propose, train_classifier
from lexcontrast.evaluation import standard_sets
from lexcontrast.evaluation.scores import markdown_table
from lexcontrast.growing import EntailmentJudge
from lexcontrast.growing.candidates import candidate_pairs
from lexcontrast.growing.judges import Pair
from lexcontrast.growing.run import NEIGHBOURS
from lexcontrast.lexicon.links import Kind
from lexcontrast.pretrained import load_cross_encoder

RELATIONS = {"1": "ANT", "0": "SYN"}


@click.group(context_settings={"show_default": True})
def main() -> None:
    pass


@main.command()
@click.option("--pairs", "count", default=500, help="Of SimVerb's development pairs.")
@click.option("--runs", default=3)
def speed(count: int, runs: int) -> None:
    """The judge against CrossEncoder.predict in both directions, with the same model and frame."""
    rated = standard_sets.simverb("dev")["simverb"][:count]
    pairs, judge = [pair[:2] for pair in rated], EntailmentJudge()
    encoder = load_cross_encoder(judge.model)
    columns = [encoder.model.config.label2id[name] for name in ("entailment", "contradiction")]

    def plain(pairs: list[Pair]) -> np.ndarray:
        framed = [tuple(map(judge.frame.format, pair)) for pair in pairs]
        sides = framed, [pair[::-1] for pair in framed]
        return np.hstack([encoder.predict(side, apply_softmax=True)[:, columns] for side in sides])

    contenders = {"CrossEncoder.predict": plain, "grow's judge": judge.score}
    rates, quality = {name: [] for name in contenders}, {}
    for _ in range(runs):
        for name, score in contenders.items():
            score(pairs[:8])
            started = time.perf_counter()
            scores = score(pairs)
            rates[name].append(len(pairs) / (time.perf_counter() - started))
            kinds, strengths = judge.label(scores)
            signed = np.where(kinds == Kind.SIBLING, -strengths, strengths)
            quality[name] = spearmanr(signed, [pair.rating for pair in rated])[0]
    rows = [[name, f"{median(rates[name]):.0f}", f"{quality[name]:.3f}"] for name in contenders]
    click.echo(markdown_table(["", "pairs a second", "Spearman"], rows))


@main.command()
@click.argument("model", type=click.Path(exists=True))
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--words", default=50_000, help="Use this many of the model's first words.")
def quality(model: str, folder: Path, words: int) -> None:
    """Precision, recall and F1 on test pairs. MODEL was trained with no lexicon.

    FOLDER has cogalex-train.tsv, cogalex-test.tsv and antsynnet-lexical/.
    """
    vectors, judge = lc.load(model, limit=words), EntailmentJudge()
    sets = {"CogALex": "cogalex-{}.tsv", "AntSynNET": "antsynnet-lexical/*.{}"}
    rows = [
        [name, *row]
        for name, files in sets.items()
        for row in rows_for(vectors, judge, *(read(folder, files, p) for p in ("train", "test")))
    ]
    header = ["data", "method", "finds", "given the pair: P R F1", "from the vectors: P R F1"]
    click.echo(markdown_table(header, rows))


def read(folder: Path, files: str, part: str) -> list[tuple[Pair, str]]:
    paths = sorted(folder.glob(files.format(part)))
    rows = (line.split("\t") for path in paths for line in path.read_text("utf-8").splitlines())
    return [((word, other), RELATIONS.get(label, label)) for word, other, label in rows]


def rows_for(
    model: lc.Model,
    judge: EntailmentJudge,
    train: list[tuple[Pair, str]],
    test: list[tuple[Pair, str]],
) -> Iterator[list[str]]:
    pairs, labels = [pair for pair, _ in test], np.array([label for _, label in test])

    def among(found: list[Pair]) -> np.ndarray:
        either_way = set(map(frozenset, found))
        return np.array([frozenset(pair) in either_way for pair in pairs])

    # Only the test pairs need judging: the other candidates have no label to be scored by.
    known = sorted({model.find(word) for pair in pairs for word in pair} - {None})
    is_candidate = among(candidate_pairs(model, known, None, NEIGHBOURS))
    kinds, strengths = judge.label(judge.score(pairs))
    for name, found, right in (
        ("synonyms", [Kind.SYNONYM], ["SYN"]),
        ("synonyms or hypernyms", [Kind.SYNONYM, Kind.KIN], ["SYN", "HYP"]),
        ("antonyms", [Kind.SIBLING], ["ANT"]),
    ):
        said, truth = np.isin(kinds, found) & (strengths > 0), np.isin(labels, right)
        yield ["grow", name, scored(said, truth), scored(said & is_candidate, truth)]

    antonyms = [pair for pair, label in train if label == "ANT"]
    classifier = train_classifier(model, lc.Lexicon(antonyms=antonyms))
    said, reverse = classifier.predict(pairs), [pair[::-1] for pair in pairs]
    # A word can be given a test pair only if the classifier accepts that pair.
    accepted = zip(pairs + reverse, [*said, *classifier.predict(reverse)], strict=True)
    asked = [word for (word, _), is_accepted in accepted if is_accepted and word in model]
    proposed = among([proposal[:2] for proposal in propose(classifier, asked)])
    yield ["propose", "antonyms", scored(said, labels == "ANT"), scored(proposed, labels == "ANT")]


def scored(said: np.ndarray, truth: np.ndarray) -> str:
    right, found, wanted = np.sum(said & truth), said.sum(), truth.sum()
    return f"{right / max(found, 1):.2f} {right / wanted:.2f} {2 * right / (found + wanted):.2f}"


if __name__ == "__main__":
    main()
