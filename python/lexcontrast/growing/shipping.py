"""Remakes the model-labelled English pairs that come with the package.

python -m lexcontrast.growing.shipping MODEL VERDICTS TEXT...
"""

import calendar
import logging
import string
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from lexcontrast.files import StrPath, read_bytes, write_bytes
from lexcontrast.growing.candidates import is_only_a_form
from lexcontrast.growing.run import grow
from lexcontrast.lexicon import Lexicon
from lexcontrast.lexicon.shipped import DATA
from lexcontrast.model import Model, load
from lexcontrast.progress import logger
from lexcontrast.words.languages import ENGLISH

WORDS, NEIGHBOURS = 20_000, 16

_SEPARATORS = string.punctuation.replace("-", "").replace("'", "").encode()
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_BYTES_AT_ONCE = 1 << 22


def ordinary_words(model: Model, texts: Iterable[StrPath]) -> Model:
    """The model, less names, inflections and function words.

    A word is ordinary if WordNet has it, or if the text mostly writes it in lower case.
    Days and months have capitals only by convention.
    """
    assert model.counts is not None
    written: Counter[bytes] = Counter()
    for path in texts:
        with read_bytes(path) as stream:
            while lines := stream.readlines(_BYTES_AT_ONCE):
                written.update(b"".join(lines).translate(_TO_SPACES).split())
    wordnet = Lexicon.wordnet()
    is_form = dict(zip(wordnet.links.words, is_only_a_form(wordnet.links).tolist(), strict=True))
    dates = {name.lower() for name in (*calendar.day_name, *calendar.month_name)}

    def is_ordinary(word: str, count: int) -> bool:
        if word in is_form:
            return not is_form[word]
        is_lower_case = 2 * written[word.encode()] > count
        return word in dates or (is_lower_case and word not in ENGLISH_STOP_WORDS)

    rows = [
        row
        for row, (word, count) in enumerate(zip(model, model.counts.tolist(), strict=True))
        if len(word) > 2 and word.isascii() and word.isalpha() and is_ordinary(word, count)
    ]
    words = [model.index_to_key[row] for row in rows]
    return Model(words, model.vectors[rows], counts=model.counts[rows], lexicon=wordnet)


def write_grown_pairs(model: StrPath, verdicts: StrPath, *texts: StrPath) -> None:
    ordinary = ordinary_words(load(model), texts)
    grown = grow(ordinary, budget=WORDS, neighbours=NEIGHBOURS, checkpoint=verdicts)
    links = replace(grown.links, language=ENGLISH)
    with write_bytes(DATA / "grown.npz") as file:
        np.savez_compressed(file, allow_pickle=False, **links.to_arrays())


if __name__ == "__main__":
    logging.basicConfig()
    logger.setLevel(logging.INFO)
    write_grown_pairs(*sys.argv[1:])
