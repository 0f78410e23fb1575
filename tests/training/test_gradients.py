"""Each build of the kernel that ships, against float64 NumPy and finite differences."""

import numpy as np
import pytest

from lexcontrast import _core
from lexcontrast.contrast.gradient import Forces, native_contrast
from lexcontrast.weights import zero_table

pytestmark = pytest.mark.parametrize("isa", _core.instruction_sets())


def table(rows, dimensions, seed):
    made = zero_table(rows, dimensions)
    made[:, :dimensions] = np.random.default_rng(seed).normal(
        0, 2 / dimensions**0.5, (rows, dimensions)
    )
    return made


def allowed_error(isa, change):
    """bfloat16 factors keep eight bits each."""
    return 0.02 * abs(change).max() if isa.endswith("bf16") else 1e-5


def slopes(loss, point, step=1e-5):
    found = np.zeros_like(point)
    for place in np.ndindex(point.shape):
        nudge = np.zeros_like(point)
        nudge[place] = step
        found[place] = (loss(point + nudge) - loss(point - nudge)) / (2 * step)
    return found


def train_tile(words, contexts, word_ids, context_ids, signs, dimensions, rate, isa):
    """The last five contexts are the tails of the first five."""
    folded = signs[:-5].copy()
    folded[:5] += signs[-5:]
    padded = np.pad(folded, ((0, 0), (0, 2))).astype(np.float32).ravel()
    ids = (np.array(some, np.uint32) for some in (word_ids, context_ids[:-5], context_ids[-5:]))
    _core.train_tile(words, contexts, *ids, padded, dimensions, rate, isa)


def random_signs(contexts, seed):
    signs = np.random.default_rng(seed).integers(-1, 2, (contexts, 6))
    signs[:5], signs[-5:] = np.tril(signs[:5]), np.triu(signs[-5:], 1)
    return signs


@pytest.mark.parametrize("count", [10, 22])
@pytest.mark.parametrize("dimensions", [1, 7, 16, 100, 300, 1024])
def test_tile_matches_float64(isa, dimensions, count):
    words, contexts = table(6, dimensions, 1), table(count, dimensions, 2)
    signs = random_signs(count, 3)
    x, y = words.astype(float), contexts.astype(float)
    steps = 0.1 * signs / (1 + np.exp(signs * (y @ x.T)))
    train_tile(words, contexts, range(6), range(count), signs, dimensions, 0.1, isa)
    for moved, change in (words - x, steps.T @ y), (contexts - y, steps @ x):
        np.testing.assert_allclose(moved, change, atol=allowed_error(isa, change))


def test_tile_with_repeated_rows_descends_the_loss(isa):
    word_ids, columns = [0, 1, 0, 2, 2, 2], np.random.default_rng(0).integers(3, 9, 46)
    signs = random_signs(46, 1)
    rows = table(9, 10, 2)
    before = rows.astype(float)

    def loss(point):
        return (abs(signs) * np.logaddexp(0, -signs * (point[columns] @ point[word_ids].T))).sum()

    train_tile(rows, rows, word_ids, columns, signs, 10, 1e-4, isa)
    expected = slopes(loss, before)
    np.testing.assert_allclose(
        (before - rows) / 1e-4, expected, atol=0.05 + allowed_error(isa, expected)
    )


def test_extreme_scores_stay_finite(isa):
    words, contexts = table(6, 8, 1) * 1e4, table(12, 8, 2) * 1e4
    train_tile(words, contexts, range(6), range(12), random_signs(12, 3), 8, 0.1, isa)
    assert np.isfinite(words).all()
    assert np.isfinite(contexts).all()


def cosines(point):
    return point[1:] @ point[0] / np.linalg.norm(point[1:], axis=1) / np.linalg.norm(point[0])


def equation_4(point):
    found = cosines(point)
    return np.maximum(0, 0.4 - found[:3, None] + found[3:]).mean()


WEIGHTS, TARGETS = np.array([1, 0.5, 0.8, 1, 0.3]), np.array([0.9, 0.6, -0.9, -0.8, -0.7])


def graded(point):
    excess = cosines(point) - TARGETS
    return 0.5 * WEIGHTS @ np.r_[np.minimum(excess[:3], 0), np.maximum(excess[3:], 0)] ** 2


def contrast_of_word_0(rows, margin):
    ends = np.column_stack([np.zeros(5, int), np.arange(1, 6)])
    pulls, pushes = (Forces(ends[at], WEIGHTS[at], TARGETS[at]) for at in (slice(3), slice(3, 5)))
    return native_contrast(rows, 21, pulls, pushes, np.ones(6), 1.0, margin)


@pytest.mark.parametrize(("loss", "margin"), [(equation_4, 0.4), (graded, 0.0)])
def test_contrast_step_descends_its_loss(isa, loss, margin, monkeypatch):
    monkeypatch.setenv("LEXCONTRAST_ISA", isa)
    rows = table(6, 21, 4)
    before = rows.astype(float)
    contrast = contrast_of_word_0(rows, margin)
    reported = contrast.step(np.array([0], np.uint32), 0.1, 0)
    assert reported == pytest.approx(loss(before), abs=1e-6)
    assert reported > 0.05
    np.testing.assert_allclose((before - rows) / 0.1, slopes(loss, before), atol=1e-5)


# Five words, of which one has no n-grams and one has an n-gram twice. Word 5 is the noise.
BAGS = [[0, 1], [1, 2, 2], [], [0, 3], [3], [1]]
LINES = [[0, 1, 2, 3, 4, 0, 2, 1], [3], [4, 2]]
CBOW_PACE = 10


def native_bags(shares):
    starts = np.cumsum([0, *map(len, BAGS)], dtype=np.int64)
    members = np.array([row for bag in BAGS for row in bag], np.int32)
    return _core.Bags(starts, members, np.arange(6) % 2 == 0, shares.astype(np.float32))


def composed(point):
    return np.array([point[[w, *(6 + row for row in bag)]].mean(0) for w, bag in enumerate(BAGS)])


def passed_on(gradients):
    """As in fastText, each row of a bag takes its word's whole step."""
    rows = np.zeros((10, gradients.shape[1]))
    for word, bag in enumerate(BAGS):
        np.add.at(rows, [word, *(6 + row for row in bag)], gradients[word])
    return rows


def step_through(lines, words, contexts, isa, rate, **changes):
    corpus = np.array([id_ for line in lines for id_ in [*line, _core.LINE_END]], np.uint32)
    usual = {"contrast": None, "bags": None, "algorithm": "skipgram", "negative": 1}
    loop = _core.Loop(
        words,
        contexts,
        dimensions=21,
        window=2,
        shrink_windows=False,
        keep_probability=np.ones(len(contexts), np.float32),
        noise_weights=(np.arange(len(contexts)) >= 5).astype(float),
        hot_rows=2,
        hot_ngrams=(len(words) - len(contexts)) // 2,
        round_batches=9,
        isa=isa,
        **usual | changes,
    )
    loop.run_epoch(corpus, len(corpus), np.zeros(1, np.uint32), 0, rate, rate, 1, 1, lambda _: True)


def corpus_loss(algorithm, negative, vectors, contexts):
    # A word that is all of the noise weighs a fifth.
    def cost(vector, target):
        noise = 0.2 * negative * np.logaddexp(0, vector @ contexts[5])
        return np.logaddexp(0, -vector @ contexts[target]) + noise

    total = 0
    for line in LINES:
        for at, word in enumerate(line):
            window = line[max(at - 2, 0) : at] + line[at + 1 : at + 3]
            if algorithm == "skipgram":
                total += sum(cost(vectors[word], other) for other in window)
            elif window:
                total += cost(vectors[window].mean(0), word)
    return total


@pytest.mark.parametrize("negative", [1, 2, 5])
@pytest.mark.parametrize("has_bags", [False, True])
@pytest.mark.parametrize("algorithm", ["skipgram", "cbow"])
def test_the_loop_descends_its_loss(isa, algorithm, has_bags, negative):
    words, contexts = table(10 if has_bags else 6, 21, 1), table(6, 21, 2)
    x, y = words.astype(float), contexts.astype(float)
    vectors = composed if has_bags else np.asarray
    bags = native_bags(np.ones(20)) if has_bags else None
    pace = CBOW_PACE if algorithm == "cbow" else 1
    rate = 4e-4 / pace
    step_through(
        LINES, words, contexts, isa, rate, algorithm=algorithm, negative=negative, bags=bags
    )

    on_vectors = slopes(lambda point: corpus_loss(algorithm, negative, point, y), vectors(x))
    on_contexts = slopes(lambda point: corpus_loss(algorithm, negative, vectors(x), point), y)
    on_words = passed_on(on_vectors) if has_bags else on_vectors
    for moved, expected in ((x - words) / pace, on_words), (y - contexts, on_contexts):
        assert abs(expected).max() > 0.3
        np.testing.assert_allclose(moved / rate, expected, atol=0.02 + allowed_error(isa, expected))


@pytest.mark.parametrize(("loss", "margin"), [(equation_4, 0.4), (graded, 0.0)])
def test_contrast_in_the_loop_reaches_the_ngrams(isa, loss, margin, monkeypatch):
    monkeypatch.setenv("LEXCONTRAST_ISA", isa)
    rows = table(10, 21, 4)
    before = rows.astype(float)
    # Word 0 is alone on its line, so its contrast is all that moves anything.
    shares = np.random.default_rng(0).random(10)
    bags = native_bags(np.tile(shares, 2))
    contrast = contrast_of_word_0(rows[:6], margin)
    step_through([[0]], rows, table(6, 21, 2), isa, 0.1, contrast=contrast, bags=bags)
    expected = shares[:, None] * passed_on(slopes(loss, composed(before)))
    assert abs(expected[6:]).max() > 0.001
    np.testing.assert_allclose((before - rows) / 0.1, expected, atol=1e-5)
