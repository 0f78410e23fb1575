import re

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from lexcontrast import InputError, Lexicon, Model, load
from lexcontrast.search import expansions, export


def cluster(*words, **options):
    """Words that are all near each other, and nearer the closer they stand in the list."""
    angles = np.arange(len(words)) / 100
    return Model(list(words), np.c_[np.cos(angles), np.sin(angles)], **options)


def parse_solr(text):
    """The rules by Lucene's grammar, in which a backslash makes the next character plain."""
    rules = {}
    for line in text.splitlines():
        if not line.startswith("#"):
            sides = [[""]]
            for piece in re.findall(r"\\.|=>|.", line):
                if piece == "=>":
                    sides.append([""])
                elif piece == ",":
                    sides[-1].append("")
                else:
                    sides[-1][-1] += piece[-1]
            (word,), terms = sides
            rules[word.strip()] = [term.strip() for term in terms]
    return rules


def test_floor_and_topn():
    model = Model(["sofa", "couch", "settee", "lamp"], [[1, 0], [1, 0.1], [1, 0.5], [0, 1]])
    assert expansions(model)["sofa"] == ["couch", "settee"]
    assert expansions(model, topn=1)["sofa"] == ["couch"]
    assert expansions(model, min_similarity=0.95) == {"sofa": ["couch"], "couch": ["sofa"]}


@pytest.mark.parametrize(
    "pair",
    [
        ("cheap", "expensive"),
        ("Cheap", "EXPENSIVE"),
        ("cheaper", "expensive"),
        ("cheapest", "costlier"),
        ("better", "bad"),
        ("women", "men"),
        ("women's", "mens"),
        ("boy's", "girls"),
        ("low_cost", "high_cost"),
        ("low-cost", "high-cost"),
        ("cheap", "very_expensive"),
    ],
)
def test_english_antonyms_never_expand(pair):
    assert expansions(cluster(*pair)) == {}


@pytest.mark.parametrize(
    "pair",
    [("zib", "zob"), ("zibs", "zobbed_up"), ("zibs", "zobs"), ("zib", "zub"), ("zubs", "zib")],
)
@pytest.mark.parametrize("source", ["model", "table"])
def test_users_antonyms_their_forms_and_their_synonyms_never_expand(pair, source):
    lexicon = Lexicon(antonyms=[("zib", "zob"), ("zib", "Zobbed up!")], synonyms=[("zob", "zub")])
    assert len(expansions(cluster(*pair))) == 2
    if source == "model":
        assert expansions(cluster(*pair, lexicon=lexicon)) == {}
    else:
        assert expansions(cluster(*pair), lexicon) == {}


def test_users_synonym_overrides_wordnet():
    assert expansions(cluster("hot", "cold"), Lexicon(synonyms=[("hot", "cold")]))["hot"] == [
        "cold"
    ]


def test_antonyms_never_share_a_line():
    rules = expansions(cluster("priced", "cheap", "expensive", "Priced"))
    assert rules["priced"] == ["cheap", "Priced"]
    assert "Priced" not in rules
    assert not any({"cheap", "expensive"} <= {word, *others} for word, others in rules.items())


def test_numbers_and_punctuation_are_left_out():
    rules = expansions(cluster("32gb", "64gb", "2019", "--", "memory"))
    assert rules == {"32gb": ["memory"], "64gb": ["memory"], "memory": ["64gb", "32gb"]}


def test_words_stay_text_in_the_synonyms_file(cli, tmp_path):
    words = ["#tag", "a,b", "x=>y", "back\\", "=SUM(A1)", "<b>", "$z$", "line\nbreak", "ski_boot"]
    cluster(*words).save(tmp_path / "m")
    assert cli("export", tmp_path / "m", "-o", tmp_path / "s.txt", "-f", "solr").exit_code == 0
    rules = parse_solr((tmp_path / "s.txt").read_text("utf-8"))
    expected = [*words[:-2], "line break", "ski boot"]
    assert list(rules) == expected
    assert rules["#tag"] == expected


def test_command_takes_a_table_and_has_the_librarys_defaults(cli, tmp_path):
    angles = np.radians([0, 1, 45, 47])
    model = Model(["zib", "zob", "near", "far"], np.c_[np.cos(angles), np.sin(angles)])
    model.save(tmp_path / "m")
    table = tmp_path / "terms.csv"
    table.write_text("zib,zob,antonym\n")
    cli("export", tmp_path / "m", "-o", tmp_path / "cli.txt", "-f", "solr", "--lexicon", table)
    export(model, tmp_path / "library.txt", "solr", lexicon=table)
    assert (tmp_path / "cli.txt").read_text() == (tmp_path / "library.txt").read_text()
    assert parse_solr((tmp_path / "cli.txt").read_text())["zib"] == ["zib", "near"]


def test_projector_keeps_labels_and_rows_in_step(tmp_path):
    model = cluster("a\tb", " ", "c\nd", '"café"')
    export(model, tmp_path / "out", "projector")
    labels = (tmp_path / "out" / "metadata.tsv").read_text("utf-8").splitlines()
    assert labels == ["a b", "' '", "c d", '"café"']
    table = np.loadtxt(tmp_path / "out" / "vectors.tsv", np.float32, delimiter="\t")
    assert_array_equal(table, model.vectors)


def test_restrict_vocab_keeps_the_first_words(tmp_path):
    export(cluster("a", "b", "c"), tmp_path / "m.bin", restrict_vocab=2)
    assert load(tmp_path / "m.bin").index_to_key == ["a", "b"]


def test_mistakes_are_named(tmp_path):
    with pytest.raises(InputError, match="--format"):
        export(cluster("a"), tmp_path / "synonyms.txt")
    with pytest.raises(InputError, match="only the solr format"):
        export(cluster("a"), tmp_path / "m.vec", lexicon=Lexicon())


def test_an_export_never_replaces_its_model(cli, tmp_path):
    Model(["hot", "warm"], [[1, 0], [1, 0.1]]).save(path := tmp_path / "m")
    before = path.read_bytes()
    assert "also an input" in cli("export", path, "-o", path, "-f", "solr").stderr
    assert path.read_bytes() == before
