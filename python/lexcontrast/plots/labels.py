"""Placing each point's label where it covers no other label and no point."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Floats = NDArray[np.float64]

# All in pixels. Gaps are between a point and its label, and are tried from the smallest.
_GAPS = np.geomspace(5, 600, 28)
_GAP_THAT_NEEDS_A_POINTER = 12
_POINT_SIZE = 9
_PADDING = 5
_DIRECTIONS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])


def label_points(axes: Axes, points: Floats, labels: Sequence[str]) -> None:
    """Label points given in data coordinates. The axes must have their final size and limits."""
    pixels = axes.transData.transform(points)
    to_data = axes.transData.inverted().transform
    frame = axes.get_window_extent().get_points()
    centres, sizes = pixels, np.full_like(pixels, _POINT_SIZE)
    for point, label in zip(pixels, labels, strict=True):
        text = axes.text(0, 0, label, ha="center", va="center", zorder=4)
        text.set_bbox({"facecolor": "white", "edgecolor": "none", "alpha": 0.7, "pad": 0})
        size = np.add(text.get_window_extent().size, _PADDING)
        centre = _free_place(point, size, centres, sizes, frame)
        text.set_position(tuple(to_data(centre)))
        centres, sizes = np.vstack([centres, centre]), np.vstack([sizes, size])
        edge = point.clip(centre - size / 2, centre + size / 2)
        if np.linalg.norm(edge - point) > _GAP_THAT_NEEDS_A_POINTER:
            axes.plot(*to_data([point, edge]).T, color="0.5", linewidth=0.6, linestyle=":")


def _free_place(
    point: Floats, size: Floats, centres: Floats, sizes: Floats, frame: Floats
) -> Floats:
    """The nearest centre for a box of `size`, in the frame, that overlaps the fewest others."""
    half = size / 2
    reaches = half + _GAPS[:, None, None]
    offsets = _DIRECTIONS * reaches
    lowest, highest = frame[0] + half, frame[1] - half
    places = (point + offsets).reshape(-1, 2).clip(lowest, highest)
    distances, needed = np.abs(places[:, None] - centres), half + sizes / 2
    overlaps = (distances < needed).all(axis=2)
    return places[overlaps.sum(axis=1).argmin()]
