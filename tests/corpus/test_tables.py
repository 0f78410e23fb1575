import csv
import gzip
import io
import json
import sqlite3
import tracemalloc
import zipfile
from collections import deque
from functools import partial

import numpy as np
import openpyxl  # noqa: F401 (or the first use would count its import as memory)
import pandas as pd
import pyarrow as pa
import pytest
import xlsxwriter
from pyarrow import dataset, feather, ipc, parquet

from lexcontrast import InputError
from lexcontrast.corpus import open_sources
from lexcontrast.files import workbooks

FRAME = pd.DataFrame(
    {
        "id": [1, 2, 3],
        "title": ["Red mug | large", None, "Kettle; steel"],
        "body": ['Holds "tea", or\ncoffee', "Café\tcup", None],
    }
)
LINES = [["red", "mug", "large"], ["holds", "tea", "or"], ["coffee"], ["café", "cup"]]
LINES += [["kettle", "steel"]]
FIELDS = ["title", "body"]
TABLE = pa.table(FRAME)
CSV = FRAME.to_csv(index=False)


def zipped(path, **members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def arrow_stream(path):
    with ipc.new_stream(str(path), TABLE.schema) as stream:
        stream.write_table(TABLE, max_chunksize=2)


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


WRITERS = {
    "a.csv": FRAME.to_csv,
    "european.csv": partial(FRAME.to_csv, sep=";", index=False, encoding="utf-8-sig"),
    "quoted.csv": partial(FRAME.to_csv, quoting=csv.QUOTE_ALL, lineterminator="\r\n"),
    "titled.csv": lambda path: path.write_bytes(f"Shop; 2025\nTitle\n{CSV}".encode()),
    "stated.csv": lambda path: path.write_bytes(f"sep=:\n{FRAME.to_csv(sep=':')}".encode()),
    "a.tsv.gz": partial(FRAME.to_csv, sep="\t"),
    "table.txt": partial(FRAME.to_csv, sep="\t"),
    "a.json": partial(FRAME.to_json, orient="records", indent=2),
    "records.txt": partial(FRAME.to_json, orient="records", lines=True),
    "excel.xlsx": partial(FRAME.to_excel, engine="xlsxwriter"),
    "openpyxl.xlsx": partial(FRAME.to_excel, engine="openpyxl"),
    "a.parquet": FRAME.to_parquet,
    "a.feather": partial(feather.write_feather, TABLE),
    "a.arrow": arrow_stream,
    "a.zip": partial(zipped, **{"d/a.csv": CSV, "__MACOSX/._a.csv": b"\0", "d/": ""}),
    "gz.zip": partial(zipped, **{"a.csv.gz": gzip.compress(CSV.encode())}),
    "parquet.zip": partial(zipped, **{"a.parquet": FRAME.to_parquet()}),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_kind_of_table_gives_the_same_text(read, tmp_path, name):
    WRITERS[name](path := tmp_path / name)
    assert read(path, text_field=FIELDS) == LINES
    with pytest.raises(InputError, match=f"{name}.*no field 'bdy'.*'body'"):
        read(path, text_field=["title", "bdy"])
    if not name.endswith(".gz"):
        with path.open("rb") as file:
            assert read(file, text_field=FIELDS) == LINES
            assert not file.closed


def database_rows():
    FRAME.to_sql("shop", database := sqlite3.connect(":memory:"))
    database.row_factory = sqlite3.Row
    return database.execute("select * from shop")


@pytest.mark.parametrize(
    "make",
    [
        lambda: FRAME,
        FRAME.itertuples,
        lambda: [row.dropna().to_dict() for _, row in FRAME.iterrows()],
        lambda: pd.read_csv(io.StringIO(CSV), chunksize=2),
        lambda: io.StringIO(CSV),
        database_rows,
        lambda: TABLE,
        TABLE.to_reader,
        lambda: TABLE.to_batches(2),
        lambda: dataset.dataset(TABLE),
    ],
)
def test_tables_in_memory(read, make):
    assert read(make(), text_field=FIELDS) == LINES


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t")])
def test_one_column_keeps_all_its_text(read, tmp_path, name, separator):
    texts = pd.Series(["a | b | c", "d; e", "f, g", '"h" i', "j\tk"] * 9, name="text")
    texts.to_csv(tmp_path / name, index=False, sep=separator)
    assert read(tmp_path / name, text_field="text") == read(texts, text_field="text") == read(texts)


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("1,good,\n2,good, lovely,x\n", "row 3 has 4 cells"),
        ("1,good,\n2,good, lovely,\n", "row 3 has 4 cells"),
        ("1,good,\n\n2,good\nlovely\n", "row 5 ends before its text"),
    ],
)
def test_a_row_that_does_not_fit_is_an_error(read, tmp_path, rows, fault):
    (tmp_path / "a.csv").write_text("id,text,note\n" + rows)
    with pytest.raises(InputError, match=fault):
        read(tmp_path / "a.csv", text_field="text")


def test_rows_that_fit_loosely(read, tmp_path):
    (tmp_path / "a.csv").write_text("id,text,note\n1,a,x,\n2,b\nid,text,note\n3,#NAME?\n4,#1 c\n")
    assert read(tmp_path / "a.csv", text_field="text") == [["a"], ["b"], ["1", "c"]]


def test_every_sheet_is_read(read, tmp_path):
    sheets = {"Notes": [["Read me"]], "Old": [["text"], ["a\r\nb"]], "Empty": []}
    path = workbook(tmp_path / "a.xlsx", **sheets, New=[["Shop"], ["id", "Text"], [1, 1984]])
    with pytest.warns(UserWarning, match="'Notes' has no column 'text'"):
        assert read(path, text_field="text") == [["a"], ["b"], ["1984"]]


def test_text_field_is_never_ignored(read, tmp_path):
    (plain := tmp_path / "a.txt").write_text("plain words\nText\n")
    archive = zipped(tmp_path / ".a.zip", **{"a.txt": "plain words"})
    for corpus in plain, archive, io.StringIO("a b"), ["a b"], [["a"]], pa.array(["a b"]):
        with pytest.raises(InputError, match="text_field"):
            read(corpus, text_field="text")
    (tmp_path / "b.csv").write_text("id,text\n1,cell\n")
    assert read(tmp_path, text_field="text") == [["plain", "words"], ["text"], ["cell"]]


@pytest.mark.parametrize("name", ["a.parquet", "a.feather", "a.zip", "excel.xlsx", "a.json"])
@pytest.mark.parametrize("share", [0.0, 0.5, 0.97])
def test_a_cut_file_is_refused(read, tmp_path, name, share):
    WRITERS[name](path := tmp_path / name)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(InputError, match=f"{name}|has 0 tokens"):
        read(path, text_field=FIELDS)


def test_integer_tokens_are_their_decimal_strings(encoded, tmp_path):
    walks = [[5, 9, -1], [9, 5, 2**40]]
    parquet.write_table(table := pa.table({"walk": walks}), tmp_path / "a.parquet")
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, walks)))
    plain = walks, np.array(walks), list(map(list, np.array(walks))), table["walk"]
    corpora = [*map(encoded, plain), encoded(tmp_path / "a.jsonl")]
    for corpus in *corpora, encoded(tmp_path / "a.parquet", text_field="walk"):
        assert corpus.lines == [list(map(str, walk)) for walk in walks]
        assert corpus.integer_tokens
    assert not encoded([["5", "9"]]).integer_tokens


@pytest.mark.parametrize("name", ["a.json", "a.xlsx"])
def test_large_files_are_not_held_in_memory(tmp_path, monkeypatch, name):
    monkeypatch.setattr(workbooks, "_TEXT_IN_MEMORY", 1000)
    texts = [f"{number} {'word ' * 6000}" for number in range(600)]
    if (path := tmp_path / name).suffix == ".json":
        path.write_text(json.dumps([{"text": text} for text in texts]))
    else:
        workbook(path, Sheet=[[text] for text in ["text", *texts]])
    (blocks,) = open_sources(path, encoding=None, text_field="text", workers=1).parts
    tracemalloc.start()
    deque(blocks, maxlen=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < sum(map(len, texts)) / 2


def test_the_files_of_a_corpus_are_listed(tmp_path):
    (path := tmp_path / "a.txt").write_text("a b")
    with path.open() as file:
        for corpus in tmp_path, [str(path)], iter([path]), file:
            assert open_sources(corpus, encoding=None, text_field=None, workers=1).files == [path]
