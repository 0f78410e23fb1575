import csv
import gzip
import tracemalloc

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexcontrast import InputError
from lexcontrast.files.rows import is_error_cell, read_rows, write_rows


@pytest.fixture
def cells(tmp_path):
    def read(text, name="table.csv"):
        (tmp_path / name).write_bytes(text.encode())
        return [row for _, row in read_rows(tmp_path / name)]

    return read


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " ", ", "])
def test_separator_is_found(cells, separator):
    assert cells("a,b,1\nc,d,2\n".replace(",", separator)) == [["a", "b", "1"], ["c", "d", "2"]]


def test_the_header_and_the_name_decide(cells, tmp_path):
    assert cells("a\tb; c\nd; e\n", "t.tsv") == [["a", "b; c"], ["d; e"]]
    (tmp_path / "t.csv").write_text("word,list\na,b|c|d\ne|f|g\n")
    rows = read_rows(tmp_path / "t.csv", is_header=lambda cells: "word" in cells)
    assert [cells for _, cells in rows] == [["word", "list"], ["a", "b|c|d"], ["e|f|g"]]


def test_error_cells():
    assert all(map(is_error_cell, ["#VALUE!", "#N/A", "#DIV/0!", "#NAME?", "#¡VALOR!", "Err:502"]))
    assert not any(map(is_error_cell, ["#1!", "#sale!", "#SALE", "C#", "N/A"]))


def test_escapes_in_a_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["a_x000D_\nb", "_x005F_x000D_", "_xD800_"])
    workbook.save(tmp_path / "t.xlsx")
    assert list(read_rows(tmp_path / "t.xlsx")) == [(1, ["a\r\nb", "_x000D_", "_xD800_"])]


def test_decimal_commas_do_not_separate(cells):
    assert cells("a;b;7,5\nc;d;1,5\n") == [["a", "b", "7,5"], ["c", "d", "1,5"]]


def test_one_column_of_sentences_stays_whole(cells):
    rows = cells('text\nThe cat sat\n"It ran, fast"\nNo more; the end\n')
    assert rows == [["text"], ["The cat sat"], ["It ran, fast"], ["No more; the end"]]


def test_rows_are_numbered_as_in_a_spreadsheet(tmp_path):
    (tmp_path / "t.csv.gz").write_bytes(gzip.compress(b'a,b\r\n\r\n"c\r\nd", e \r\n,\r\nf,g'))
    assert list(read_rows(tmp_path / "t.csv.gz")) == [
        (1, ["a", "b"]),
        (3, ["c\nd", "e"]),
        (5, ["f", "g"]),
    ]


def test_long_quoted_cell_with_line_breaks(cells):
    text = 'Line; with "quotes", tabs\tand more; still more.\n' * 10_000 + "End"
    quoted = text.replace('"', '""')
    assert cells(f'id,text\n1,"{quoted}"\n2,b\n') == [["id", "text"], ["1", text], ["2", "b"]]


def test_tab_separated_file_with_bare_quotes(cells):
    rows = cells('id\ttext\n1\t"Great" value\n2\t"unclosed\n3\tlast\n', "t.tsv")
    assert [row[1] for row in rows] == ["text", '"Great" value', '"unclosed', "last"]


def test_bare_quotes_are_known_before_one_opens_a_cell(cells):
    rows = cells('1\ta 5" nail\n' + "2\tplain\n" * 10_000 + '3\t"open\n4\tshut"\n', "t.tsv")
    assert rows[-2:] == [["3", '"open'], ["4", 'shut"']]


def test_unclosed_quote_does_not_swallow_rows(cells):
    with pytest.raises(InputError, match="line 2: a quoted cell does not end"):
        cells('a,b\nc,"d\ne,f\n')


def test_large_file_streams(tmp_path):
    (tmp_path / "t.csv").write_text(f"1,{'word ' * 200}\n" * 8000)
    tracemalloc.start()
    count = sum(1 for _ in read_rows(tmp_path / "t.csv"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 8000
    assert peak < 2**21


def test_workbook_skips_empty_and_hidden_sheets(tmp_path):
    workbook = openpyxl.Workbook()
    hidden = workbook.create_sheet("old")
    hidden.append(["stale"])
    hidden.sheet_state = "hidden"
    workbook.create_sheet("data").append(["a", None, 7, 0.5])
    workbook.save(tmp_path / "t.xlsx")
    assert list(read_rows(tmp_path / "t.xlsx")) == [(1, ["a", "", "7", "0.5"])]


@pytest.mark.parametrize(
    ("name", "message"), [("t.xlsx", "not a readable"), ("t.csv", "not a text")]
)
def test_binary_file_is_named(cells, name, message):
    with pytest.raises(InputError, match=message):
        cells("PK\x03\x04\0\0", name)


def test_formulas_are_written_as_text(tmp_path):
    write_rows(tmp_path / "t.csv", [["=SUM(A1)", "+x", "-ish", "@me", "a,b", "<b>", -0.5]])
    with (tmp_path / "t.csv").open() as stream:
        assert next(csv.reader(stream)) == [
            "'=SUM(A1)",
            "'+x",
            "'-ish",
            "'@me",
            "a,b",
            "<b>",
            "-0.5",
        ]


CELLS = st.text("ab é,;|\t\n\"'=-@1", min_size=1, max_size=6).map(str.strip).filter(bool)


@pytest.mark.parametrize("name", ["property.csv", "property.tsv"])
@given(rows=st.lists(st.lists(CELLS, min_size=1, max_size=4), max_size=5))
def test_written_rows_read_back_unchanged(tmp_path_factory, name, rows):
    path = tmp_path_factory.getbasetemp() / name
    write_rows(path, rows)
    assert [cells for _, cells in read_rows(path)] == rows
