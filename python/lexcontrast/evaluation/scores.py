"""Scores, and their layout as a table or as JSON."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass

LEGEND = "A score reads: value [95% interval] items covered/all items."


@dataclass(frozen=True)
class Score:
    """A measure, its 95% bootstrap interval, and how many of the items the model's words cover.

    What cannot be computed, for want of covered items or of resamples, is NaN.
    """

    measure: str
    value: float
    low: float
    high: float
    covered: int
    total: int

    @property
    def coverage(self) -> float:
        return self.covered / self.total if self.total else math.nan

    def to_dict(self) -> dict[str, object]:
        fields = asdict(self) | {"coverage": self.coverage}
        return {
            name: None if isinstance(value, float) and math.isnan(value) else value
            for name, value in fields.items()
        }

    def __str__(self) -> str:
        value = "-" if math.isnan(self.value) else f"{self.value:.3f}"
        interval = "" if math.isnan(self.low) else f" [{self.low:.3f}, {self.high:.3f}]"
        return f"{value}{interval} {self.covered}/{self.total}"


class Evaluation(Mapping[str, Score]):
    """One model's scores by name, such as `simlex` or `lenci-benotto.auc.unlisted`."""

    def __init__(self, scores: Mapping[str, Score]) -> None:
        self._scores = dict(scores)

    def __getitem__(self, name: str) -> Score:
        return self._scores[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def to_dict(self) -> dict[str, dict[str, object]]:
        return {name: score.to_dict() for name, score in self.items()}

    def __repr__(self) -> str:
        return side_by_side({"score": self})


def side_by_side(evaluations: Mapping[str, Evaluation]) -> str:
    """A Markdown table with a row for each score and a column for each model."""
    measures = {
        name: score.measure for scores in evaluations.values() for name, score in scores.items()
    }
    rows = [
        [name, measure, *(str(scores.get(name, "")) for scores in evaluations.values())]
        for name, measure in measures.items()
    ]
    table = markdown_table(["data", "measure", *evaluations], rows)
    return f"{table}\n\n{LEGEND}"


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A table that lines up in a terminal too."""
    cells = [[cell.replace("|", r"\|") for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = (" | ".join(map(str.ljust, row, widths, strict=True)) for row in cells)
    return "\n".join(f"| {line} |" for line in lines)
