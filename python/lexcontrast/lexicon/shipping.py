"""Remakes WordNet's data files in the package.

    python -m lexcontrast.lexicon.shipping ENGLISH_FOLDER PRINCETON_FOLDER

The English pairs come from Debian's database. Synsets and senses need Princeton's own numbering.
"""

import sys
from typing import get_args

import numpy as np

from lexcontrast.files import write_bytes
from lexcontrast.lexicon import wordnet
from lexcontrast.lexicon.links import Links
from lexcontrast.lexicon.recipes import Recipe, RecipeName
from lexcontrast.lexicon.shipped import DATA


def write_data_files(english_folder: str, princeton_folder: str) -> None:
    adjectives, antonyms = wordnet.adjective_lists(english_folder)
    files = {
        "adjectives": {"all": np.array(adjectives), "antonyms": np.array(antonyms)},
        "synsets": wordnet.synset_graph(wordnet.open_wordnet(princeton_folder)).to_arrays(),
    }
    for name in get_args(RecipeName):
        files[name] = wordnet.extract_english(Recipe.named(name), english_folder).to_arrays()
    files["senses"] = wordnet.sense_arrays(Links.from_arrays(files["graded"]), princeton_folder)
    for name, arrays in files.items():
        with write_bytes(DATA / f"{name}.npz") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)


if __name__ == "__main__":
    write_data_files(*sys.argv[1:])
