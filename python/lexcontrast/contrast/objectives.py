"""The objectives. Each holds its constants, so a variant is another object."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.contrast import fitting, revising
from lexcontrast.contrast.gradient import Forces, graded_forces, native_contrast
from lexcontrast.contrast.mapping import ContrastMap
from lexcontrast.contrast.teacher import Teacher
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.lexicon.recipes import RecipeName
from lexcontrast.weights import Table

# These many steps take no time worth counting, so in a short run a word may step more often.
_FREE_STEPS, _LARGEST_CHANCE = 30_000, 0.25


@dataclass(frozen=True)
class Graded:
    """The default: each link pulls or pushes by its strength, in the loop and then after it."""

    recipe: ClassVar[RecipeName] = "graded"

    contrast: float = 0.5
    """From 0, which leaves the corpus's vectors, to 1."""
    context_share: float = 0.5
    """A word's context vector is a second, partly independent estimate of what it is related to."""
    pooling: float = 0.5
    """The weight, beside a form's own vector, of the mean of all its lemma's forms."""
    contrast_axes: float = 0.6
    """The share of the axes that hold contrast. In fewer, unrelated words collide by chance."""
    contrast_share: float = 0.46
    """The share of a cosine that those axes make."""
    whitening: float = 0.6
    """How far the other axes are evened out, from 0 to 1. The strongest tell only the topic."""
    sweeps: int = 20
    """They stop short of convergence, so that words keep something of where they started."""
    sibling_push: float = 0.25
    """Beside an antonym's. Siblings are related, so a hard push would cost more than it gains."""
    inferred_share: float = 0.65
    """The network's part in an unlisted word's contrast. The rest is the word's own vector."""
    inferred_beside_grown: float = 0.5
    """The weight of that contrast beside the swept one, for a word that has only grown links."""
    affix_cosine: float = 0.25
    """An affix negates only if the corpus finds the two words this related."""
    teacher_shares: tuple[float, float] = (0.3, 0.65)
    """The teacher's share of a cosine, for a name and for an ordinary word."""
    teacher_agreement: tuple[float, float] = (0.2, 0.7)
    """The teacher comes to be trusted as its cosine with what the corpus predicts of it rises
    between these multiples of the median cosine."""
    loop_target: float = 0.6
    """In the loop the whole vector moves, so its targets are milder: cosines from 0 to this."""
    loop_steps: float = 300
    """The most that one word takes in a run. Common words skip most, so rare ones get a say."""
    loop_chance: float = 0.02
    """The most that a word steps for each occurrence, which bounds the share of the time."""

    def in_loop(
        self, table: Table, dimensions: int, links: Links, kept_counts: NDArray[np.floating]
    ) -> _core.Contrast:
        """The gradient for the training loop. `kept_counts` are over all of the run's epochs."""
        pulls, pushes = graded_forces(links, self.sibling_push)
        is_linked = pulls.degrees(len(table)) + pushes.degrees(len(table)) > 0
        most = np.clip(_FREE_STEPS / max(kept_counts.sum(), 1), self.loop_chance, _LARGEST_CHANCE)
        chances = is_linked * np.minimum(self.loop_steps / np.maximum(kept_counts, 1), most)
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

        `contexts` becomes both original tables (see `pack_tables`). Without it the vectors are
        taken to be someone else's: they are not centred, and keep their lengths.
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
        revising.revise(self, vectors, links, contrast_map, moving, seed, workers)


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
    return Mlcm() if name == "mlcm" else Graded(contrast=contrast)
