"""The data that comes with the package. `shipping.py` remakes WordNet's part of it."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexcontrast.lexicon.links import Links
from lexcontrast.lexicon.recipes import RecipeName

DATA = Path(__file__).parent / "data"


def _links(name: str) -> Links:
    with np.load(DATA / f"{name}.npz") as arrays:
        return Links.from_arrays(arrays)


@cache
def wordnet_links(recipe: RecipeName) -> Links:
    return _links(recipe)


@cache
def english_links() -> Links:
    """WordNet's links, and the model-labelled ones between words that WordNet does not link."""
    return wordnet_links("graded").followed_by(_links("grown"))


def english_senses() -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]]:
    """For each sense: its word's place in `english_links`, its synset's number in Princeton's
    graph, and its share of the word's uses."""
    with np.load(DATA / "senses.npz") as arrays:
        return arrays["words"], arrays["synsets"], arrays["percent"] / np.float32(100)


@cache
def adjective_list(name: str) -> list[Any]:
    with np.load(DATA / "adjectives.npz") as arrays:
        return arrays[name].tolist()
