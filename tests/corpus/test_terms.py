import pytest

import lexcontrast as lc
from lexcontrast.words.tokenizer import Tokenizer


def test_names_with_signs_need_no_lexicon(read):
    text = "C/C++, (C#) F#. A+ Notepad++ C++11 a+b 18+ #tag vitamin C"
    words = "c c++ c# f# a+ notepad++ c++ 11 a b 18 tag vitamin c"
    assert read([text]) == [words.split()]


@pytest.mark.parametrize(
    ("terms", "text", "tokens"),
    [
        ([".NET"], "(.Net), asp.net .network net", ".net asp net network net"),
        (["A-", "Na+"], "A-, a-b a NA+ na", "a- a-b a na+ na"),
        (["AT&T", "node.js"], "AT&T's at t Node.js.", "at&t s at t node.js"),
        (["U.S. Army"], "the U.S. Army, the U.S.", "the u.s._army the u.s."),
        (["€", "👍"], "5€ 👍👍 $", "5 € 👍 👍"),
        (["US", "IT", "America"], "US, us Us USA IT'S it IT", "US us us usa it's it IT"),
        (["TV", "television"], "TV tv", "tv tv"),
        (["ON", "OFF", "US"], "ON on US", "on on US"),
        (["ON", "Ontario"], "ON on", "ON on"),
        (["Cheap,", "Yahoo!"], "cheap, Yahoo!", "cheap yahoo"),
        (["low_cost", "R & D"], "Low cost low_cost R&D", "low_cost low_cost r_d"),
    ],
)
def test_own_terms_stay_whole(encoded, terms, text, tokens):
    corpus = encoded([text], own_terms=terms)
    assert corpus.lines == [tokens.split()] == [corpus.tokenizer.split(text)]
    assert corpus.tokenizer.token(terms[0]) in corpus.words


@pytest.mark.parametrize("revision", [1, 2])
def test_a_query_is_never_another_word(revision):
    token = Tokenizer(revision=revision).token
    for query in "c++", "c#", "a+", "a-", ".net", "#tag", "100%", "$5", "na+", "@home":
        assert token(query) == token(f"({query.upper()}),") == query
    for query in "Cheap,", "(cheap)", " “CHEAP!” ", "cheap…", "Cheap\u2122", "¿cheap?":
        assert token(query) == "cheap"
    assert (token(" Low  cost "), token("St. Louis"), token("...")) == ("low_cost", "st_louis", "")


def test_own_terms_in_text_that_came_split(read):
    line = "a a New York new york ThinkPad C++ odd"
    rules = {"min_count": 2, "own_terms": ["New York", "ThinkPad", "c++"]}
    kept = ["a", "a", "New_York", "new_york", "ThinkPad", "C++"]
    assert read([line], "whitespace", **rules) == read([line.split()], **rules) == [kept]
    assert read([["a", "a", "New York"]], **rules) == [["a", "a", "New York"]]


def test_a_saved_model_keeps_its_terms(tmp_path):
    own = lc.Lexicon(synonyms=[("US", "America"), (".NET", "dotnet")])
    text = ["the US told us about America and its .NET or dotnet on the net in C"] * 20
    trainer = lc.Trainer(vector_size=8, epochs=1, workers=1, lexicon=own)
    trainer.fit(text).save(tmp_path / "model")
    model = lc.load(tmp_path / "model")
    found = [model.index_to_key[model.get_index(word)] for word in ("US,", "Us", ".NET", "Net")]
    assert found == ["US", "us", ".net", "net"]
    assert model.report.coverage.pairs_used == 2
    assert "C++" not in model
