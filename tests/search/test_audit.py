import json

import numpy as np
import pytest

from lexcontrast import InputError, Lexicon, Model
from lexcontrast.search import audit, leaks

ANGLES = {"cheap": 0, "premium": 10, "budget": 25, "low_cost": 100, "hot": 170, "cold": 290}
TABLE = """word,related,relation
Cheap,premium,antonym
hot,cold,antonym
premium,budget,synonym
cheap,low cost,synonym
cheap,thrifty,synonym
"""


@pytest.fixture
def model():
    radians = np.radians(list(ANGLES.values()))
    return Model(list(ANGLES), np.c_[np.cos(radians), np.sin(radians)], tokenizer="unicode")


@pytest.fixture
def table(tmp_path):
    (tmp_path / "terms.csv").write_text(TABLE)
    return tmp_path / "terms.csv"


def test_findings(model, table):
    result = audit(model, table, topn=1)
    assert not result.passed
    assert [(leak.word, leak.related, leak.rank) for leak in result.leaks] == [
        ("cheap", "premium", 1)
    ]
    assert result.leaks[0].similarity == pytest.approx(np.cos(np.radians(10)))
    # `premium` is the nearest of `budget`, though not the other way round.
    assert [(pair.word, pair.related) for pair in result.distant_synonyms] == [
        ("cheap", "low_cost")
    ]
    assert result.missing_words == ["thrifty"]
    assert (result.antonyms_checked, result.synonyms_checked) == (2, 2)


def test_floor_excuses_weak_neighbours(model, table):
    assert len(audit(model, table).leaks) == 2
    assert len(audit(model, table, min_similarity=0.5).leaks) == 1


def test_models_own_lexicon_is_the_default(model):
    with pytest.raises(InputError, match="no lexicon of its own"):
        audit(model)
    model.lexicon = Lexicon(antonyms=[("hot", "cold")])
    assert audit(model, topn=1).passed
    assert not audit(model, topn=5).passed


def test_audit_that_could_not_fail_is_refused(model, table):
    with pytest.raises(InputError, match="nothing can be checked"):
        audit(model, Lexicon(antonyms=[("up", "down")]))
    with pytest.raises(InputError, match="topn"):
        audit(model, table, topn=0)
    with pytest.raises(InputError, match="min_similarity"):
        audit(model, table, min_similarity=float("nan"))


def test_command_exits_non_zero_only_on_a_leak(cli, model, table, tmp_path):
    model.save(tmp_path / "m")
    failed = cli("audit", tmp_path / "m", "--lexicon", table, "--topn", 1)
    assert failed.exit_code == 1
    assert "cheap -> premium (neighbour 1, cosine 0.98)" in failed.stdout
    passed = cli("audit", tmp_path / "m", "--lexicon", table, "--min-similarity", 0.99, "--json")
    assert passed.exit_code == 0
    assert json.loads(passed.stdout)["passed"]
    assert len(json.loads(passed.stdout)["distant_synonyms"]) == 2


def test_every_spelling_of_a_word_is_checked():
    vectors = np.random.default_rng(0).normal(size=(204, 20))
    vectors[1], vectors[3] = -vectors[0], vectors[2] + 0.01
    model = Model(["east", "west", "East", "West", *(f"Item{n}" for n in range(200))], vectors)
    result = audit(model, Lexicon(antonyms=[("east", "west")]))
    assert [(leak.word, leak.related, leak.rank) for leak in result.leaks] == [("East", "West", 1)]
    assert (result.antonyms_checked, result.missing_words) == (1, [])


def test_first_look_at_the_commonest_words_changes_no_leak(monkeypatch):
    words = [f"w{n}" for n in range(400)]
    model = Model(words, np.random.default_rng(0).normal(size=(400, 4)))
    pairs = list(zip(words[:200], words[200:], strict=True))
    lexicon = Lexicon(antonyms=pairs[:100], synonyms=pairs[100:])
    whole = audit(model, lexicon, topn=30)
    assert 0 < len(whole.leaks) < 100
    monkeypatch.setattr(leaks, "_COMMONEST", 100)
    assert audit(model, lexicon, topn=30) == whole
    monkeypatch.setattr(leaks, "_SYNONYMS_RANKED_EXACTLY", 0)
    quick = audit(model, lexicon, topn=30)
    assert quick.leaks == whole.leaks
    assert set() < set(quick.distant_synonyms) < set(whole.distant_synonyms)
