"""The rows of an .xlsx workbook, one at a time.

openpyxl reads the structure and the cells. Its own loops are not used, since even in read-only
mode they keep all the text, and something of every row, in memory.
"""

import re
import tempfile
import warnings
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse

from lexcontrast.errors import InputError

SUFFIXES = (".xlsx", ".xlsm")
_TEXT_IN_MEMORY = 8 << 20
_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
# How Excel writes a character that XML cannot hold, such as a carriage return.
_ESCAPE = re.compile(r"_x(?![Dd][89A-Fa-f])([0-9A-Fa-f]{4})_")


def sheets(file: IO[bytes], name: str) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """The title and the numbered rows of each visible sheet of a seekable file."""
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet
    from openpyxl.worksheet._reader import WorkSheetParser
    from openpyxl.xml.constants import SHARED_STRINGS

    def rows(part: str) -> Iterator[tuple[int, list[str]]]:
        with _naming_faults(name), reader.archive.open(part) as xml:
            parser = WorkSheetParser(xml, strings, True, reader.wb.epoch, reader.wb._date_formats)
            for element in _elements(xml, "sheetData", "row"):
                number, cells = parser.parse_row(element)
                parser.row_dimensions.clear()
                yield number, _texts(cells)

    with tempfile.SpooledTemporaryFile(_TEXT_IN_MEMORY) as spill:
        strings = _SharedStrings(spill)
        with _naming_faults(name), warnings.catch_warnings():
            # They concern styles and validation rules, which are not read.
            warnings.simplefilter("ignore")
            reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
            reader.read_manifest()
            reader.read_workbook()
            apply_stylesheet(reader.archive, reader.wb)
            parts = list(reader.parser.find_sheets())
        if listed := reader.package.find(SHARED_STRINGS):
            with _naming_faults(name), reader.archive.open(listed.PartName[1:]) as xml:
                strings.read(xml)
        for sheet, part in parts:
            if sheet.state == "visible":
                yield sheet.name, rows(part.target)


class _SharedStrings:
    """The text of all cells, which a workbook keeps in one list, apart from its sheets."""

    def __init__(self, spill: IO[bytes]) -> None:
        self._spill = spill
        self._starts = array("q", [0])

    def read(self, xml: IO[bytes]) -> None:
        for item in _elements(xml, "sst", "si"):
            # Plain text, or runs of it in several fonts. The other children are reading aids.
            holders = [item, *item.findall(f"{_MAIN}r")]
            text = "".join(holder.findtext(f"{_MAIN}t", "") for holder in holders)
            self._starts.append(self._starts[-1] + self._spill.write(text.encode()))

    def __getitem__(self, index: int) -> str:
        self._spill.seek(self._starts[index])
        return self._spill.read(self._starts[index + 1] - self._starts[index]).decode()


def _elements(xml: IO[bytes], parent_tag: str, tag: str) -> Iterator[Element]:
    """Each `tag`, which is then forgotten."""
    parent_tag, tag = _MAIN + parent_tag, _MAIN + tag
    parent = Element("")
    for event, element in iterparse(xml, ("start", "end")):
        if element.tag == parent_tag:
            if event == "end":
                return
            parent = element
        elif event == "end" and element.tag == tag:
            yield element
            parent.clear()


def _texts(cells: list[dict[str, Any]]) -> list[str]:
    filled = {cell["column"]: str(cell["value"]) for cell in cells if cell["value"] is not None}
    texts = [filled.get(column + 1, "") for column in range(max(filled, default=0))]
    return [_ESCAPE.sub(_unescaped, text) if "_x" in text else text for text in texts]


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16))


@contextmanager
def _naming_faults(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    # openpyxl passes on whatever its zip and XML readers raise.
    except Exception as error:
        raise InputError(
            f"{name} is not a readable .xlsx workbook ({error}). Save it again, or as CSV."
        ) from error
