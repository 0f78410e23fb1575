"""Which rules are learned from a model, and which never are."""

import numpy as np
import pytest

from lexcontrast import InputError, Lexicon, Model
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.search import expansions, find_rules


def listed(*pairs, kind=Kind.SYNONYM, source=Source.GROWN, strength=1.0):
    """Pairs that are not the user's own, and so need the vectors to agree."""
    return Lexicon.of_links(Links.of([(*pair, kind, strength) for pair in pairs], source))


def test_nearness_alone_makes_no_rule(shop):
    model = shop("red blue", "knee hip", "zorbex quandor", "32gb 64gb", "june july", "the hillock")
    assert find_rules(model) == []


@pytest.mark.parametrize(
    ("word", "other", "reason"),
    [
        ("colour", "color", "spelling"),
        ("zorbyx", "zorbix", "spelling"),
        ("gallon", "gal", "abbreviation"),
        ("bracket", "brkt", "abbreviation"),
        ("zbq", "zinc_bolt_quarry", "abbreviation"),
        ("geese", "goose", "inflection"),
        ("sofa", "couch", "synonym"),
    ],
)
def test_evidence_counts_only_if_the_vectors_agree(shop, word, other, reason):
    rules = find_rules(shop(f"{word} {other}", "lamp"), listed(("sofa", "couch")))
    found = {("_".join(rule.term), "_".join(rule.alternative), rule.reason) for rule in rules}
    assert found == {(word, other, reason), (other, word, reason)}
    assert find_rules(shop(word, other, "lamp")) == []


def test_vectors_that_a_lexicon_moved_do_not_confirm_it(shop):
    model = shop("zib zub", "lamp", "desk", lexicon=listed(("zib", "zub")))
    assert expansions(model) == {}
    apart = shop("zib", "zub", "lamp", "desk").vectors
    for corpus_vectors, expected in [(apart, []), (model.vectors, ["zib", "zub"])]:
        model.state = {"both_tables": np.tile(corpus_vectors, 2).astype(np.float16)}
        assert sorted(expansions(model)) == expected


def test_vector_file_with_its_antonyms_apart_does_not_confirm_a_lexicon(shop):
    def pairs(first, second):
        return [(f"{first}{letter}", f"{second}{letter}") for letter in "abcdefghijklmnopqrtu"]

    synonyms, antonyms = pairs("zib", "quor"), pairs("zob", "vex")
    lexicon = listed(*synonyms) | listed(*antonyms, kind=Kind.ANTONYM)
    assert len(expansions(shop(*map(" ".join, synonyms + antonyms)), lexicon)) == 40
    apart = [word for pair in antonyms for word in pair]
    assert expansions(shop(*map(" ".join, synonyms), *apart), lexicon) == {}


def test_weak_synonym_needs_a_weight(shop):
    model, lexicon = shop("zib zub", "lamp"), listed(("zib", "zub"), strength=0.6)
    assert expansions(model, lexicon) == {}
    assert [rule.weight for rule in find_rules(model, lexicon)] == [0.2, 0.2]


def test_compounds(shop):
    model = shop(
        "teapot tea pot", "carpet", "car", "pet", "non-slip:90 nonslip", "re-sign", "resign",
        "6-pack", "semi-gloss", "kuala_lumpur", "1-2 12", "rainbow:6 rain:900 bow:900",
    )  # fmt: skip
    assert expansions(model) == {
        "tea_pot": ["teapot"],
        "nonslip": ["non_slip"],
        "non_slip": ["nonslip"],
        "6pack": ["6_pack"],
        "semigloss": ["semi_gloss"],
    }


def test_plural_gets_the_rules_of_its_singular(shop):
    own = Lexicon(synonyms=[("sofa", "couch")])
    assert expansions(shop("sofa sofas", "couch"), own)["sofas"] == ["couch"]


def test_own_synonyms_are_always_written(shop):
    pairs = [("4K", "2160p"), ("PS5", "Playstation 5"), ("frig", "refrigerator"), ("hot", "cold")]
    own = Lexicon(synonyms=pairs)
    for model, lexicon in [(shop("hot", "cold"), own), (shop("hot", lexicon=own), None)]:
        rules = expansions(model, lexicon, min_similarity=0.99)
        assert len(rules) == 8
        assert rules["playstation_5"] == ["ps5"]
        assert rules["frig"] == ["refrigerator"]


def test_term_that_the_engine_would_cut_starts_no_rule(shop, caplog):
    own = Lexicon(synonyms=[("C++", "cpp"), ("&", "ampersand")])
    assert expansions(shop("c"), own) == {"cpp": ["c"]}
    assert "'C++'" in caplog.text
    assert expansions(shop("c"), own, tokenizer="whitespace")["c++"] == ["cpp"]


@pytest.mark.parametrize(
    "pair",
    [
        ("cheaper", "expensive"),
        ("better", "bad"),
        ("womens", "mens"),
        ("woman", "man"),
        ("unsanded", "sanded"),
    ],
)
def test_english_opposites_never_expand(shop, pair):
    model = shop(" ".join(pair), "lamp")
    assert expansions(model, listed(pair)) == {}
    model.language = "de"
    assert len(expansions(model, listed(pair))) == 2


@pytest.mark.parametrize("pair", [("zibs", "zobs"), ("zib", "zub"), ("zib", "zobup")])
def test_users_antonyms_reach_forms_synonyms_and_spellings(shop, pair):
    own = Lexicon(antonyms=[("zib", "zob"), ("Zib", "zob-up")], synonyms=[("zob", "zub")])
    model = shop(" ".join(pair), "lamp")
    assert pair[1] in expansions(model, listed(pair))[pair[0]]
    assert pair[0] not in expansions(model, listed(pair) | own)


def test_antonym_does_not_leak_through_a_hyphen(shop):
    model = shop("sugar_free sugar-free sugarfree sweetened", "lamp")
    proposed = listed(("sugarfree", "sweetened"))
    rules = expansions(model, proposed | Lexicon(antonyms=[("sugar free", "sweetened")]))
    assert rules == {"sugarfree": ["sugar_free"], "sugar_free": ["sugarfree"]}


def test_siblings_never_expand(shop):
    model = shop("zorbyx zorbix", "lamp")
    assert expansions(model, listed(("zorbyx", "zorbix"), kind=Kind.SIBLING)) == {}


def test_opposites_never_share_a_line(shop):
    own = Lexicon(synonyms=[("zorbyx", "cheap")], antonyms=[("cheap", "zorbix")])
    assert expansions(shop("zorbyx zorbix", "cheap"), own)["zorbyx"] == ["cheap"]


def test_another_language_gets_no_english(shop):
    groups = "colour color", "sofa sofas", "zib them"
    lexicon = listed(("zib", "them")) | Lexicon(synonyms=[("sofa", "couch")])
    assert {"sofas", "zib"} & set(expansions(shop(*groups), lexicon)) == {"sofas"}
    assert {"sofas", "zib"} & set(expansions(shop(*groups, language="de"), lexicon)) == {"zib"}
    assert expansions(shop("gallon gal", "lamp", language="de")) == {}


def test_cased_vectors_with_no_counts(shop):
    model = shop("Colour COLOR color", "lamp")
    assert expansions(Model(model.index_to_key, model.vectors), language="en") == {
        "colour": ["color"],
        "color": ["colour"],
    }


def test_released_options_narrow_the_rules(shop):
    model = shop("lamp:90", "colour color")
    assert len(expansions(model, None, topn=10, min_similarity=0.8)) == 2
    assert expansions(model, min_similarity=0.9999) == expansions(model, restrict_vocab=2) == {}
    with pytest.raises(InputError, match="topn"):
        expansions(model, topn=0)


@pytest.mark.parametrize("words", [["--"], ["one"], [1, 2, 3]])
def test_model_with_nothing_to_learn_from(words):
    model = Model(words, np.ones((len(words), 2)))
    assert expansions(model, queries=["lamp shade", "2x4"]) == {}
