"""Where in a vector contrast lies: on the axes where the corpus has least to say."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexcontrast.contrast.algebra import as_long_as, principal_axes
from lexcontrast.norms import Floats, unit

# In a small corpus a few axes hold nearly all, and whitening must not raise the others' noise.
_WEAKEST_VARIANCE = 0.02


@dataclass(frozen=True)
class Subspace:
    axes: Floats
    """The principal axes as columns, least variance first. The leading ones hold contrast."""
    scales: Floats
    """What partly whitens each of the others, which keep relatedness."""
    shares: Floats
    """Contrast's share of a cosine, and the part of the way there that a word goes."""

    @classmethod
    def fit(
        cls, sample: Floats, *, axes_share: float, share: float, whitening: float, contrast: float
    ) -> Self:
        variances, axes = principal_axes(sample)
        kept = variances[max(int(len(axes) * axes_share), 1) :] / (variances[-1] or 1)
        scales = np.maximum(kept, _WEAKEST_VARIANCE) ** (-whitening / 2)
        return cls(axes, scales.astype(np.float32), np.array([share, 2 * contrast], np.float32))

    @property
    def size(self) -> int:
        return len(self.axes) - len(self.scales)

    def contrasts(self, vectors: Floats) -> Floats:
        return unit(vectors @ self.axes[:, : self.size])

    def related(self, vectors: Floats) -> Floats:
        return unit(vectors @ self.axes[:, self.size :])

    def blend(
        self, vectors: Floats, contrasts: Floats, trust: Floats | float = 1.0, whiten: bool = True
    ) -> Floats:
        """The vectors with these contrasts on the leading axes, and with their own lengths."""
        share, reach = self.shares.tolist()
        related = vectors @ (self.axes[:, self.size :] * (self.scales if whiten else 1))
        joined = np.hstack([share**0.5 * contrasts, (1 - share) ** 0.5 * unit(related)])
        blended, own = joined @ self.axes.T, unit(vectors)
        blended -= own
        blended *= np.asarray(reach * trust, np.float32)[..., None]
        blended += own
        return as_long_as(blended, vectors)

    def negate(self, vectors: Floats, stems: Floats) -> Floats:
        """The vectors, on their own topics, but on the other side from `stems`."""
        opposed = self.contrasts(vectors)
        opposed -= 2 * self.contrasts(stems)
        return self.blend(vectors, unit(opposed), whiten=False)
