import json

import numpy as np
import pytest

from lexcontrast import InputError, Lexicon, Model, specialize
from lexcontrast.lexicon.links import Kind, Links, Source

# The axes are the topic of price, its polarity, and another topic.
VECTORS = {
    "cheap": [1, 1, 0],
    "budget": [1, 0.9, 0.1],
    "bargain": [1, 0.8, 0],
    "expensive": [1, -1, 0],
    "costly": [1, -0.9, 0.1],
    "pricey": [1, -0.8, 0],
    "weather": [-1, -0.9, 3],
}


@pytest.fixture
def model():
    lexicon = Lexicon(
        synonyms=[("cheap", "budget")], antonyms=[("cheap", "expensive"), ("cheap", "costly")]
    )
    return Model(list(VECTORS), list(VECTORS.values()), tokenizer="unicode", lexicon=lexicon)


def test_listed_antonyms_come_first_then_their_side(model):
    words = [word for word, _ in model.opposites("Cheap")]
    assert words[:2] == model.lexicon.antonyms("cheap")
    assert words[2] == "pricey"
    assert not {"cheap", "budget", "bargain"} & set(words)
    assert len(model.opposites("cheap", topn=1)) == 1


def test_word_outside_the_lexicon_borrows_from_its_neighbours(model):
    assert {word for word, _ in model.opposites("bargain", 3)} == {"expensive", "costly", "pricey"}


def with_links(model, *links):
    lexicon = model.lexicon | Lexicon.of_links(Links.of(links, Source.WORDNET))
    return Model(model.index_to_key, model.vectors, lexicon=lexicon)


def test_a_rare_sense_gives_no_opposite(model):
    assert with_links(model, ("weather", "budget", Kind.ANTONYM, 0.4)).opposites("weather") == []
    assert with_links(model, ("weather", "budget", Kind.ANTONYM, 0.9)).opposites("weather")


def test_a_listed_word_does_not_borrow_from_mere_neighbours(model):
    assert with_links(model, ("bargain", "weather", Kind.SYNONYM, 1.0)).opposites("bargain") == []


def test_a_sibling_is_never_given(model):
    answers = with_links(model, ("cheap", "pricey", Kind.SIBLING, 1.0)).opposites("cheap")
    assert {word for word, _ in answers} == {"expensive", "costly"}


def test_an_unsure_antonym_must_be_related_in_the_corpus():
    random = np.random.default_rng(0)
    vectors = random.normal(size=(400, 300))
    vectors[1] = vectors[0] + 0.5 * vectors[1]
    words = ["trust", "distrust", "bank", *(f"w{n}" for n in range(397))]
    links = [(word, "distrust", Kind.ANTONYM, 0.6) for word in ("trust", "bank")]
    model = specialize(Model(words, vectors), Lexicon.of_links(Links.of(links, Source.WORDNET)))
    assert model.opposites("trust") == [("distrust", 1.0)]
    assert model.opposites("bank") == []


def test_model_without_a_lexicon_says_how_to_add_one(model):
    with pytest.raises(InputError, match="specialize"):
        Model(model.index_to_key, model.vectors).opposites("cheap")


def test_command_reads_the_saved_lexicon(model, cli, tmp_path):
    model.save(tmp_path / "m")
    printed = json.loads(cli("opposites", tmp_path / "m", "cheap", "--json").stdout)
    assert [(item["word"], item["score"]) for item in printed] == model.opposites("cheap")
