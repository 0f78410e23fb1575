import pickle

import numpy as np
import pytest

from lexcontrast import InputError, Lexicon
from lexcontrast.lexicon.links import Kind, Links, Source


def test_pairs_are_normalised_symmetric_and_distinct():
    lexicon = Lexicon(
        synonyms=[(" Cheap ", "Low cost"), ("low cost", "cheap"), ("same", "same")],
        antonyms=[("cheap", "premium")],
    )
    assert len(lexicon) == 2
    assert lexicon.synonyms("CHEAP") == ["low_cost"]
    assert lexicon.antonyms("premium") == ["cheap"]
    assert lexicon.synonyms("unknown") == []
    assert repr(lexicon) == "<lexcontrast.Lexicon: 1 synonym and 1 antonym pairs>"


@pytest.mark.parametrize("pairs", [["ab"], [("a",)], [("a", None)], [("a", " ")], ("hot", "cold")])
def test_bad_pairs(pairs):
    with pytest.raises(InputError, match="two words"):
        Lexicon(synonyms=pairs)


def test_contradiction():
    with pytest.raises(InputError, match="'a' and 'b' are given as both"):
        Lexicon(synonyms=[("a", "b")], antonyms=[("B", "a")])


def test_right_side_wins():
    own = Lexicon(synonyms=[("cold", "hot")])
    assert (Lexicon.wordnet() | own).relation("hot", "cold") == "synonym"
    assert (own | Lexicon.wordnet()).relation("hot", "cold") == "antonym"


def test_without_removes_words_and_their_forms():
    lexicon = Lexicon.wordnet()
    assert "expensive" in lexicon.antonyms("cheap")
    assert "better" in lexicon.words
    smaller = lexicon.without(["Cheap", "good"])
    assert not {"cheap", "cheaper", "good"} & set(smaller.links.trimmed().words)
    assert "inexpensive" in smaller.antonyms("expensive")


def test_without_pairs():
    lexicon = Lexicon.wordnet().without_pairs([("cold", "hot"), ("no", "such")])
    assert lexicon.relation("hot", "cold") is None
    assert len(lexicon) == len(Lexicon.wordnet()) - 1


def test_usual_senses_come_first():
    lexicon = Lexicon.wordnet()
    assert [lexicon.antonyms(word)[0] for word in ("hot", "good")] == ["cold", "bad"]
    assert {"women"} <= set(lexicon.inflections("woman"))
    assert "hoped" not in lexicon.inflections("hop")


def test_round_trips():
    lexicon = Lexicon(synonyms=[("é", "b")], antonyms=[("b", "c")])
    for copy in (pickle.loads(pickle.dumps(lexicon)), Lexicon.from_arrays(lexicon.to_arrays())):
        assert (copy.synonyms("b"), copy.antonyms("b")) == (["é"], ["c"])


def test_grown_pairs_rank_under_the_others_in_either_order():
    rows = [("Hot", "cold", Kind.SYNONYM, 0.9), ("monday", "friday", Kind.SIBLING, 0.3)]
    grown = Lexicon.of_links(Links.of(rows, Source.GROWN))
    for other in (Lexicon.wordnet(), Lexicon(antonyms=[("hot", "cold")])):
        for both in (grown | other, other | grown):
            assert both.relation("hot", "cold") == "antonym"
            assert (both.siblings("monday"), both.antonyms("monday")) == (["friday"], [])
    assert not (grown | other).without("Monday").siblings("friday")


def test_the_english_default_has_one_link_a_pair_and_keeps_wordnets():
    default, wordnet = Lexicon.for_language("eng").links, Lexicon.wordnet().links
    assert len(default.distinct()) == len(default)
    assert np.count_nonzero(default.sources == Source.WORDNET) == len(wordnet)


def test_a_wordnets_language_outlasts_every_operation():
    own = Lexicon([("a", "b")])
    changed = (own | Lexicon.wordnet() | own).without("hot").without_pairs([("up", "down")])
    assert (own.language, Lexicon.from_arrays(changed.to_arrays()).language) == (None, "en")
