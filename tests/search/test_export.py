"""The files that `export` writes, each read by the program that it is for where that can be."""

import csv
import json
import string

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from lexcontrast import InputError, Lexicon, Model, load
from lexcontrast.search import export, find_rules, rule_writing
from lexcontrast.search.analyzer import Analyzer
from lexcontrast.search.rule_reading import read_rules
from lexcontrast.search.rules import choices_of

AWKWARD = [
    "#tag", "a,b", "1,000", "x=>y", "back\\", "=SUM(A1)", "<b>", "$1", "line\nbreak", "a|b", "--",
    "sugar-free", "tongue and groove", "the", "w:x", "\u0130zmir", "\u8336\u676f", "z" * 300, "c*",
]  # fmt: skip
NAMES = {
    "solr": "s.txt",
    "solr-boosts": "b.txt",
    "elasticsearch": "e.json",
    "querqy": "q.txt",
    "review": "r.csv",
}


def cluster(*words):
    angles = np.arange(len(words)) / 100
    return Model(list(words), np.c_[np.cos(angles), np.sin(angles)])


@pytest.fixture
def sources(shop, tmp_path):
    (tmp_path / "terms.csv").write_text(
        "word,related,relation\nsofa,Love-Seat,synonym\nzib,zub,kin\n"
    )
    model = shop("colour color", "2 4 x:900")
    return {"model": model, "lexicon": tmp_path / "terms.csv", "queries": {"2x4": 7}}


def test_each_formats_text(sources, tmp_path):
    written = {}
    for format, name in NAMES.items():
        export(path=tmp_path / name, format=format, **sources)
        written[format] = (tmp_path / name).read_text()
    solr = written["solr"].splitlines()
    assert sorted(solr[:2]) == ["love seat => love seat, sofa", "sofa => sofa, love seat"]
    assert solr[2] == "2x4 => 2 x 4"
    assert sorted(solr[3:]) == ["color => color, colour", "colour => colour, color"]
    assert set(written["solr-boosts"].splitlines()) - set(solr) == {
        "zib => zib, zub|0.2",
        "zub => zub, zib|0.2",
    }
    assert json.loads(written["elasticsearch"]) == {
        "synonyms_set": [{"synonyms": line} for line in solr]
    }
    assert "sofa =>\n  SYNONYM: love seat\n" in written["querqy"]
    assert "zib =>\n  SYNONYM(0.2): zub\n" in written["querqy"]
    rows = {row["word"]: row for row in csv.DictReader(written["review"].splitlines())}
    assert list(rows["2x4"].values())[:6] == ["2x4", "2 x 4", "synonym", "7", "1.0", "split"]


@pytest.mark.parametrize("format", NAMES)
def test_each_format_reads_back(sources, tmp_path, format):
    export(path=(path := tmp_path / NAMES[format]), format=format, **sources)
    expected = choices_of(find_rules(**sources, weak=format in rule_writing.WEIGHTED_FORMATS))
    if format == "querqy":
        expected["2x4",] |= {("2x4",): 1}
    assert read_rules(path, Analyzer("en")) == expected


def test_review_sheet_is_a_lexicon_and_its_cells_stay_text(shop, tmp_path):
    own = Lexicon(synonyms=[("=sum(a1)", "@total"), ("low cost", "cheap")])
    export(shop("colour color"), tmp_path / "r.csv", lexicon=own, tokenizer="whitespace")
    with (tmp_path / "r.csv").open() as sheet:
        assert not any(cell[:1] in ("=", "@") for row in csv.reader(sheet) for cell in row)
    pairs = set(map(frozenset, Lexicon.read(tmp_path / "r.csv").pairs("synonym")))
    assert pairs == {*map(frozenset, own.pairs("synonym")), frozenset(["colour", "color"])}


@pytest.mark.parametrize("format", ["solr", "solr-boosts", "elasticsearch"])
@pytest.mark.parametrize("parser", ["standard", "whitespace"])
def test_lucene_takes_any_term_and_no_rule_is_dead(lucene, tmp_path, format, parser):
    own = Lexicon(synonyms=[(word, f"plain{at}") for at, word in enumerate(AWKWARD)])
    export(cluster("lamp"), path := tmp_path / NAMES[format], format, lexicon=own)
    if format == "elasticsearch":
        lines = [rule["synonyms"] for rule in json.loads(path.read_bytes())["synonyms_set"]]
        path.write_text("\n".join(lines), "utf-8")
    lucene.index(f"plain{at}" for at in range(len(AWKWARD)))
    lucene.load(path, parser)
    dead = [word for at, word in enumerate(AWKWARD) if at not in lucene.search(word)]
    assert dead == ["--"]


def test_lucene_ranks_a_weak_synonym_below_the_shoppers_word(lucene, sources, tmp_path):
    export(path=tmp_path / "b.txt", format="solr-boosts", **sources)
    lucene.index(["zub", "zib lamp shade", "lamp"])
    lucene.load(tmp_path / "b.txt", "whitespace")
    assert list(lucene.search("zib")) == [1, 0]


@given(
    st.text(
        string.ascii_letters[:3] + "AB12 .,'_-:;/\u00e9\u0301\u03a3\u8336\u30ab\u0e19\u2019",
        max_size=12,
    )
)
def test_text_is_split_as_lucene_splits_it(lucene, text):
    assert list(Analyzer("en").split(text)) == lucene.split(text)


@pytest.mark.parametrize(
    ("format", "limit"), [("solr", "_MOST_BYTES"), ("elasticsearch", "_MOST_RULES_IN_A_SET")]
)
def test_limit_cuts_the_least_used_and_never_the_users_own(
    sources, tmp_path, monkeypatch, caplog, format, limit
):
    path = tmp_path / NAMES[format]
    own = {("sofa",), ("love", "seat")}
    for room, kept in [(70 if format == "solr" else 3, own | {("2x4",)}), (1, own)]:
        monkeypatch.setattr(rule_writing, limit, room)
        export(path=path, format=format, **sources)
        assert read_rules(path, Analyzer("en")).keys() == kept
    assert "Left out the 2 least used" in caplog.text
    assert "Your own synonyms alone pass" in caplog.text


def test_command_has_the_librarys_defaults(cli, sources, tmp_path):
    sources["model"].save(tmp_path / "m")
    (tmp_path / "log.txt").write_text("2x4 café\n", "utf-16")
    options = "--lexicon", sources["lexicon"], "--queries", tmp_path / "log.txt"
    cli(
        "export",
        tmp_path / "m",
        "-o",
        tmp_path / "cli.txt",
        "-f",
        "solr",
        *options,
        "--queries-encoding",
        "utf-16",
    )
    export(path=tmp_path / "library.txt", format="solr", **sources)
    assert (tmp_path / "cli.txt").read_text() == (tmp_path / "library.txt").read_text()


@pytest.mark.parametrize("command", ["audit", "export"])
def test_advised_options_mend_each_input(cli, tmp_path, command):
    (tmp_path / "v.vec").write_text("3 2\ncafé 1 0\nbistro 1 1\ntea 0 1\n", "latin-1")
    (tmp_path / "t.csv").write_text("café,bistro\n", "utf-16")
    line = [command, tmp_path / "v.vec", "--lexicon", tmp_path / "t.csv"]
    line += ["-o", tmp_path / "r.csv"] * (command == "export")
    for option, value in {
        "--encoding": "utf-16",
        "--relation": "synonym",
        "--vectors-encoding": "latin-1",
    }.items():
        assert f"({option})" in cli(*line).stderr
        line += [option, value]
    assert cli(*line).exit_code == 0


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
    with pytest.raises(InputError, match="only the formats of rules"):
        export(cluster("a"), tmp_path / "m.vec", lexicon=Lexicon())
    with pytest.raises(InputError, match=r"\.csv"):
        export(cluster("a"), tmp_path / "sheet.xlsx", "review")
    with pytest.raises(TypeError, match="lexicom"):
        export(cluster("a"), tmp_path / "m.vec", lexicom=None)


@pytest.mark.parametrize("target", ["m", "terms.csv", "log.txt", "collection/qrels/dev.tsv"])
def test_an_export_never_replaces_an_input(cli, collection, sources, tmp_path, target):
    sources["model"].save(model := tmp_path / "m")
    (log := tmp_path / "log.txt").write_text("lamp\n")
    inputs = {
        "lexicon": sources["lexicon"],
        "queries": log,
        "collection": collection(["lamp"], dev={"lamp": [0]}),
    }
    before = (path := tmp_path / target).read_bytes()
    for source in (model, load(model)):
        with pytest.raises(InputError, match="also an input"):
            export(source, path, "solr", **inputs)
    options = [part for name, value in inputs.items() for part in (f"--{name}", value)]
    assert "also an input" in cli("export", model, "-o", path, "-f", "solr", *options).stderr
    assert path.read_bytes() == before
