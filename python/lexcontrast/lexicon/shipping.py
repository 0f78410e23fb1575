"""Remakes the data files in the package: `python -m lexcontrast.lexicon.shipping [FOLDER]`."""

import sys
from typing import get_args

import numpy as np

from lexcontrast.files import write_bytes
from lexcontrast.lexicon import wordnet
from lexcontrast.lexicon.recipes import Recipe, RecipeName
from lexcontrast.lexicon.shipped import DATA


def write_data_files(folder: str | None = None) -> None:
    adjectives, antonyms = wordnet.adjective_lists(folder)
    files = {"adjectives": {"all": np.array(adjectives), "antonyms": np.array(antonyms)}}
    for name in get_args(RecipeName):
        files[name] = wordnet.extract_english(Recipe.named(name), folder).to_arrays()
    for name, arrays in files.items():
        with write_bytes(DATA / f"{name}.npz") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)


if __name__ == "__main__":
    write_data_files(*sys.argv[1:])
