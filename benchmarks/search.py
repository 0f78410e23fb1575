"""What the exports do to search in real Lucene: `python -m benchmarks.search COLLECTION`."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click
import numpy as np

import lexcontrast as lc
from benchmarks.lucene import Lucene
from lexcontrast.search import audit, export
from lexcontrast.search.collection import Collection
from lexcontrast.search.effect import Change
from lexcontrast.search.trials import ndcg
from lexcontrast.transformer import MeanVectorizer

Hits = dict[int, float]
COSINE_WEIGHT = 0.5


@contextmanager
def _timed(seconds: dict[str, float], name: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    seconds[name] = time.perf_counter() - start


def _reranked(
    model: lc.Model, texts: list[str], queries: list[str], found: list[Hits]
) -> list[Hits]:
    """As docs/search.md shows it."""
    scaling = {"pre_normalize": False, "post_normalize": True}
    documents = MeanVectorizer(
        model, table="contexts", idf=True, center=True, **scaling
    ).fit_transform(texts)
    asked = MeanVectorizer(model, table="words", **scaling).fit_transform(queries)
    reranked = []
    for query, hits in zip(asked, found, strict=True):
        rows, scores = list(hits), np.array(list(hits.values()))
        scores = scores / scores.max(initial=1e-9) + COSINE_WEIGHT * documents[rows] @ query
        reranked.append({rows[at]: scores[at] for at in np.argsort(-scores, kind="stable")})
    return reranked


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--split", default="test", help="The judgements to report on.")
@click.option(
    "--rules", multiple=True, type=click.Path(exists=True), help="Another Solr file to try."
)
@click.option("--workers", default=-1)
def main(folder: Path, split: str, rules: tuple[str, ...], workers: int) -> None:
    """Train on the English collection in FOLDER with nothing set, export, and search."""
    collection = Collection(folder)
    judged = collection.judged(split)
    log = [query for query, _ in judged]
    seconds: dict[str, float] = {}
    with _timed(seconds, "train"):
        model = lc.Trainer(workers=workers).fit([[], *collection.texts])

    exports = {
        "nothing set": {"format": "solr"},
        "nothing set, with boosts": {"format": "solr-boosts"},
        "the log": {"format": "solr", "queries": log},
        "the log, with boosts": {"format": "solr-boosts", "queries": log},
    }
    for other in sorted(collection.splits.keys() - {split, "test"}):
        learning = {"queries": log, "collection": folder, "split": other}
        exports[f"the log and the {other} judgements"] = {"format": "solr", **learning}

    with tempfile.TemporaryDirectory() as scratch, closing(Lucene()) as lucene:
        lucene.index(collection.texts)

        def search() -> list[Hits]:
            return [lucene.search(query) for query in log]

        def scores(found: list[Hits]) -> np.ndarray:
            return np.array(
                [ndcg(list(hits), q.grades) for hits, q in zip(found, judged, strict=True)]
            )

        plain = search()
        base = scores(plain)

        def row(name: str, count: object, found: list[Hits], *others: float) -> None:
            change = Change.between(base, scores(found))
            cells = [f"{change.change:+.4f} ({change.low:+.4f} to {change.high:+.4f})"]
            click.echo(
                f"| {name} | {count} | {' | '.join(cells + [f'{x:+.4f}' for x in others])} |"
            )

        click.echo(f"{len(log):,} queries; nDCG@10 with no rules is {base.mean():.4f}.\n")
        click.echo(
            "| rules | lines | change in Lucene (95% interval) | without phrases | by audit |"
        )
        click.echo("| --- | --- | --- | --- | --- |")
        for name, options in (exports | dict.fromkeys(rules)).items():
            path = Path(scratch, "synonyms.txt") if options else Path(name)
            if options:
                with _timed(seconds, f"export with {name}"):
                    export(model, path, **options)
            with _timed(seconds, f"audit of {name}"):
                effect = audit(model, rules=path, collection=folder, split=split)
            tokenizer = (
                "whitespace" if options and options["format"] == "solr-boosts" else "standard"
            )
            lucene.load(path, tokenizer, phrases=False)
            loose = scores(search()).mean() - base.mean()
            lucene.load(path, tokenizer)
            row(name, effect.rules, found := search(), loose, effect.ndcg.change)
            if name == "the log":
                row(
                    "the log, reranked",
                    effect.rules,
                    _reranked(model, collection.texts, log, found),
                )
        row("none, reranked", 0, _reranked(model, collection.texts, log, plain))
    click.echo("\n" + "\n".join(f"{name}: {taken:.1f} s" for name, taken in seconds.items()))


if __name__ == "__main__":
    main()
