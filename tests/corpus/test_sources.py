import bz2
import gzip
import io
import json
import lzma
import re
import sqlite3
import threading

import pandas as pd
import pytest

import lexcontrast as lc
from lexcontrast.corpus import wikipedia
from lexcontrast.corpus.wikitext import prose

TEXT = "The café is cheap\nand the hotel is not\n"
LINES = [["the", "café", "is", "cheap"], ["and", "the", "hotel", "is", "not"]]
DATA = TEXT.encode()
CSV = 'Products\n\nid;Text\n1;"The café is cheap"\n2;\n3;"and the ""hotel"" is; not"\n'
JSONL = "\n\n".join(json.dumps({"id": 1, "text": text}) for text in [*TEXT.splitlines(), None])
DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/"><siteinfo><namespaces>
<namespace key="1">Talk</namespace><namespace key="14">Kategorie</namespace></namespaces></siteinfo>
<page><title>A</title><ns>0</ns><id>1</id><revision><id>0</id><text>An old draft</text></revision>
<revision><id>1</id><text>{{Box|x=y}}&lt;!-- {{ a remark --&gt;The \'\'\'café\'\'\'
 is&lt;ref&gt;A source&lt;/ref&gt; [[Price|cheap]][[File:a.png|thumb|A caption]]
{|
| a cell
|}
and the [[hotel]] is not [[Kategorie:Hotels]][[fr:Hôtel]]</text></revision></page>
<page><title>Talk:A</title><ns>1</ns><id>2</id><revision><id>2</id><text>chat</text></revision></page>
<page><title>B</title><ns>0</ns><id>3</id><redirect title="A"/><revision><id>3</id>
<text>#REDIRECT [[A]]</text></revision></page></mediawiki>""".replace("\n is", " is")

GOOD_FILES = {
    "mark.txt": (b"\xef\xbb\xbf" + DATA, {}),
    "crlf.txt": (DATA.replace(b"\n", b"\r\n"), {}),
    "cr.txt": (DATA.replace(b"\n", b"\r"), {}),
    "unended.txt": (DATA.strip(), {}),
    "blank.txt": (b"\n" + DATA.replace(b"\n", b"\n \n\n"), {}),
    "a.txt.gz": (gzip.compress(DATA), {}),
    "a.bz2": (bz2.compress(DATA), {}),
    "a.XZ": (lzma.compress(DATA), {}),
    "latin.txt": (TEXT.encode("latin-1"), {"encoding": "latin-1"}),
    "wide.txt.gz": (gzip.compress(TEXT.encode("utf-16")), {"encoding": "utf-16"}),
    "a.csv": (CSV.encode(), {"text_field": "text"}),
    "a.jsonl": (JSONL.encode(), {"text_field": "text"}),
    "nan.jsonl": (JSONL.replace("null", "NaN").encode(), {"text_field": "text"}),
    "a.json": (json.dumps(TEXT.splitlines(), indent=1).encode(), {}),
    "joined.bz2": (bz2.compress(DATA[:9]) + bz2.compress(DATA[9:]), {}),
    "wiki.xml.bz2": (bz2.compress(DUMP.encode()), {}),
    "old-wiki.xml": (re.sub("<ns>.</ns>", "", DUMP).encode(), {}),
}
BAD_FILES = {
    "latin.txt": (TEXT.encode("latin-1"), "encoding="),
    "wide.txt": (TEXT.encode("utf-16"), "encoding="),
    "bare.txt": ("cheap hotel".encode("utf-16-le"), "encoding="),
    "a.pdf": (b"%PDF-1.4\n1 0 obj", "PDF"),
    "a.png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
    "cut.gz": (gzip.compress(DATA * 50)[:-20], "cut short"),
    "cut.bz2": (bz2.compress(DATA * 50)[:-20], "cut short"),
    "plain.bz2": (DATA, "damaged"),
    "a.csv": (CSV.encode(), "text_field.*'id', 'Text'"),
    "a.jsonl": (JSONL.encode(), "text_field.*'id', 'text'"),
    "bad.jsonl": (b'"fine"\n{"text": ', "line 2"),
    "other.xml": (b"<catalog><item>cheap</item></catalog>", "MediaWiki"),
    "cut.xml": (DUMP.encode()[:-40], "MediaWiki"),
}
QUICK = ["--no-wordnet", "--min-count=1", "--vector-size=4", "--epochs=1", "--workers=1"]


@pytest.mark.parametrize("name", GOOD_FILES)
def test_files_as_people_save_them(read, cli, tmp_path, name):
    data, options = GOOD_FILES[name]
    (path := tmp_path / name).write_bytes(data)
    assert read(path, workers=1, **options) == LINES
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]
    assert cli("train", path, "-o", tmp_path / "m", *QUICK, *flags).exit_code == 0
    assert set(lc.load(tmp_path / "m").index_to_key) == {*LINES[0], *LINES[1]}


@pytest.mark.parametrize("name", BAD_FILES)
def test_bad_files_are_named_with_their_cause(read, cli, tmp_path, name):
    data, cause = BAD_FILES[name]
    (tmp_path / "0.txt").write_bytes(DATA)
    (tmp_path / name).write_bytes(data)
    with pytest.raises(lc.InputError, match=f"{name}.*{cause}"):
        read(tmp_path, workers=1)
    result = cli("train", tmp_path, "-o", tmp_path / "m", *QUICK)
    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) == 1
    assert name in result.stderr


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("a\n== Early [[life]] ==\n* b", "a Early life b"),
        ("H<sub>2</sub>O&nbsp;and <span id='x'>ice</span><math>x^{2}</math>", "H2O and ice"),
        ("[[Star Trek: Voyager|a show]] [[File:a.png|by [[b]] [https://example.org c]]]", "a show"),
        ("[[2001: A Trip]] [[Re:Zero]] [[de:Haus]] [[wikt:house]]", "2001: A Trip Re:Zero"),
        ("a [[Bild:Dom.JPG|thumb|200px|A [[view]]]] [[Bild:b.svg|mini]] b", "a b"),
        ("{{a|{{b|{{c|{{d|{{e|{x} }}}}}}}}}}[https://example.org a page] __TOC__", "a page"),
        ("a\n{|\n|b\n{|\n|c\n|}\n|d\n|}\n''e'' {{ f", "a e {{ f"),
    ],
)
def test_wiki_markup(markup, words):
    assert prose(markup, {"file"}).split() == words.split()


def test_a_large_dump_is_stripped_in_order_by_other_processes(read, tmp_path, monkeypatch):
    monkeypatch.setattr(wikipedia, "_SMALL_DUMP_CHARACTERS", 0)
    page = "<page><title>{0}</title><revision><text>[[a|w{0}]] b</text></revision></page>".format
    dump = f"<mediawiki>{''.join(map(page, range(99)))}</mediawiki>"
    (path := tmp_path / "a.xml.bz2").write_bytes(bz2.compress(dump.encode()))
    assert read(path) == [[f"w{number}", "b"] for number in range(99)]


def test_mark_is_dropped_from_split_text_too(read, tmp_path):
    (path := tmp_path / "a.txt").write_bytes(b"\xef\xbb\xbfA b")
    with path.open(encoding="utf-8") as file:
        assert read(path, "whitespace") == read(file, "whitespace") == [["A", "b"]]


def test_folders_are_sorted_and_hidden_files_skipped(read, tmp_path):
    (tmp_path / "b").mkdir()
    first, second = tmp_path / "a.txt", tmp_path / "b" / "a.txt"
    for path, line in zip((first, second), TEXT.splitlines(), strict=True):
        path.write_text(line, "utf-8")
    (tmp_path / ".DS_Store").write_bytes(b"\0\0\0\1Bud1")
    for corpus in (tmp_path, str(tmp_path), [first, second], [str(first), str(second)]):
        assert read(corpus) == LINES
    assert read(str(path) for path in (first, second)) == LINES


def test_missing_paths_are_never_taken_for_text(read, tmp_path):
    (path := tmp_path / "a.txt").write_bytes(DATA)
    for corpus in ("missing", ["missing.txt"], [str(path), "missing"], [tmp_path / "missing"]):
        with pytest.raises(FileNotFoundError, match=r"missing.*does not exist"):
            read(corpus)


def test_standard_input(cli, tmp_path):
    assert cli("train", "-", "-o", tmp_path / "m", *QUICK, input=DATA).exit_code == 0
    assert lc.load(tmp_path / "m").get_vecattr("the", "count") == 2


def refilled():
    tokens = []
    for line in LINES:
        tokens[:] = line
        yield tokens


def database_column():
    rows = sqlite3.connect(":memory:").execute("select ? union all select ?", TEXT.splitlines())
    return (text for (text,) in rows)


@pytest.mark.parametrize(
    "make",
    [
        TEXT.splitlines,
        lambda: map(str.split, TEXT.lower().splitlines()),
        lambda: io.StringIO(TEXT),
        lambda: io.BytesIO(DATA),
        lambda: pd.Series([None, *TEXT.splitlines(), float("nan")]),
        lambda: pd.Series([None, *TEXT.splitlines()], dtype="string"),
        refilled,
        database_column,
    ],
)
def test_iterables(read, make):
    assert read(make()) == LINES


def test_records_in_memory(read):
    frame = pd.DataFrame({"id": [1, 2], "text": TEXT.splitlines()})
    for corpus in (frame, frame.to_dict("records")):
        assert read(corpus, text_field="text") == LINES
        with pytest.raises(lc.InputError, match="text_field"):
            read(corpus)


@pytest.mark.parametrize(
    "corpus", [7, [1, 2], [[1.5]], [[True]], [b"bytes"], [["a\0b"]], ["a \ud800"]]
)
def test_things_that_are_not_text(read, corpus):
    with pytest.raises(lc.InputError, match="corpus"):
        read(corpus)


def test_an_iterators_exception_reaches_the_caller(read):
    def failing():
        yield from [TEXT] * 100_000
        raise EOFError("from the user")

    threads = threading.active_count()
    with pytest.raises(EOFError, match="from the user"):
        read(failing())
    assert threading.active_count() == threads


@pytest.mark.parametrize(("corpus", "tokens"), [([], 0), ([""], 0), (["one two three"], 3)])
def test_too_little_text(corpus, tokens):
    with pytest.raises(lc.InputError, match=f"min_count=5 .*has {tokens} tokens"):
        lc.Trainer().fit(corpus)


def test_one_very_long_line_is_trained_whole(tmp_path):
    (path := tmp_path / "text8").write_text("one two three four " * 250_000 + "last words " * 50)
    model = lc.Trainer(lexicon=None, vector_size=4, epochs=1).fit(path)
    assert model.report.tokens == 1_000_100
    assert model.state["context_vectors"][model.key_to_index["last"]].any()
