"""What the native loop promises, and that no bad argument gets past its checks."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexcontrast import _core
from lexcontrast.weights import random_table, zero_table

WORDS = 12


def ids(*values):
    return np.array(values, np.uint32)


def skipgram(**changes):
    return _core.Loop(
        **{
            "word_vectors": random_table(WORDS, 5, 1, 1),
            "context_vectors": zero_table(WORDS, 5),
            "contrast": None,
            "bags": None,
            "algorithm": "skipgram",
            "shrink_windows": True,
            "round_batches": 1,
            "dimensions": 5,
            "window": 2,
            "negative": 3,
            "keep_probability": np.ones(WORDS, np.float32),
            "noise_weights": np.ones(WORDS),
            "hot_rows": 3,
            "hot_ngrams": 0,
            "isa": "baseline",
        }
        | changes
    )


def run(model, **changes):
    usual = {"corpus": ids(0, 1, 2), "chunk_size": 3, "order": ids(0), "first_turn": 0, "seed": 1}
    rest = {"first_rate": 0.1, "last_rate": 0.1, "workers": 1, "keep_going": lambda _: True}
    return model.run_epoch(**usual | rest | changes)[1]


@given(
    lengths=st.lists(st.integers(0, 40), min_size=1, max_size=20),
    chunk_size=st.integers(1, 60),
    workers=st.integers(1, 7),
    window=st.sampled_from([1, 3, 20]),
)
def test_every_token_is_trained_once_with_any_workers(lengths, chunk_size, workers, window):
    corpus = ids(
        *(id_ for n in lengths for id_ in [*(i % WORDS for i in range(n)), _core.LINE_END])
    )
    order = np.arange(-(-len(corpus) // chunk_size), dtype=np.uint32)
    model = skipgram(window=window)
    tally = run(model, corpus=corpus, chunk_size=chunk_size, order=order, workers=workers)
    assert tally["tokens"] == tally["kept_tokens"] == sum(lengths)
    assert tally["noise_pairs"] == 3 * tally["pairs"]
    if window == 1:
        assert tally["pairs"] == sum(2 * (n - 1) for n in lengths if n)


def test_each_pair_meets_exactly_its_noise_words():
    # With zero contexts and a tiny rate, each meeting moves a context row by half of its word.
    words, contexts = zero_table(WORDS, 5), zero_table(WORDS, 5)
    words[:, 0] = 1
    noise = (np.arange(WORDS) >= 6).astype(float)
    model = skipgram(word_vectors=words, context_vectors=contexts, noise_weights=noise, window=4)
    is_end = np.random.default_rng(0).random(500) < 0.15
    # The words take turns, since one that crowds a tile is slowed.
    corpus = np.where(is_end, _core.LINE_END, (~is_end).cumsum() % 6).astype(np.uint32)
    tally = run(model, corpus=corpus, chunk_size=500, first_rate=1e-8, last_rate=1e-8)
    assert contexts[:6, 0].sum() / 0.5e-8 == pytest.approx(tally["pairs"], rel=1e-3)
    assert -contexts[6:, 0].sum() / 0.5e-8 == pytest.approx(3 * tally["pairs"], rel=1e-3)


@pytest.mark.parametrize("isa", _core.instruction_sets())
@given(line_ends=st.sets(st.integers(0, 59), max_size=12), seed=st.integers(0, 99))
def test_each_word_meets_one_whole_window_within_its_line(isa, line_ends, seed):
    # Each word has an axis of its own, so a context's row shows which words met it.
    words, contexts = zero_table(61, 61), zero_table(61, 61)
    words[:, :61] = np.eye(61)
    model = skipgram(
        word_vectors=words,
        context_vectors=contexts,
        dimensions=61,
        window=7,
        keep_probability=np.ones(61, np.float32),
        noise_weights=np.eye(61)[-1],
        isa=isa,
    )
    places = np.arange(60)
    is_end = np.isin(places, list(line_ends))
    corpus, lines = np.where(is_end, _core.LINE_END, places).astype(np.uint32), is_end.cumsum()
    run(model, corpus=corpus, chunk_size=60, first_rate=1e-6, last_rate=1e-6, seed=seed)
    meetings = np.rint(contexts[:60, :60].T / 0.5e-6)
    for word in places[~is_end]:
        others = (lines == lines[word]) & ~is_end & (places != word)
        windows = [others & (abs(places - word) <= reach) for reach in range(1, 8)]
        assert any((meetings[word] == window).all() for window in windows)


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "changes",
    [
        {"word_vectors": np.zeros((WORDS, 16))},
        {"word_vectors": np.zeros((WORDS, 5), np.float32)},
        {"word_vectors": np.zeros((WORDS, 32), np.float32)[:, :16]},
        {"word_vectors": np.zeros(16, np.float32)},
        {"word_vectors": read_only(zero_table(WORDS, 5))},
        {"context_vectors": zero_table(WORDS - 1, 5)},
        {"dimensions": 17},
        {"dimensions": 0},
        {"window": 0},
        {"window": 2**30},
        {"negative": -1},
        {"keep_probability": np.ones(3, np.float32)},
        {"noise_weights": np.zeros(WORDS)},
        {"noise_weights": np.full(WORDS, np.nan)},
        {"isa": "vax"},
        {"algorithm": "glove"},
        {"hot_rows": WORDS + 1},
        {"hot_ngrams": 1},
        {"round_batches": 0},
        {"word_vectors": zero_table(WORDS + 1, 5)},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_bad_model_arguments_are_refused(changes):
    with pytest.raises((ValueError, TypeError)):
        skipgram(**changes)


@pytest.mark.parametrize(
    "changes",
    [
        {"corpus": ids(0, WORDS, 1)},
        {"corpus": ids(0, 1, 2, _core.NO_WORD)},
        {"corpus": ids()},
        {"order": ids(5)},
        {"chunk_size": 0},
        {"workers": 0},
        {"first_turn": 9},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_bad_epoch_arguments_are_refused(changes):
    with pytest.raises(ValueError, match=r"outside|bad|past"):
        run(skipgram(), **changes)


@pytest.mark.parametrize(
    ("starts", "words"), [((0, 1), (0,)), ((0, 1, 1), (2,)), ((0, 2, 1), (0,)), ((0, 1, 5), (0,))]
)
def test_bad_links_are_refused(starts, words):
    ones = np.ones(len(words), np.float32)
    links = _core.Partners(ids(*starts), ids(*words), ones, ones)
    with pytest.raises(ValueError, match="do not fit"):
        _core.Contrast(zero_table(2, 4), links, links, np.ones(2, np.float32), 4, 1, 0, "baseline")


@pytest.mark.parametrize(
    "changes",
    [
        {"starts": []},
        {"starts": [0, 2, 1] + [2] * (WORDS - 2)},
        {"starts": [-1] + [2] * WORDS},
        {"members": [0]},
        {"members": [0, 2]},
        {"members": [0, -1]},
        {"is_common": [True]},
        {"shares": np.ones(WORDS + 2, np.float32)},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_bad_bags_are_refused(changes):
    good = {"starts": [0] + [2] * WORDS, "members": [0, 1], "is_common": [False] * WORDS}
    good["shares"] = np.ones(2 * (WORDS + 2), np.float32)
    table = zero_table(WORDS + 2, 5)
    assert run(skipgram(word_vectors=table, bags=_core.Bags(**good)))["tokens"] == 3
    with pytest.raises(ValueError, match="do not fit"):
        skipgram(word_vectors=table, bags=_core.Bags(**good | changes))


def test_bad_ids_are_refused():
    with pytest.raises(ValueError, match="outside"):
        _core.WordTable().spell(ids(0))
    with pytest.raises(ValueError, match="outside"):
        _core.recode(ids(1), ids(0, 1), ids(0))
    with pytest.raises(ValueError, match="outside"):
        _core.recode(ids(0), ids(0, 9), ids(0))
