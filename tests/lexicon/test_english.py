import random
from collections import Counter

import numpy as np
import pytest

from lexcontrast.lexicon import english
from lexcontrast.words.tokenizer import tokenize

GERMAN = "die Hand war warm und der Wind also fast still, man sah nicht den hellen Winter"
FRENCH = "la grande table est pour son fils, mais les pages sont dans une autre maison blanche"


def counted(tokens):
    counts = Counter(tokens)
    return list(counts), np.array(list(counts.values()))


def test_prose_is_english_in_any_order(wikipedia_sample):
    words, counts = counted(tokenize(" ".join(wikipedia_sample[:1500])))
    assert english.looks_english(words, counts)
    junk = ["".join(letters) for letters in np.random.default_rng(0).choice([*"qxzj"], (9999, 9))]
    assert english.looks_english(junk + sorted(words), None)


def test_a_catalogue_of_brands_and_part_numbers_is_english():
    rng = random.Random(0)
    brands, things = (
        ["ryobi", "makita", "dewalt", "ikea"],
        ["drill", "lamp", "shoes", "wireless", "black"],
    )
    titles = [[*rng.sample(brands, 2), f"x{n}", "64gb", rng.choice(things)] for n in range(500)]
    assert english.looks_english(*counted(token for title in titles for token in title))


@pytest.mark.parametrize("text", [GERMAN, FRENCH, "n1 n2 n3 n2 17 4", "the " + "n1 " * 50, ""])
def test_other_text_is_not(text):
    assert not english.looks_english(*counted(tokenize(text)))


@pytest.mark.parametrize("path", ["fra/wn-data-fra.tab", "wikt/wn-wikt-deu.tab"])
def test_other_languages_word_lists_are_not(shared_data, path):
    lines = (shared_data / "eval/omw" / path).read_text("utf-8").splitlines()
    assert not english.looks_english(sorted({line.split("\t")[-1] for line in lines}), None)


def test_negated_stems():
    stems = {"unshippable": "shippable", "non-toxic": "toxic", "illegal": "legal"}
    stems |= {"useless": "useful", "anti-war": "pro-war", "sugar-free": "sugary"}
    assert {word: english.negated_stems(word)[0] for word in stems} == stems
    assert not any(map(english.negated_stems, ["immigration", "discover", "until", "carefree"]))
    assert "virus" not in english.negated_stems("antivirus")
    assert "penny" in english.negated_stems("penniless", is_coined=True)


def test_regular_forms():
    assert english.regular_forms("carry", "v") == ["carries", "carried", "carrying"]
    assert english.regular_forms("hop", "v", {"hopped", "hopping"}) == ["hops"]
    assert english.plain_forms("women's") == {"women's", "women", "woman"}
