"""Contrast for vectors that were trained elsewhere."""

import numpy as np

from lexcontrast import machine
from lexcontrast.contrast.finish import finish
from lexcontrast.errors import InputError
from lexcontrast.lexicon import Lexicon, english, matching
from lexcontrast.model import Model, as_model
from lexcontrast.training.lexicon_choice import AUTO, LexiconArgument, LexiconChoice
from lexcontrast.training.settings import Settings


def specialize(
    vectors: object,
    lexicon: LexiconArgument = AUTO,
    *,
    contrast: float = Settings.contrast,
    seed: int = Settings.seed,
    workers: int = Settings.workers,
) -> Model:
    """A new model with the lexicon's contrast, from a Model, a path or gensim's KeyedVectors.

    It needs no corpus. The commonest words should come first, as they do in most vector files.
    """
    settings = Settings(contrast=contrast, seed=seed, workers=workers)
    choice = LexiconChoice.of(lexicon)
    model = as_model(vectors)
    words = list(model.index_to_key)
    if (chosen := choice.for_words(words, None, "graded")) is None:
        raise InputError("There is nothing to add. Give a lexicon for the vectors' language.")
    links, coverage = matching.match(chosen, words, model.tokenizer)
    if not coverage.pairs_used:
        raise InputError("No pair of the lexicon has both of its words in the vectors.")
    matching.log_missing_words(coverage)

    table = np.array(model.vectors, np.float32)
    finish(
        table,
        None,
        links,
        contrast=settings.contrast,
        is_english=english.looks_english(words, None),
        seed=settings.seed,
        workers=machine.worker_count(settings.workers),
    )
    return Model(
        words,
        table,
        counts=model.counts,
        tokenizer=model.tokenizer,
        lexicon=Lexicon.of_links(links.trimmed()),
        settings=(model.settings or {}) | {"objective": "graded", "contrast": settings.contrast},
    )
