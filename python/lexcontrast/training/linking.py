"""From the choice of a lexicon to links between the rows of a run's vocabulary."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexcontrast.corpus import EncodedCorpus
from lexcontrast.lexicon import Lexicon, matching
from lexcontrast.lexicon.links import Links, Source
from lexcontrast.report import LexiconCoverage
from lexcontrast.training.lexicon_choice import language_of
from lexcontrast.training.plan import Plan


class Linking(NamedTuple):
    language: str | None
    lexicon: Lexicon | None
    links: Links
    coverage: LexiconCoverage | None


def link(plan: Plan, corpus: EncodedCorpus, totals: NDArray[np.int64]) -> Linking:
    language, choice, start = plan.settings.language, plan.lexicon, plan.start
    if choice.built_in or choice.given is not None:
        # An earlier model's words tell its language better than a few new lines can.
        judged = (start.index_to_key, start.counts) if start else (corpus.words, corpus.counts)
        language = language_of(language, *judged)
    lexicon = plan.known_lexicon or choice.for_language(language, plan.objective.recipe)
    if lexicon is None:
        return Linking(language, None, no_links(corpus.words), None)
    matched = matching.match(
        lexicon, corpus.words, corpus.tokenizer, counts=totals, language=language
    )
    return Linking(language, lexicon, *matched)


def no_links(words: list[str]) -> Links:
    return Links.of([], Source.OWN).renamed(words, np.empty(0, np.int32))


def lexicon_used(lexicon: Lexicon, links: Links) -> Lexicon:
    """The pairs that a model keeps: those among its words, and all of the user's own.

    A search engine needs `refridgerator` whether or not the corpus has it.
    """
    used = Lexicon.of_links(links.trimmed())
    own = lexicon.links.select(lexicon.links.is_own).trimmed()
    return Lexicon.of_links(own) | used if len(own) else used
