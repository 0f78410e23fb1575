import json
import pickle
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
from lexcontrast.words.tokenizer import Tokenizer, tokenize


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


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        (None, "İnce İSTANBUL I\u0307yi IT", "ince istanbul iyi it"),
        ("tr", "IŞIK İnce I\u0307yi KIZ", "\u0131ş\u0131k ince iyi k\u0131z"),
        (None, "น\u0e49\u0e33 น\u0e4d\u0e49\u0e32 ㅋㅋ 1½ m² ﬁne", "น้ำ น้ำ ㅋㅋ 1½ m² fine"),
        ("he", "חַם קַר", "חם קר"),
        ("ar", "حَارّ بـــارد", "حار بارد"),
    ],
)  # fmt: skip
def test_words_are_stored_as_people_type_them(read, language, text, words):
    assert read([text], Tokenizer(language=language)) == [words.split()]


def test_the_first_revision_reads_as_it_did(read):
    text = ["İnce C++ US น\u0e49\u0e33 .NET Low Cost 这个杯子很便宜这个杯子很便宜"]
    found = read(text, Tokenizer(revision=1), own_terms=["US", ".NET", "Low cost"])
    assert found == [
        ["i\u0307nce", "c", "us", "น\u0e49\u0e4d\u0e32", "net", "low_cost", text[0][-14:]]
    ]


TERMS = [".NET", "A-", "US", "IT", "a&b", "U.S.", "€", "b/0 z", "é!a", "_a_"]
FRAGMENTS = [*"aBz09IUS \t\n\r'_-.,;(+#&/!éİß€हि中。😀\u0301\u00a0\u2019\u200d\x1c\x85", *TERMS]
TEXT = st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join)
TOKENIZERS = [Tokenizer(), Tokenizer("whitespace"), Tokenizer(language="tr"), Tokenizer(revision=1)]


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
@given(TEXT, st.lists(st.sampled_from(TERMS)))
def test_native_splitting_agrees_with_the_tokenizer(encoded, tokenizer, text, terms):
    corpus = encoded(["x y " * 50, text], tokenizer, own_terms=terms)
    expected = [corpus.tokenizer.split(line) for line in re.split("[\r\n]", text)]
    assert corpus.lines[1:] == [line for line in expected if line]


@given(TEXT, st.lists(st.sampled_from(TERMS)))
def test_tokens_are_their_own_tokens(text, terms):
    tokenizer = Tokenizer().with_terms(terms)
    assert all(tokenizer.token(token) == token for token in tokenizer.words(text))


def test_a_tokenizer_is_saved_and_copied_whole():
    plain = Tokenizer(language="tr", phrases=frozenset({("a_b", "c")}), segments=True)
    tokenizer = plain.with_terms(TERMS)
    assert tokenizer.split("a_b c US") == ["a_b_c", "US"]
    assert Tokenizer.from_dict(json.loads(json.dumps(tokenizer.to_dict()))) == tokenizer
    assert pickle.loads(pickle.dumps(tokenizer)) == tokenizer
    for fault in {"name": "other"}, {"revision": 99}, {"terms": [1]}, {"phrases": ["a"]}:
        with pytest.raises(ValueError, match="unknown tokenizer"):
            Tokenizer.from_dict(tokenizer.to_dict() | fault)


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


def test_own_words_survive_min_count_and_size(read):
    found = read(["a a a b b rare odd"], min_count=2, max_size=2, own_terms={"Rare", "absent"})
    assert found == [["a", "a", "a", "rare"]]


@pytest.mark.parametrize("phrases", [[], ["w0 w1"]])
def test_own_words_leave_half_of_the_places_to_the_commonest(encoded, monkeypatch, phrases):
    monkeypatch.setattr(vocabulary, "WORDS_PER_MERGE", 5)
    text = [f"w{number} " * (200 - number) for number in range(100)]
    own = [f"w{number}" for number in range(50, 100)] + phrases
    assert encoded(text, max_size=4, own_terms=own).words == ["w0", "w1", "w50", "w51"]


def test_known_words_are_all_counted_whatever_the_size(encoded):
    corpus = encoded(["a b b c c c d d d d"], max_size=2, known_words=["a", "b", "c", "e"])
    assert (corpus.words, corpus.counts.tolist()) == (["a", "b", "c", "e", "d"], [1, 2, 3, 0, 4])


@pytest.mark.parametrize("letter", ["a", "é"])
def test_token_past_the_limit_is_refused(read, letter):
    with pytest.raises(InputError, match=f"more than {MAX_TOKEN_BYTES:,} bytes"):
        read([f"a {letter * (MAX_TOKEN_BYTES + 1)} b"])
