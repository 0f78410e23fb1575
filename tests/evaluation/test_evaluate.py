import json
import math

import numpy as np
import pytest

import lexcontrast as lc
from lexcontrast.evaluation import TASKS, compare, standard_sets
from lexcontrast.subwords import Subwords

ANGLES = {"hot": 0, "warm": 10, "cold": 170, "big": 90, "large": 150, "small": 95}
LABELLED = """hot,warm,synonym
hot,cold,antonym
big,large,synonym
big,small,antonym
hot,unheard,antonym
"""


@pytest.fixture
def labelled(tmp_path):
    (tmp_path / "mine.csv").write_text(LABELLED)
    return tmp_path / "mine.csv"


@pytest.fixture
def lexicon():
    return lc.Lexicon(synonyms=[("warm", "hot")], antonyms=[("cold", "hot")])


def test_memory_is_scored_apart_from_generalisation(on_a_circle, labelled, lexicon):
    scores = lc.evaluate(on_a_circle(ANGLES, lexicon=lexicon), pairs=labelled)
    found = {
        part: (score.value, score.covered, score.total)
        for part in ("", ".listed", ".unlisted")
        for score in [scores[f"mine.csv.auc{part}"]]
    }
    assert found == {"": (0.5, 4, 5), ".listed": (1, 2, 2), ".unlisted": (0, 2, 3)}
    assert scores["mine.csv.ap"].value == pytest.approx((1 + 2 / 4) / 2)


def test_a_model_with_no_lexicon_is_split_only_beside_one_that_has(on_a_circle, labelled, lexicon):
    plain, informed = on_a_circle(ANGLES), on_a_circle(ANGLES, lexicon=lexicon)
    assert "mine.csv.auc.listed" not in lc.evaluate(plain, pairs=labelled)
    both = compare({"plain": plain, "informed": informed}, pairs=labelled)
    assert both["plain"]["mine.csv.auc.listed"].total == 2


def test_the_leak_rate_equals_a_search_for_each_words_neighbours(tmp_path, monkeypatch):
    monkeypatch.setattr("lexcontrast.evaluation.leaks._FIRST_WORDS", 32)
    rng = np.random.default_rng(0)
    model = lc.Model([f"w{row}" for row in range(150)], rng.normal(size=(150, 8)))
    pairs = [(f"w{a}", f"w{b}") for a, b in rng.integers(160, size=(300, 2)) if a != b]
    (tmp_path / "p").write_text("".join(f"{a},{b},antonym\n" for a, b in pairs))
    antonyms = {}
    for word, antonym in pairs + [pair[::-1] for pair in pairs]:
        if word in model and antonym in model:
            antonyms.setdefault(word, set()).add(antonym)
    leaks = [bool(antonyms[word] & dict(model.most_similar(word)).keys()) for word in antonyms]
    score = lc.evaluate(model, pairs=tmp_path / "p")["p.leak"]
    assert 0.1 < score.value == np.mean(leaks) < 0.9
    assert (score.covered, score.total) == (len(leaks), len({w for pair in pairs for w in pair}))


def test_gre_takes_the_lowest_cosine_and_needs_every_choice(public_data, on_a_circle):
    right, wrong, partial = standard_sets.gre("test")[:3]
    angles = dict.fromkeys([*right.choices, *wrong.choices, *partial.choices[1:]], 30)
    angles |= {right.target: 0, right.answer: 120, wrong.target: 0, wrong.answer: 5}
    scores = lc.evaluate(
        on_a_circle(angles | {partial.target: 0}),
        tasks="gre",
        lexicon=lc.Lexicon(antonyms=[(right.answer, right.target)]),
    )
    assert (scores["gre"].value, scores["gre"].covered, scores["gre"].total) == (0.5, 2, 790)
    assert (scores["gre.listed"].value, scores["gre.unlisted"].value) == (1, 0)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("split", ["test", "dev"])
def test_a_model_of_another_language_covers_nothing(public_data, on_a_circle, split):
    scores = lc.evaluate(on_a_circle({"heiß": 0, "kalt": 90}), split=split)
    assert {name.split(".")[0] for name in scores} == set(TASKS) - {"simlex" * (split == "dev")}
    assert all(math.isnan(score.value) and score.coverage == 0 for score in scores.values())


def test_own_pairs_keep_case_where_the_model_does(on_a_circle, tmp_path):
    (tmp_path / "p").write_text("Polish,Warsaw,9\npolish,Warsaw,1\nPolish,WAX,2\n")
    model = on_a_circle({"polish": 90, "Polish": 0, "Warsaw": 5, "wax": 80})
    score = lc.evaluate(model, pairs=tmp_path / "p")["p"]
    assert (score.value, score.covered) == (pytest.approx(1), 3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tasks": ["simlx"]}, "Choose from men, simlex"),
        ({"tasks": "simlex", "split": "dev"}, "no development part"),
        ({"split": "train"}, "split must be"),
        ({"resamples": 10**9}, "resamples must be"),
        ({"analogy_words": 0}, "analogy_words must be"),
    ],
)
def test_bad_options_are_refused(on_a_circle, options, message):
    with pytest.raises(lc.InputError, match=message):
        lc.evaluate(on_a_circle(ANGLES), **options)


def test_the_command_puts_files_of_any_format_side_by_side(cli, on_a_circle, labelled, tmp_path):
    model = on_a_circle(ANGLES)
    paths = [tmp_path / name for name in ("own.safetensors", "w2v.bin", "glove.txt")]
    model.save(paths[0])
    model.save_word2vec_format(paths[1], binary=True)
    model.save_word2vec_format(paths[2], write_header=False)
    table = cli("evaluate", *paths, "--pairs", labelled, "--resamples", 0).stdout.splitlines()
    assert all(path.name in table[0] for path in paths)
    assert table[2].count("0.500 4/5") == 3
    results = json.loads(cli("evaluate", *paths, "--pairs", labelled, "--json").stdout)
    assert [scores["mine.csv.auc"]["coverage"] for scores in results.values()] == [0.8] * 3


def test_the_command_names_a_missing_data_file_and_lists_every_task(cli, on_a_circle, tmp_path):
    on_a_circle(ANGLES).save(tmp_path / "m")
    result = cli("evaluate", tmp_path / "m", "--task", "simlex")
    assert result.exit_code == 1
    assert "SimLex-999.txt is missing" in result.stderr
    usage = cli("evaluate", "--help", terminal_width=300).stdout
    assert all(task in usage for task in TASKS)


def test_the_sibling_leak_is_the_share_of_words_with_a_sibling_nearby(
    public_data, on_a_circle, monkeypatch
):
    siblings = [("swan", "eagle"), ("swan", "duck"), ("oak", "elm"), ("axe", "saw")]
    monkeypatch.setattr(standard_sets, "bless_siblings", lambda: siblings)
    angles = {"swan": 0, "eagle": 1, "duck": 170, "oak": 90, "elm": 270}
    crowd = {f"w{degrees}": degrees for degrees in range(20, 160, 10)}
    score = lc.evaluate(on_a_circle(angles | crowd), tasks="leak")["leak.bless"]
    assert (score.value, score.covered, score.total) == (0.5, 2, 3)


def test_bless_is_read_from_its_published_files(shared_data, tmp_path, monkeypatch):
    joined = (shared_data / "more/en/bless.tsv").read_bytes()
    (tmp_path / "bless").mkdir()
    for part, start, end in (
        ("train", 0, 375_418),
        ("val", 375_418, 402_190),
        ("test", 402_190, None),
    ):
        (tmp_path / f"bless/{part}.tsv").write_bytes(joined[start:end])
    monkeypatch.setenv("LEXCONTRAST_DATA", str(tmp_path))
    siblings = standard_sets.bless_siblings()
    assert (len(siblings), len(dict(siblings))) == (3565, 200)
    assert ("swan", "eagle") in siblings


def test_a_data_folder_without_bless_gives_the_other_leaks(public_data, on_a_circle, caplog):
    assert list(lc.evaluate(on_a_circle(ANGLES), tasks="leak")) == [
        "leak.lenci-benotto",
        "leak.antsynnet",
    ]
    assert "sibling leak is left out" in caplog.text


def test_unknown_words_are_scored_through_subwords(tmp_path):
    words = ["walking", "talking", "walked", "zebra"]
    subwords = Subwords.for_words(words, 3, 6)
    subwords = subwords.with_table(
        np.random.default_rng(0).normal(size=(subwords.rows, 99)).astype("f4")
    )
    (tmp_path / "p").write_text("walkings,walking,9\nwalkings,talking,5\nwalkings,zebra,1\n")
    vectors = subwords.vectors(words)
    assert lc.evaluate(lc.Model(words, vectors), pairs=tmp_path / "p")["p"].covered == 0
    score = lc.evaluate(lc.Model(words, vectors, subwords=subwords), pairs=tmp_path / "p")["p"]
    assert (score.value, score.covered) == (pytest.approx(1), 3)


def test_each_input_of_the_command_has_its_own_encoding(cli, labelled, public_data, tmp_path):
    vectors, listed = tmp_path / "a.vec", tmp_path / "listed.csv"
    vectors.write_bytes("3 2\ncafé 1 2\nhot 2 1\ncold 1 1\n".encode("latin-1"))
    listed.write_bytes("café,thé\nhot,cold\n".encode("cp1252"))
    alone = ["evaluate", vectors, "--task", "men"]
    assert "(--encoding)" in cli(*alone).stderr
    assert cli(*alone, "--encoding", "latin-1").exit_code == 0

    command = ["evaluate", vectors, "--pairs", labelled, "--lexicon", listed]
    remedies = {"--lexicon-encoding": "cp1252", "--relation": "antonym"}
    for option, value in (remedies | {"--vectors-encoding": "latin-1"}).items():
        assert option in cli(*command).stderr
        command += [option, value]
    assert "mine.csv.auc.listed" in cli(*command).stdout
