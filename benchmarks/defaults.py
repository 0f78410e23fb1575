"""The defaults on small corpora and on updates: `python -m benchmarks.defaults CORPUS...`."""

import itertools
import random
import re
from collections.abc import Iterator

import click
import numpy as np
from gensim.models import Word2Vec

import lexcontrast as lc
from benchmarks.inputs import corpus_lines
from lexcontrast.evaluation.scores import markdown_table
from lexcontrast.norms import unit

SIZES = 300_000, 1_000_000, 5_000_000
EPOCHS = "auto", 5, 15, 40, 100
UPDATES, UPDATE_TOKENS, PLANTED_USES = 10, 100_000, 300
OWN = lc.Lexicon(synonyms=[("cheap", "low cost")], antonyms=[("city", "town")])

Items = list[list[str]]


def _take(lines: Iterator[str], tokens: int) -> list[str]:
    taken = []
    while tokens > 0:
        taken.append(next(lines))
        tokens -= len(taken[-1].split())
    return taken


def _scores(model: lc.Model, *tasks: str) -> list[float]:
    scores = lc.evaluate(model, tasks=tasks, resamples=0)
    return [scores[task].value for task in tasks]


def _text(corpus: tuple[str, ...]) -> str:
    rows = []
    for size in SIZES:
        text = _take(corpus_lines(corpus), size)
        models = (lc.Trainer(lexicon=None, epochs=epochs).fit(text) for epochs in EPOCHS)
        found = [(_scores(model, "men")[0], len(model.report.losses)) for model in models]
        cells = [f"{men:.3f}" for men, _ in found]
        rows.append([f"{size:,}", f"{cells[0]} ({found[0][1]} epochs)", *cells[1:]])
    return markdown_table(["MEN, by tokens and epochs", *map(str, EPOCHS)], rows)


def _baskets(rng: random.Random, items: int, groups: int, count: int) -> Items:
    """Two to five items, four fifths of them from one group, with Zipf's frequencies."""
    ranks = range(items // groups)
    weights = [1 / (rank + 1) for rank in ranks]
    return [
        [
            str(group + groups * rank if rng.random() < 0.8 else rng.randrange(items))
            for rank in rng.choices(ranks, weights, k=rng.randint(2, 5))
        ]
        for group in rng.choices(range(groups), k=count)
    ]


def _walks(rng: random.Random, nodes: int, groups: int, count: int, length: int) -> Items:
    """On a graph in which two thirds of the edges lie within a group."""
    near: list[list[int]] = [[] for _ in range(nodes)]
    for node in [*range(nodes)] * 4:
        inside = node % groups + groups * rng.randrange(nodes // groups)
        other = inside if rng.random() < 2 / 3 else rng.randrange(nodes)
        near[node].append(other)
        near[other].append(node)

    def step(at: int, _: int) -> int:
        return rng.choice(near[at])

    walks = (itertools.accumulate(range(length - 1), step, initial=n % nodes) for n in range(count))
    return [list(map(str, walk)) for walk in walks]


def _purity(model: lc.Model, groups: int) -> float:
    words = model.index_to_key
    found = zip(words, model.most_similar_batch(words, topn=5), strict=True)
    return float(np.mean([(int(a) - int(b)) % groups == 0 for a, near in found for b, _ in near]))


def _items(seeds: range) -> str:
    cases = {
        "5,000 baskets of 300 items": (_baskets, 300, 15, 5000),
        "50,000 baskets of 5,000 items": (_baskets, 5000, 50, 50_000),
        "5,000 walks of 80 on 50 nodes": (_walks, 50, 5, 5000, 80),
        "20,000 walks of 40 on 2,000 nodes": (_walks, 2000, 20, 20_000, 40),
    }
    rows = []
    for name, (make, size, groups, *more) in cases.items():
        scores = []
        for seed in seeds:
            items = make(random.Random(seed), size, groups, *more)
            models = (
                lc.Trainer(lexicon=None).fit(items),
                lc.Model.from_gensim(Word2Vec(items, sg=1)),
            )
            scores.append([_purity(model, groups) for model in models])
        rows.append([name, *(f"{mean:.3f}" for mean in np.mean(scores, axis=0))])
    return markdown_table(["share of five neighbours in a token's group", "ours", "gensim"], rows)


def _planted(lines: Iterator[str], words: list[str]) -> list[str]:
    """Sentences in which a new word stands for each of `words`."""
    pattern = re.compile(rf"\b({'|'.join(words)})\b")
    uses, planted = dict.fromkeys(words, 0), []
    for sentence in (part for line in lines for part in line.lower().split(". ")):
        if (found := pattern.search(sentence)) and uses[found[1]] < PLANTED_USES:
            uses[found[1]] += 1
            planted.append(f"{sentence[: found.start()]}zq{sentence[found.start() :]}")
            if min(uses.values()) == PLANTED_USES:
                break
    return planted


def _updates(corpus: tuple[str, ...]) -> str:
    lines = corpus_lines(corpus)
    first = last = lc.Trainer(lexicon=["auto", OWN]).fit(_take(lines, SIZES[-1]))
    for _ in range(UPDATES):
        last = lc.Trainer().fit(_take(lines, UPDATE_TOKENS), start_from=last)
    same = lc.Model(first.index_to_key, last.vectors[: len(first)])
    cosines = np.vecdot(unit(first.vectors), unit(same.vectors))
    is_untouched = last.counts[: len(first)] == first.counts

    words = [word for word in first.index_to_key[200:1000] if word.isalpha()][::40]
    later = lc.Trainer().fit(_planted(lines, words), start_from=last)
    ranks = sorted(later.rank(f"zq{word}", word) for word in words)

    def facts(model: lc.Model) -> list[str]:
        pairs = [
            model.similarity(*pair) for kind in ("synonym", "antonym") for pair in OWN.pairs(kind)
        ]
        return [f"{value:.3f}" for value in (*_scores(model, "men", "simlex"), *pairs)]

    table = markdown_table(
        ["", "MEN", "SimLex", "own synonyms", "own antonyms"],
        [["at first", *facts(first)], [f"after {UPDATES} updates", *facts(last)]],
    )
    return (
        f"{table}\n\nCosine with old selves: {cosines[is_untouched].mean():.3f} if untouched, "
        f"{cosines.mean():.3f} in all. Ranks of {len(words)} words for their stand-ins: {ranks}"
    )


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=click.Path(exists=True))
@click.option(
    "--section", "sections", multiple=True, type=click.Choice(["text", "items", "updates"])
)
def main(corpus: tuple[str, ...], sections: tuple[str, ...]) -> None:
    """CORPUS is English text of at least 10M tokens."""
    jobs = {
        "text": lambda: _text(corpus),
        "items": lambda: _items(range(11, 14)),
        "updates": lambda: _updates(corpus),
    }
    for name in sections or jobs:
        click.echo(f"{jobs[name]()}\n")


main()
