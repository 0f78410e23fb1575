"""The data that comes with the package. `shipping.py` remakes WordNet's part of it."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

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
    wordnet = wordnet_links("graded")
    if not (DATA / "grown.npz").exists():
        return wordnet
    return wordnet.followed_by(_links("grown"))


@cache
def adjective_list(name: str) -> list[Any]:
    with np.load(DATA / "adjectives.npz") as arrays:
        return arrays[name].tolist()
