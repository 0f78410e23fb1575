"""The loop learns on any skew and with any number of workers, and one worker repeats itself."""

import itertools
from types import SimpleNamespace

import numpy as np
import pytest
from gensim.models import Word2Vec

from lexcontrast import _core
from lexcontrast.norms import unit
from lexcontrast.subwords import Subwords
from lexcontrast.training.epochs import (
    Epochs,
    LoopSettings,
    Position,
    keep_probabilities,
    noise_weights,
)
from lexcontrast.weights import random_table, zero_table

SIZE = 32
KINDS = pytest.mark.parametrize(
    ("algorithm", "has_subwords"), list(itertools.product(["skipgram", "cbow"], [False, True]))
)


class Run:
    """Trains on `lines`, a table of ids. The words are spelled alike, as part numbers are."""

    def __init__(self, lines, algorithm="skipgram", has_subwords=False, workers=1, **changes):
        ids = np.pad(lines.astype(np.uint32), ((0, 0), (0, 1)), constant_values=_core.LINE_END)
        counts = np.bincount(lines.ravel())
        corpus = SimpleNamespace(ids=ids.ravel(), counts=counts, release_pages=lambda: None)
        self.words = [f"part-{number:06}" for number in range(len(counts))]
        self.subwords = Subwords.for_words(self.words if has_subwords else [], 3, 6)
        bags = self.subwords.bags(self.words) if has_subwords else None
        rows = len(counts) + self.subwords.rows
        self.tables = random_table(rows, SIZE, 1, 1), zero_table(len(counts), SIZE)
        usual = {"window": 5, "negative": 5, "sample": 0, "epochs": 2, "alpha": 0.05, "seed": 1}
        self.settings = LoopSettings(
            vector_size=SIZE, min_alpha=1e-4, algorithm=algorithm, **usual | changes
        )
        self.arguments = self.settings, corpus, self.tables, None, workers, bags
        self.position = Position()

    def train(self):
        epochs = Epochs(*self.arguments)
        while len(self.position.losses) < self.settings.epochs:
            epochs.advance(self.position, lambda _: True)
        return self

    def purity(self, groups):
        """How many of each word's five nearest are of its group."""
        vectors, ngrams = np.split(self.tables[0].copy(), [len(self.words)])
        self.subwords.with_table(ngrams).compose(self.words, vectors)
        nearest = np.argsort(-unit(vectors) @ unit(vectors).T)[:, 1:6]
        return (groups[nearest] == groups[:, None]).mean()


def walks(groups, count):
    random = np.random.default_rng(0)
    chances = np.where(groups[:, None] == groups, 0.5, 0.03)
    edges = np.triu(random.random(chances.shape) < chances, 1)
    edges |= edges.T
    neighbours = np.argsort(~edges, axis=1)
    steps = [np.arange(count) % len(groups)]
    for _ in range(79):
        steps.append(neighbours[steps[-1], random.integers(edges.sum(1)[steps[-1]])])
    return np.column_stack(steps)


@KINDS
def test_many_workers_learn_walks_as_well_as_one(algorithm, has_subwords):
    groups = np.arange(50) % 5
    lines = walks(groups, 2000)
    one, *many = (
        Run(lines, algorithm, has_subwords, workers, sample=1e-3, epochs=4).train().purity(groups)
        for workers in (1, 2, 16, 64)
    )
    assert one > 0.8
    assert min(many) > one - 0.05


def skewed(name):
    random = np.random.default_rng(0)
    return {
        "heartbeats": random.choice(5, (300, 200), p=[0.96, 0.01, 0.01, 0.01, 0.01]),
        "two words": np.array([[0] * 500 + [1] * 3] * 200),
        "taking turns": np.array([[0, 1] * 50] * 500),
        "long runs": np.repeat(random.integers(300, size=(300, 4)), 50, axis=1),
    }[name]


@KINDS
@pytest.mark.parametrize("sample", [0, 1e-3])
@pytest.mark.parametrize("name", ["heartbeats", "two words", "taking turns", "long runs"])
def test_no_skew_diverges(name, sample, algorithm, has_subwords):
    run = Run(skewed(name), algorithm, has_subwords, sample=sample).train()
    untrained = 6 * np.log(2)
    assert run.position.losses[-1].skipgram < 0.9 * untrained


def test_words_are_learned_beside_a_dominant_token():
    random = np.random.default_rng(0)
    groups = np.arange(101) % 10
    lines = random.integers(10, size=(2000, 1)) + 10 * random.integers(10, size=(2000, 40))
    lines[random.random(lines.shape) < 0.7] = 100
    assert Run(lines, epochs=5).train().purity(groups) > 0.95


@KINDS
def test_one_worker_goes_on_after_any_chunk_as_if_unbroken(algorithm, has_subwords):
    # Zipf's law gives both common and rare words.
    lines = np.random.default_rng(0).zipf(1.3, (500, 30)) % 400
    whole = Run(lines, algorithm, has_subwords, epochs=1).train()
    broken = Run(lines, algorithm, has_subwords, epochs=1)
    epochs = Epochs(*broken.arguments)
    loop = epochs._loop

    def stop_early(*arguments, order, first_rate, last_rate, **rest):
        # A quarter of the turns, at the rates that they have in the whole epoch.
        turns = len(order) // 4
        rates = {"first_rate": first_rate}
        rates["last_rate"] = first_rate + (last_rate - first_rate) * turns / len(order)
        return loop.run_epoch(*arguments, order=order[:turns], **rates, **rest)

    epochs._loop = SimpleNamespace(run_epoch=stop_early)
    assert not epochs.advance(broken.position, lambda _: True)
    for found, expected in zip(broken.train().tables, whole.tables, strict=True):
        np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize("sample", [0, 1e-2, 1, 7])
def test_subsampling_is_gensims(sample):
    counts = {"a": 900, "b": 60, "c": 30, "d": 8, "e": 2}
    peer = Word2Vec(sample=sample, min_count=1, vector_size=2)
    peer.build_vocab_from_freq(counts)
    expected = [peer.wv.get_vecattr(word, "sample_int") / 2**32 for word in counts]
    found = keep_probabilities(np.array([*counts.values()]), sample)
    np.testing.assert_allclose(found, expected, atol=1e-6)


@pytest.mark.parametrize(
    ("exponent", "expected"),
    [(0.5, [1, 0.5, 0]), (0, [1, 1, 0]), (-1, [0.25, 1, 0]), (1000, [1, 0, 0]), (-1000, [0, 1, 0])],
)
def test_noise_follows_the_exponent_and_skips_absent_words(exponent, expected):
    np.testing.assert_allclose(noise_weights(np.array([16, 4, 0]), exponent), expected)
