"""What every format is read into."""

from typing import NamedTuple

from lexcontrast.files.rows import Row
from lexcontrast.lexicon.links import Kind

PAIR_HEADER: Row = (0, ["word", "related"])


class Sheet(NamedTuple):
    rows: list[Row]
    name: str = ""
    """In a workbook."""
    relation: Kind | None = None
    """That of its pairs, where its name or its format says so."""
    unit: str = "row"
    """What the rows' numbers count."""
    has_header: bool = False
    """Whether the format says that the first row is one."""
    has_groups: bool = False
    """Whether a row of synonyms makes every two of them a pair, not only the first with each."""

    def place(self, number: int) -> str:
        return f"sheet {self.name!r}, " * bool(self.name) + f"{self.unit} {number}"
