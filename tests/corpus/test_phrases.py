import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexcontrast import _core
from lexcontrast.corpus import blocks, collocations
from lexcontrast.words.phrases import PhraseMatcher


def test_listed_phrases_become_single_tokens(read):
    text = ["Low cost airline, low cost cut low xyzzy cost low", "cost cut low"]
    assert read(text, min_count=2, own_terms=["low cost", "low cost airline", "cost cut"]) == [
        ["low_cost_airline", "low_cost", "low", "low"],
        ["cost_cut", "low"],
    ]


def test_phrases_and_lines_span_blocks(read, monkeypatch, tmp_path):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 7)
    (path := tmp_path / "a.txt").write_text("é low cost airline " * 100, "utf-8")
    assert read(path, own_terms=["low cost airline"]) == [["é", "low_cost_airline"] * 100]


@given(
    st.lists(st.lists(st.sampled_from("abc"), min_size=2, max_size=4).map(tuple), max_size=8),
    st.lists(st.sampled_from("abcd"), max_size=30),
)
def test_the_longest_match_from_the_left_wins(phrases, tokens):
    expected, rest = [], tokens
    while rest:
        length = max((len(p) for p in phrases if tuple(rest[: len(p)]) == p), default=1)
        expected.append("_".join(rest[:length]))
        rest = rest[length:]
    assert PhraseMatcher(phrases).join(tokens) == expected


@pytest.mark.parametrize(
    ("starts", "words"),
    [([0], [1, 2]), ([0, 1], [1, 2]), ([0, 3], [1, 2]), ([0, 2], [1, 2**32 - 1])],
)
def test_a_malformed_table_is_refused(starts, words):
    with pytest.raises(ValueError, match="phrase"):
        _core.PhraseTable(*(np.array(each, np.uint32) for each in (starts, words, [7])))


def test_collocations_are_learned_and_glue_is_not(encoded, wikipedia_sample):
    corpus = encoded(wikipedia_sample, min_count=5, learn_phrases=True)
    assert {"new_york", "united_states", "civil_war", "carbon_dioxide"} <= set(corpus.words)
    assert not {"of_the", "in_the", "the_first", "is_a"} & set(corpus.words)
    # New text is split as the corpus was.
    counts = Counter(token for line in wikipedia_sample for token in corpus.tokenizer.split(line))
    assert [counts[word] for word in corpus.words] == corpus.counts.tolist()


def test_pairs_are_counted_exactly_in_little_memory(encoded, monkeypatch, tmp_path):
    rng = random.Random(0)
    topics = [f"a{rng.randrange(40)} b{rng.randrange(40)}" for _ in range(60)]
    words = " ".join(rng.choices(topics, k=500)).split()
    (path := tmp_path / "a.txt").write_text(" ".join(words))
    expected = encoded(path, learn_phrases=True).lines
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 50)
    monkeypatch.setattr(collocations, "PAIRS_IN_MEMORY", 100)
    corpus = encoded(path, learn_phrases=True)
    assert corpus.lines == expected
    together = Counter(pairwise(words))
    assert min(together[phrase] for phrase in corpus.tokenizer.phrases) == collocations.LEAST_COUNT


def test_no_word_is_lost_with_a_phrase_that_finds_no_room(encoded):
    text = ["ice cream"] * 20 + ["hot dog"] * 6 + ["hot", "dog"] * 7 + [f"w{n}" for n in range(500)]
    corpus = encoded(text, max_size=3, learn_phrases=True)
    assert dict(zip(corpus.words, corpus.counts, strict=True)) == {
        "ice_cream": 20,
        "hot": 13,
        "dog": 13,
    }


def test_continued_training_inherits_phrases(encoded):
    first = encoded(["ice cream", "a", "b", "c"] * 20, learn_phrases=True)
    assert first.tokenizer.phrases == {("ice", "cream")}
    later = encoded(["an Ice cream"], first.tokenizer, known_words=first.words)
    assert later.lines == [["an", "ice_cream"]]
    assert encoded(["other"], first.tokenizer, known_words=first.words).tokenizer == first.tokenizer
