import sqlite3
from contextlib import closing

import numpy as np
import pytest

from lexcontrast import InputError, Lexicon, Model
from lexcontrast.antonyms import train_classifier
from lexcontrast.growing import candidates, grow, verdicts
from lexcontrast.lexicon.links import Source

ANGLES = {"red": 0, "sofa": 90, "blue": 5, "couch": 93, "seat": 99, "crimson": 2, "sofas": 91}
VERDICTS = {
    frozenset({"sofa", "couch"}): "synonym",
    frozenset({"sofa", "seat"}): ("kin", 0.4),
    frozenset({"red", "blue"}): "incompatible",
    frozenset({"red", "crimson"}): ("synonym", np.float32(0.7)),
}


def on_a_circle(angles=ANGLES, **options):
    radians = np.radians(list(angles.values()))
    return Model(list(angles), np.c_[np.cos(radians), np.sin(radians)], **options)


class Recorder:
    def __init__(self, most_calls=None):
        self.asked, self.calls_left = [], most_calls

    def __call__(self, pairs):
        if self.calls_left == 0:
            raise KeyboardInterrupt
        self.calls_left = self.calls_left and self.calls_left - 1
        self.asked += pairs
        return [VERDICTS.get(frozenset(pair)) for pair in pairs]


def rows_of(lexicon):
    links = lexicon.links
    columns = links.ends.tolist(), links.kinds, links.strengths, links.sources
    return {
        (frozenset(links.words[end] for end in ends), *rest)
        for ends, *rest in zip(*columns, strict=True)
    }


def test_verdicts_become_grown_links_that_a_table_keeps(tmp_path):
    grown = grow(on_a_circle(), judge=Recorder(), neighbours=3)
    assert grown.synonyms("sofa") == ["couch"]
    assert (grown.siblings("red"), grown.antonyms("red")) == (["blue"], [])
    assert sorted(grown.links.strengths) == pytest.approx([0.4, 0.7, 1, 1])
    assert set(grown.links.sources) == {Source.GROWN}
    grown.write(tmp_path / "pairs.csv")
    assert rows_of(Lexicon.read(tmp_path / "pairs.csv")) == rows_of(grown)


def test_no_pair_is_asked_twice_or_in_vain():
    judge = Recorder()
    lexicon = Lexicon(antonyms=[("red", "blue")])
    grow(
        on_a_circle(ANGLES | {"Red": 1, "sofa's": 92}, lexicon=lexicon, language="en"), judge=judge
    )
    asked = [frozenset(pair) for pair in judge.asked]
    assert len(asked) == len(set(asked))
    assert {"sofa", "couch"} in asked
    for pair in {"red", "blue"}, {"red", "Red"}, {"sofa", "sofas"}, {"sofa", "sofa's"}:
        assert pair not in asked


def test_another_judges_pairs_are_asked_again():
    first = grow(on_a_circle(), judge=Recorder())
    second = grow(on_a_circle(lexicon=first), judge=lambda pairs: ["sibling"] * len(pairs))
    assert "couch" in (first | second).siblings("sofa")


def test_the_english_judge_refuses_another_language():
    with pytest.raises(InputError, match="reads only English"):
        grow(on_a_circle(language="de"))


def test_a_budget_takes_the_commonest_words_each_with_its_commoner_neighbours(monkeypatch):
    monkeypatch.setattr(candidates, "_COMMON_WORDS", 1)
    monkeypatch.setattr(candidates, "_WORDS_PER_STEP", 1)
    judge = Recorder()
    model = on_a_circle(counts=[9, 8, 7, 5, 6, 2, 1], language="de")
    grow(model, judge=judge, budget=5, neighbours=1)
    assert judge.asked == [("sofa", "red"), ("blue", "red"), ("seat", "sofa"), ("couch", "sofa")]


def test_listed_words_meet_their_rarer_neighbours_too(monkeypatch):
    monkeypatch.setattr(candidates, "_COMMON_WORDS", 1)
    monkeypatch.setattr(candidates, "_WORDS_PER_STEP", 1)
    judge = Recorder()
    with pytest.warns(UserWarning, match="lacks 1 of the words"):
        grow(on_a_circle(), ["Blue", "mauve"], judge=judge, neighbours=1)
    assert judge.asked == [("blue", "red"), ("crimson", "blue")]


def test_an_interrupted_run_resumes_to_the_same_lexicon(tmp_path, monkeypatch):
    monkeypatch.setattr(verdicts, "_PAIRS_PER_STEP", 2)
    whole, first, second = Recorder(), Recorder(most_calls=2), Recorder()
    expected = grow(on_a_circle(), judge=whole)
    with pytest.raises(KeyboardInterrupt):
        grow(on_a_circle(), judge=first, checkpoint=tmp_path / "v")
    resumed = grow(on_a_circle(), judge=second, checkpoint=tmp_path / "v")
    assert (len(first.asked), first.asked + second.asked) == (4, whole.asked)
    assert rows_of(resumed) == rows_of(expected)
    other = grow(on_a_circle(), judge=lambda pairs: [None] * len(pairs), checkpoint=tmp_path / "v")
    assert not len(other.links)


def test_another_file_is_never_taken_for_a_checkpoint(tmp_path):
    on_a_circle().save(tmp_path / "m")
    (tmp_path / "notes").write_text("My notes.")
    with closing(sqlite3.connect(tmp_path / "shop")) as database:
        database.execute("CREATE TABLE orders (item)")
    for path in list(tmp_path.iterdir()):
        before = path.read_bytes()
        with pytest.raises(InputError, match=r"also an input|verdicts"):
            grow(tmp_path / "m", judge=Recorder(), checkpoint=path)
        assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"budget": 0}, "budget must be"),
        ({"neighbours": 1.5}, "neighbours must be"),
        ({"words": ["mauve"]}, "none of the 1 words"),
        ({"judge": 7}, "judge must be"),
        ({"judge": lambda pairs: ["kin"]}, "one verdict for each pair"),
        ({"judge": lambda pairs: ["cousin"] * len(pairs)}, "gave 'cousin'"),
        ({"judge": lambda pairs: [("kin", np.nan)] * len(pairs)}, "from 0 to 1"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(InputError, match=message):
        grow(on_a_circle(), **({"judge": Recorder()} | options))


def test_the_classifier_finds_antonyms_that_it_was_not_given():
    rng = np.random.default_rng(0)
    words = [f"{kind}{n}" for n in range(60) for kind in ("up", "down", "side", "edge")]
    topics = rng.normal(size=(60, 40)).repeat(4, axis=0)
    text, chains = (
        Model(words, vectors + 0.2 * rng.normal(size=topics.shape))
        for vectors in (topics, topics * np.tile([[1], [-1], [0], [0]], (60, 1)))
    )
    listed = Lexicon(antonyms=[(f"up{n}", f"down{n}") for n in range(50)])
    classifier = train_classifier(text, listed, chains=chains, neighbours=3)
    grown = grow(text, ["up55", "down57"], judge=classifier, neighbours=3)
    assert sorted(map(sorted, grown.pairs("antonym"))) == [["down55", "up55"], ["down57", "up57"]]
