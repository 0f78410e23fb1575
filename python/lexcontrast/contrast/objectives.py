"""The objectives. Each holds its constants, so a variant is another object."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.contrast import fitting
from lexcontrast.contrast.gradient import Forces, graded_forces, native_contrast
from lexcontrast.contrast.mapping import ContrastMap
from lexcontrast.contrast.teacher import Teacher
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.lexicon.recipes import RecipeName
from lexcontrast.weights import Table


@dataclass(frozen=True)
class Graded(fitting.Constants):
    """The default: each link pulls or pushes by its strength, in the loop and then after it."""

    recipe: ClassVar[RecipeName] = "graded"

    loop_target: float = 0.6
    """In the loop the whole vector moves, so its targets are milder: cosines from 0 to this."""
    loop_steps: float = 300
    """The most that one word takes in a run. Common words skip most, so rare ones get a say."""
    loop_budget: float = 0.02
    """The most steps in a run, for each token that is trained."""

    def in_loop(
        self, table: Table, dimensions: int, links: Links, kept_counts: NDArray[np.floating]
    ) -> _core.Contrast:
        """The gradient for the training loop. `kept_counts` are over all of the run's epochs."""
        pulls, pushes = graded_forces(links, self.sibling_push)
        is_linked = pulls.degrees(len(table)) + pushes.degrees(len(table)) > 0
        chances = is_linked * np.minimum(self.loop_steps / np.maximum(kept_counts, 1), 0.25)
        chances *= min(self.loop_budget * kept_counts.sum() / max(chances @ kept_counts, 1), 1)
        pulls = pulls._replace(targets=pulls.targets * self.loop_target)
        pushes = pushes._replace(targets=(1 + pushes.targets) * self.loop_target)
        return native_contrast(table, dimensions, pulls, pushes, chances, strength=self.contrast)

    def finish(
        self,
        vectors: Table,
        contexts: Table | None,
        links: Links,
        *,
        counts: NDArray[np.int64] | None = None,
        teacher: Teacher | None = None,
        seed: int,
        workers: int,
    ) -> ContrastMap:
        """Give `vectors` contrast, in place. `links.words` is the vocabulary.

        `contexts` becomes both original tables, side by side in half precision.
        """
        return fitting.fit(self, vectors, contexts, links, counts, teacher, seed, workers)

    def revise(
        self,
        vectors: Table,
        links: Links,
        contrast_map: ContrastMap,
        moving: NDArray[np.bool_],
        *,
        seed: int,
        workers: int,
    ) -> None:
        """Enforce the links of the `moving` rows on a table that has contrast, in place.

        The other rows are held still, but for the words of the user's pairs that do not hold yet.
        """
        fitting.revise(self, vectors, links, contrast_map, moving, seed, workers)


@dataclass(frozen=True)
class Mlcm:
    """Equation 4 of Pham, Lazaridou and Baroni (2015), which acts only in the loop."""

    recipe: ClassVar[RecipeName] = "mlcm"

    # From the code of the authors; the paper gives neither.
    margin: float = 0.4
    strength: float = 8.0

    def in_loop(
        self, table: Table, dimensions: int, links: Links, kept_counts: NDArray[np.floating]
    ) -> _core.Contrast:
        """A step at every occurrence of a word that has both a synonym and an antonym."""
        synonyms, antonyms = (
            Forces(ends, np.ones(len(ends)), np.zeros(len(ends)))
            for ends in (links.ends[links.kinds == kind] for kind in (Kind.SYNONYM, Kind.ANTONYM))
        )
        has_both = (synonyms.degrees(len(table)) > 0) & (antonyms.degrees(len(table)) > 0)
        return native_contrast(
            table, dimensions, synonyms, antonyms, has_both, self.strength, self.margin
        )

    def finish(self, vectors: Table, contexts: Table | None, links: Links, **_: object) -> None:
        """Leave the tables as the loop left them."""


def objective_named(name: str, contrast: float) -> Graded | Mlcm:
    return {"graded": Graded(contrast=contrast), "mlcm": Mlcm()}[name]
