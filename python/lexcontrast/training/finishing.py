"""What `fit` and `specialize` share: linking a vocabulary's rows, and making the model."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexcontrast.contrast.objectives import Graded
from lexcontrast.lexicon import Lexicon, english, matching
from lexcontrast.lexicon.links import Links
from lexcontrast.model import Model
from lexcontrast.training import state
from lexcontrast.training.continuing import Counts
from lexcontrast.training.mapper import Mapper
from lexcontrast.training.parameters import CorpusVectors
from lexcontrast.training.plan import Plan
from lexcontrast.words.tokenizer import Tokenizer


class Finisher:
    def __init__(
        self,
        plan: Plan,
        words: list[str],
        counts: Counts | None,
        tokenizer: Tokenizer | None,
        workers: int,
    ) -> None:
        self._plan, self._words, self._counts, self._tokenizer = plan, words, counts, tokenizer
        choice, start, objective = plan.lexicon, plan.start, plan.objective
        if start is not None and start.counts is None:
            # A little new text says nothing of how common such a model's words are.
            counts = None
        self.language = plan.settings.language
        if choice.built_in or choice.given is not None:
            # An earlier model's words tell its language better than a few new lines can.
            judged = (start.index_to_key, start.counts) if start else (words, counts)
            self.language = english.language_of(self.language, *judged)
        self._lexicon = plan.known_lexicon or choice.for_language(self.language, objective.recipe)
        self.links, self.coverage = Links.none_among(words), None
        if self._lexicon is not None:
            self.links, self.coverage = matching.match(
                self._lexicon, words, tokenizer, counts=counts, language=self.language
            )
        if plan.teacher:
            plan.teacher.check(words)
        self._mapper = None
        if isinstance(objective, Graded) and (self._lexicon is not None or plan.has_teacher):
            self._mapper = Mapper(plan, objective, self.links, counts, workers)
            self.links = self._mapper.links

    def model(
        self,
        corpus_vectors: CorpusVectors,
        is_moved: NDArray[np.bool_],
        settings: dict[str, Any],
        **facts: Any,
    ) -> Model:
        """`corpus_vectors` become the model's. `is_moved` tells the old rows that were trained."""
        (vectors, contexts, subwords), choice = corpus_vectors, self._plan.lexicon
        contrast_map, kept = None, state.of_plain(contexts)
        if self._mapper:
            contrast_map, kept = self._mapper.apply(vectors, contexts, is_moved)
            settings = settings | (
                {"teacher": self._mapper.teacher} if self._mapper.teacher else {}
            )
        return Model(
            self._words,
            vectors,
            counts=None if self._counts is None else self._counts.copy(),
            tokenizer=self._tokenizer,
            language=self.language,
            lexicon=self._lexicon_used(),
            contrast_map=contrast_map,
            subwords=subwords,
            settings=settings,
            state=kept | state.of_lexicon(choice.built_in and bool(self.language), choice.given),
            **facts,
        )

    def _lexicon_used(self) -> Lexicon | None:
        """The pairs among the model's words, and all of the user's own.

        A search engine needs `refridgerator` whether or not the corpus has it.
        """
        if self._lexicon is None:
            return None
        used, own = Lexicon.of_links(self.links.trimmed()), self._lexicon.links.own()
        return Lexicon.of_links(own) | used if len(own) else used
