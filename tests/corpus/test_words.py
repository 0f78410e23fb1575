import random
import re
import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexcontrast import InputError
from lexcontrast.corpus import blocks, reading, vocabulary
from lexcontrast.limits import MAX_TOKEN_BYTES
from lexcontrast.words.tokenizer import tokenize


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (unicodedata.normalize("NFD", "Café") + " café", ["café", "café"]),
        ("a\u00a0b don\u2019t CHEAP Cheap,", ["a", "b", "don't", "cheap", "cheap"]),
        ("हिन्दी भाषा। Ελληνικά, Русский", ["हिन्दी", "भाषा", "ελληνικά", "русский"]),
        ("non-refundable 4K 'quoted' --x-- 3.5", ["non-refundable", "4k", "quoted", "x", "3.5"]),
        (
            "end.Start a,b Acme\u2122 soft\u00adhyphen",
            ["end", "start", "a", "b", "acme", "softhyphen"],
        ),
    ],
)
def test_default_tokenizer(read, text, words):
    assert read([text]) == [words]


TEXT = st.text("aBz09 \t\n\r'_-.,;(é\u0301İß\u00a0\u2019\u200dहि中。😀\x1c\x85", max_size=60)


@given(TEXT, st.sampled_from(["unicode", "whitespace"]))
def test_native_splitting_agrees_with_the_tokenizer(read, text, tokenizer):
    expected = [tokenize(line, tokenizer) for line in re.split("[\r\n]", f"x y\n{text}")]
    assert read(["x y", text], tokenizer) == [line for line in expected if line]


@given(TEXT)
def test_tokens_are_their_own_tokens(text):
    assert all(tokenize(token) == [token] for token in tokenize(text))


def test_token_lists_are_taken_as_they_are(read):
    sentences = [["New York", "Cheap,", "é\n"], "Cheap, text", ("a", "b")]
    assert read(sentences) == [["New York", "Cheap,", "é\n"], ["cheap", "text"], ["a", "b"]]


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("max_size", [None, 50])
def test_counts_stay_exact_when_tables_overflow(read, monkeypatch, workers, max_size):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 2000)
    monkeypatch.setattr(reading, "TABLE_MEMORY", 0)
    monkeypatch.setattr(reading, "LEAST_TABLE_MEMORY", 20_000)
    monkeypatch.setattr(vocabulary, "WORDS_PER_MERGE", 500)
    rng = random.Random(0)
    lines = [" ".join(f"É{int(rng.paretovariate(0.2))}.x" for _ in range(20)) for _ in range(500)]
    counts = Counter(token for line in lines for token in tokenize(line))
    found = Counter(
        w for line in read(lines, workers=workers, min_count=3, max_size=max_size) for w in line
    )
    assert all(counts[word] == count for word, count in found.items())
    assert sorted(found.values())[::-1] == [n for _, n in counts.most_common(max_size) if n >= 3]


def test_wanted_words_survive_min_count_and_size(read):
    assert read(["a a a b b rare odd"], min_count=2, max_size=2, wanted={"rare", "absent"}) == [
        ["a", "a", "a", "rare"]
    ]


def test_phrases_become_single_tokens(read):
    phrases = {"low_cost", "low_cost_airline", "cost_cut"}
    text = ["Low cost airline, low cost cut low xyzzy cost low", "cost cut low"]
    assert read(text, min_count=2, wanted=phrases, phrases=phrases) == [
        ["low_cost_airline", "low_cost", "low", "low"],
        ["cost_cut", "low"],
    ]


def test_phrases_and_lines_span_blocks(read, monkeypatch, tmp_path):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 7)
    (path := tmp_path / "a.txt").write_text("é low cost airline " * 100, "utf-8")
    assert read(path, phrases={"low_cost_airline"}) == [["é", "low_cost_airline"] * 100]


@pytest.mark.parametrize("letter", ["a", "é"])
def test_token_past_the_limit_is_refused(read, letter):
    with pytest.raises(InputError, match=f"more than {MAX_TOKEN_BYTES:,} bytes"):
        read([f"a {letter * (MAX_TOKEN_BYTES + 1)} b"])
