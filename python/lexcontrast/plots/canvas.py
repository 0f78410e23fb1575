"""A figure that is saved whole or not at all, and that leaves pyplot's state alone."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from lexcontrast.errors import InputError, needs_extra
from lexcontrast.files import StrPath, check_writable, write_bytes

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = ("png", "svg", "pdf")
# A word such as $x$ is text, not a formula.
_STYLE = {"text.parse_math": False, "font.size": 10, "svg.hashsalt": "lexcontrast"}


@contextmanager
def picture(path: StrPath, width: float, height: float) -> Iterator[Figure]:
    """Yield a figure of this size in inches, and write it to `path` if the block succeeds."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in _FORMATS:
        raise InputError(f"{path} names no picture format. End it with .png, .svg or .pdf.")
    check_writable(path)
    with needs_extra("plot"):
        import matplotlib.style
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure(figsize=(width, height), dpi=120, layout="constrained")
        FigureCanvasAgg(figure)
        yield figure
        with write_bytes(path) as stream:
            figure.savefig(stream, format=kind)
