"""`teacher=`, with teachers that need no download."""

import json
from importlib.util import find_spec

import numpy as np
import pytest

import lexcontrast as lc
from lexcontrast.contrast.objectives import Graded
from lexcontrast.contrast.teacher import Teacher
from lexcontrast.lexicon.links import Links
from lexcontrast.norms import unit
from lexcontrast.training.teachers import as_teacher

WORDS = [f"w{row}" for row in range(4000)]


@pytest.fixture(scope="module")
def school():
    """Rows 2n and 2n + 1 are synonyms. The corpus sees that through noise, the teacher clearly."""
    random = np.random.default_rng(0)
    meanings = np.repeat(random.normal(size=(len(WORDS) // 2, 48)), 2, axis=0)
    corpus = lc.Model(WORDS, meanings + random.normal(size=meanings.shape))
    return corpus, lc.Model(WORDS, meanings @ random.normal(size=(48, 80)))


def synonymy(vectors):
    return np.vecdot(unit(vectors[::2]), unit(vectors[1::2])).mean()


@pytest.mark.parametrize("form", ["vectors", "file", "function"])
def test_a_teacher_brings_what_the_corpus_missed(school, form, tmp_path):
    corpus, teacher = school
    teacher.save(tmp_path / "teacher.bin")
    forms = {"vectors": teacher, "file": tmp_path / "teacher.bin", "function": teacher.__getitem__}
    lc.specialize(corpus, None, teacher=forms[form]).save(tmp_path / "m")
    model = lc.load(tmp_path / "m")
    assert synonymy(model.vectors) > synonymy(corpus.vectors) + 0.25
    assert np.vecdot(unit(model.vectors), unit(corpus.vectors)).mean() > 0.75
    assert (
        np.vecdot(unit(model.contrast_map.apply(corpus.vectors)), unit(model.vectors)).min() > 0.9
    )
    assert model.settings["teacher"] == json.loads(json.dumps(as_teacher(forms[form]).description))


def test_the_corpus_wins_where_the_teacher_has_another_sense(school):
    corpus, teacher = school
    mistaken = teacher.vectors.copy()
    mistaken[:100] = mistaken[100:200]
    model = lc.specialize(corpus, None, teacher=lc.Model(WORDS, mistaken))
    assert np.vecdot(unit(model.vectors[:100]), unit(model.vectors[100:200])).mean() < 0.15
    assert synonymy(model.vectors[:100]) > 0.4


def test_a_slow_teacher_is_asked_only_about_the_commonest_words(school):
    corpus, teacher = school
    asked = []
    slow = Teacher(lambda words: asked.extend(words) or teacher[words], {}, most_words=1000)
    table, counts = corpus.vectors.copy(), np.arange(len(WORDS))
    Graded().finish(
        table, None, Links.none_among(WORDS), counts=counts, teacher=slow, seed=1, workers=1
    )
    assert sorted(asked) == sorted(WORDS[-1000:])
    assert synonymy(table[-1000:]) > synonymy(table[:-1000]) + 0.2 > 0.6


def test_the_trainer_takes_a_teacher(wikipedia_sample, plain):
    untaught, taught = (
        lc.Trainer(vector_size=32, epochs=2, lexicon=None, teacher=teacher, workers=1).fit(
            wikipedia_sample[:1500]
        )
        for teacher in (None, plain)
    )
    words = untaught.index_to_key[:500]

    def agreement(model):
        ours, theirs = ((unit(m[words]) @ unit(m[words]).T).ravel() for m in (model, plain))
        return np.corrcoef(ours, theirs)[0, 1]

    assert agreement(taught) > agreement(untaught) + 0.1


@pytest.mark.parametrize(
    ("teacher", "message"),
    [
        (3, "teacher must be"),
        (lambda words: np.ones(5), "a row of finite numbers"),
        (lambda words: np.full((len(words), 3), np.nan), "a row of finite numbers"),
        (lc.Model(["other"], [[1.0]]), "no vector for the words"),
    ],
)
def test_a_bad_teacher_is_refused(school, teacher, message):
    with pytest.raises(lc.InputError, match=message):
        lc.specialize(school[0], None, teacher=teacher)


@pytest.mark.parametrize("flaw", ["random", "knows few words"])
def test_a_poor_teacher_does_little_harm(school, flaw):
    corpus, teacher = school
    poor = {
        "random": lc.Model(WORDS, np.random.default_rng(1).normal(size=(len(WORDS), 80))),
        "knows few words": lc.Model(WORDS[:12], teacher.vectors[:12]),
    }
    model = lc.specialize(corpus, None, teacher=poor[flaw])
    assert np.vecdot(unit(model.vectors), unit(corpus.vectors)).mean() > 0.95


def test_a_real_encoder_teaches(plain, require):
    require(find_spec("sentence_transformers"), "needs the 'models' extra")
    words = plain.index_to_key[:1500]
    corpus = lc.Model(words, plain[words])
    try:
        teacher = as_teacher("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    except lc.InputError as error:
        require(False, f"needs the model from Hugging Face: {error}")
    model = lc.specialize(corpus, None, teacher=teacher)
    pairs = [
        pair for pair in lc.Lexicon.wordnet().pairs("synonym") if all(w in corpus for w in pair)
    ][:300]
    before, after = (np.median([m.rank(*pair) for pair in pairs]) for m in (corpus, model))
    assert after < before / 2
