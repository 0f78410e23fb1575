"""Matrices as heat maps."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lexcontrast.files import StrPath
from lexcontrast.plots.canvas import picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def heat_maps(matrices: Mapping[str, NDArray[Any]], path: StrPath) -> Figure:
    """Draw square matrices, given by title, on one colour scale with white at zero."""
    # A scale that reached the very largest weight would leave the rest too pale to read.
    limit = max(float(np.quantile(np.abs(matrix), 0.999)) for matrix in matrices.values())
    with picture(path, 5.5 * len(matrices) + 1, 5.6) as figure:
        panels = figure.subplots(1, len(matrices), squeeze=False, sharey=True)[0]
        for axes, (title, matrix) in zip(panels, matrices.items(), strict=True):
            image = axes.imshow(
                matrix, cmap="RdBu_r", vmin=-limit, vmax=limit, interpolation="none"
            )
            axes.set_title(f"{title} (mean of the diagonal {np.diagonal(matrix).mean():+.2f})")
            axes.set(xlabel="input dimension", ylabel="output dimension")
            axes.label_outer()
        figure.colorbar(image, ax=panels, label="weight", shrink=0.8, extend="both")
    return figure
