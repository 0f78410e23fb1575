"""Contrast for vectors that are trained already: continued training, on no text."""

from typing import Any

import numpy as np

from lexcontrast import machine
from lexcontrast.errors import InputError
from lexcontrast.lexicon import english, matching
from lexcontrast.lexicon.links import Kind
from lexcontrast.model import Model, as_model
from lexcontrast.settings import AUTO, Settings
from lexcontrast.training import state
from lexcontrast.training.finishing import Finisher
from lexcontrast.training.lexicon_choice import LexiconArgument, LexiconChoice
from lexcontrast.training.parameters import CorpusVectors
from lexcontrast.training.plan import Request, make_plan


def specialize(
    vectors: object,
    lexicon: LexiconArgument = AUTO,
    *,
    language: str | None = None,
    teacher: object = None,
    contrast: float | None = None,
    seed: int = Settings.seed,
    workers: int = Settings.workers,
) -> Model:
    """A new model with the lexicon's contrast, from a Model, a path or gensim's KeyedVectors.

    It needs no corpus, and answers in its input's axes. A model that has contrast already keeps
    its pairs, and gains these. `language` and `contrast` left out are the model's, if it has them.
    """
    choice, model = LexiconChoice.of(lexicon), as_model(vectors)
    language = english.language_of(language or model.language, model.index_to_key, model.counts)
    if choice.given is None and teacher is None and not (choice.built_in and language):
        raise InputError(
            "There is nothing to add. Name the vectors' language, such as language='de' "
            "(--language), or give a lexicon or a teacher."
        )
    given: dict[str, Any] = {"objective": "graded", "language": language, "teacher": teacher}
    given |= {"seed": seed, "workers": workers}
    if contrast is not None or not state.has_contrast(model):
        given["contrast"] = Settings.contrast if contrast is None else contrast
    choice = choice.added_to(model) if state.has_contrast(model) else choice
    plan = make_plan(Request(given, choice, model, inherits_pairs=False))

    words = list(model.index_to_key)
    finisher = Finisher(plan, words, model.counts, model.splitter, machine.worker_count(workers))
    if finisher.coverage:
        if np.all(finisher.links.kinds == Kind.INFLECTION):
            raise InputError("No pair of the lexicon has both of its words in the vectors.")
        matching.log_missing_words(finisher.coverage)
    table, contexts = (
        None if table is None else np.array(table, np.float32, order="C")
        for table in model.corpus_tables()
    )
    assert table is not None
    recorded = {name: getattr(plan.settings, name) for name in ("objective", "contrast")}
    return finisher.model(
        CorpusVectors(table, contexts, model.subwords),
        np.zeros(len(model), bool),
        (model.settings or {}) | recorded,
        integer_keys=model.integer_keys,
        inputs=[*model.inputs, *choice.files],
    )
