import numpy as np
import pytest

from lexcontrast import Lexicon
from lexcontrast.lexicon import matching
from lexcontrast.lexicon.links import Kind
from lexcontrast.words.tokenizer import Tokenizer


def linked(lexicon, text, kind, tokenizer="whitespace", **options):
    links, _ = matching.match(lexicon, text.split(), tokenizer, **options)
    ends = links.ends[links.kinds == kind].tolist()
    return {"|".join(sorted(links.words[row] for row in pair)) for pair in ends}


@pytest.mark.parametrize("lexicon", [Lexicon(antonyms=[("East", "West")]), Lexicon.wordnet()])
def test_antonyms_are_opposed_in_every_spelling(lexicon):
    found = linked(lexicon, "East West east west EAST", Kind.ANTONYM)
    assert found == {"East|West", "East|west", "West|east", "east|west", "EAST|West", "EAST|west"}
    assert matching.match(lexicon, ["East", "West", "east", "west"], None)[1].pairs_used == 1


def test_synonyms_keep_to_one_style_and_spare_names():
    found = linked(Lexicon.wordnet(), "Bush big large bush shrub Big Large Shrub", Kind.SYNONYM)
    assert found == {"big|large", "Big|Large", "bush|shrub"}


def test_an_acronym_is_not_the_word_that_it_looks_like():
    lexicon = Lexicon.wordnet() | Lexicon([("WHO", "agency"), ("SAD", "depression")])
    words = "who WHO agency sad SAD depression glad"
    assert linked(lexicon, words, Kind.SYNONYM) == {"WHO|agency", "SAD|depression"}
    assert linked(lexicon, words, Kind.ANTONYM) == {"glad|sad"}


def test_an_acronym_that_the_corpus_lacks_is_missing():
    lexicon, tokenizer = Lexicon([("US", "america")]), Tokenizer(terms=frozenset({"US"}))
    assert linked(lexicon, "us US america", Kind.SYNONYM, tokenizer) == {"US|america"}
    assert not linked(lexicon, "us america", Kind.SYNONYM, tokenizer)


def test_a_table_in_capitals_holds_ordinary_words():
    lexicon = Lexicon(antonyms=[("HOT", "COLD"), ("CHEAP", "DEAR")])
    assert "cold|hot" in linked(lexicon, "hot cold HOT COLD", Kind.ANTONYM)


def test_two_spellings_that_the_user_lists_stay_two_terms():
    lexicon = Lexicon([("Apple", "Macintosh"), ("apple", "fruit")])
    found = linked(lexicon, "apple Apple fruit Macintosh", Kind.SYNONYM)
    assert found == {"Apple|Macintosh", "apple|fruit"}


def test_terms_reach_the_tokens_that_the_corpus_made_of_them():
    lexicon = Lexicon([("C++", "cpp"), ("New York", "NYC"), ("ThinkPad", "laptop"), ("C#", "cs")])
    words = "c c++ cpp new_york nyc thinkpad laptop cs"
    found = linked(lexicon, words, Kind.SYNONYM, Tokenizer())
    assert found == {"c++|cpp", "new_york|nyc", "laptop|thinkpad"}
    assert matching.match(lexicon, words.split(), Tokenizer())[1].missing_words == ["c#"]


def test_own_pairs_bring_their_own_words_forms_and_no_more():
    lexicon, words = Lexicon([("gizmo", "mouse")]), "the gizmo gizmos mouse mice walk walked"
    assert linked(lexicon, words, Kind.INFLECTION) == {"gizmo|gizmos", "mice|mouse"}
    assert matching.match(lexicon, words.split(), None)[0].language is None
    assert not linked(lexicon, "gizmo gizmos mouse nicht oder aber", Kind.INFLECTION)


def test_wordnets_phrases_are_linked_where_the_vocabulary_has_them():
    words = "new_york new_york_city ice_cream ice_creams icecream"
    found = linked(Lexicon.wordnet(), words, Kind.SYNONYM)
    assert found == {"new_york|new_york_city", "ice_cream|icecream"}
    assert linked(Lexicon.wordnet(), words, Kind.INFLECTION) == {"ice_cream|ice_creams"}


def test_a_matched_lexicon_matches_the_same_again():
    words = ["north", "south", "North", "South", "US", "us", "america"]
    lexicon = Lexicon.wordnet() | Lexicon([("US", "america")])
    once, _ = matching.match(lexicon, words, None)
    twice, _ = matching.match(Lexicon.of_links(once), words, None)
    np.testing.assert_equal(twice.pair_keys(), once.pair_keys())
