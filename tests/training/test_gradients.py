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
    np.testing.assert_allclose(words, x + steps.T @ y, atol=1e-5)
    np.testing.assert_allclose(contexts, y + steps @ x, atol=1e-5)


def test_tile_with_repeated_rows_descends_the_loss(isa):
    word_ids, columns = [0, 1, 0, 2, 2, 2], np.random.default_rng(0).integers(3, 9, 46)
    signs = random_signs(46, 1)
    rows = table(9, 10, 2)
    before = rows.astype(float)

    def loss(point):
        return (abs(signs) * np.logaddexp(0, -signs * (point[columns] @ point[word_ids].T))).sum()

    train_tile(rows, rows, word_ids, columns, signs, 10, 1e-4, isa)
    np.testing.assert_allclose((before - rows) / 1e-4, slopes(loss, before), atol=0.05)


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


@pytest.mark.parametrize(("loss", "margin"), [(equation_4, 0.4), (graded, 0.0)])
def test_contrast_step_descends_its_loss(isa, loss, margin, monkeypatch):
    monkeypatch.setenv("LEXCONTRAST_ISA", isa)
    rows = table(6, 21, 4)
    before = rows.astype(float)
    ends = np.column_stack([np.zeros(5, int), np.arange(1, 6)])
    pulls, pushes = (Forces(ends[at], WEIGHTS[at], TARGETS[at]) for at in (slice(3), slice(3, 5)))
    contrast = native_contrast(rows, 21, pulls, pushes, np.ones(6), 1.0, margin)
    reported = contrast.step(np.array([0], np.uint32), 0.1, 0)
    assert reported == pytest.approx(loss(before), abs=1e-6)
    assert reported > 0.05
    np.testing.assert_allclose((before - rows) / 0.1, slopes(loss, before), atol=1e-5)
