"""Contrast for vectors that are trained already."""

from typing import Any

import numpy as np

from lexcontrast import machine
from lexcontrast.contrast.mapping import ContrastMap
from lexcontrast.contrast.objectives import Graded
from lexcontrast.contrast.relatedness import pack_tables
from lexcontrast.contrast.teacher import Teacher
from lexcontrast.contrast.updating import rotate_onto
from lexcontrast.errors import InputError
from lexcontrast.formats.tensors import Arrays
from lexcontrast.lexicon import Lexicon, matching
from lexcontrast.lexicon.links import Kind, Links
from lexcontrast.model import Model, as_model
from lexcontrast.settings import AUTO, Settings
from lexcontrast.training import state
from lexcontrast.training.lexicon_choice import LexiconArgument, LexiconChoice, language_of
from lexcontrast.training.linking import lexicon_used, no_links
from lexcontrast.training.teachers import as_teacher
from lexcontrast.weights import row_blocks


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
    has_contrast = model.contrast_map is not None or state.is_mapped(model)
    saved = model.settings or {}
    if contrast is None:
        contrast = saved.get("contrast", Settings.contrast) if has_contrast else Settings.contrast
    settings = Settings(language=language, contrast=contrast, seed=seed, workers=workers)
    words, chosen_teacher = list(model.index_to_key), as_teacher(teacher)
    language = language_of(settings.language or model.language, words, model.counts)
    if choice.given is None and chosen_teacher is None and not (choice.built_in and language):
        raise InputError(
            "There is nothing to add. Name the vectors' language, such as language='de' "
            "(--language), or give a lexicon or a teacher."
        )
    if chosen_teacher:
        chosen_teacher.check(words)

    def match(pairs: Lexicon | None) -> Links:
        if pairs is None:
            return no_links(words)
        counts, tokenizer = model.counts, model.splitter
        links, coverage = matching.match(pairs, words, tokenizer, counts=counts, language=language)
        if pairs is chosen:
            matching.log_missing_words(coverage)
        return links

    pairs = chosen = choice.for_language(language, Graded.recipe)
    links = added = match(chosen)
    if chosen is not None and np.all(added.kinds == Kind.INFLECTION):
        raise InputError("No pair of the lexicon has both of its words in the vectors.")
    built_in, given = choice.built_in and language is not None, choice.given
    if has_contrast:
        had_built_in, had_given = state.lexicon_of(model)
        built_in, given = built_in or had_built_in, _union(had_given, given)
        pairs = _union(model.lexicon, chosen)
        links = match(pairs)

    job = _Specializing(model, settings, links, chosen_teacher)
    contrast_map = job.add_to(added, match(model.lexicon)) if has_contrast else job.fit()
    recorded = {"objective": "graded", "contrast": settings.contrast}
    recorded |= {"language": settings.language} if settings.language else {}
    recorded |= {"teacher": chosen_teacher.description} if chosen_teacher else {}
    return Model(
        words,
        job.table,
        counts=model.counts,
        tokenizer=model.splitter,
        language=language,
        integer_keys=model.integer_keys,
        lexicon=None if pairs is None else lexicon_used(pairs, links),
        contrast_map=contrast_map,
        subwords=model.subwords,
        settings=saved | recorded,
        state=_corpus_tables(model) | state.of_lexicon(built_in, given),
        inputs=[*model.inputs, *choice.files],
    )


class _Specializing:
    """Gives `table`, a copy of the model's vectors, the contrast of `links`."""

    def __init__(
        self, model: Model, settings: Settings, links: Links, teacher: Teacher | None
    ) -> None:
        self._model, self._links, self._teacher = model, links, teacher
        self._objective = Graded(contrast=settings.contrast)
        workers = machine.worker_count(settings.workers)
        self._options: dict[str, Any] = {"seed": settings.seed, "workers": workers}
        self.table = np.array(model.vectors, np.float32, order="C")

    def fit(self) -> ContrastMap:
        return self._finish(self._links)

    def add_to(self, added: Links, had: Links) -> ContrastMap | None:
        """For a model that has contrast, which a second fit on top of the first would double."""
        model, links, earlier = self._model, self._links, self._model.contrast_map
        saved = model.settings or {}
        is_new = ~np.isin(_keys(links), _keys(had))
        is_only_own = links.is_own[is_new & (links.kinds != Kind.INFLECTION)].all()
        is_same_map = is_only_own and saved.get("contrast") == self._objective.contrast
        would_lose_teacher = saved.get("teacher") and not self._teacher
        if state.is_mapped(model) and not would_lose_teacher and (self._teacher or not is_same_map):
            words, contexts = model.corpus_tables()
            self.table[:] = words
            uses_contexts = earlier is None or earlier.relatedness is not None
            refitted = self._finish(links, np.array(contexts, "f4") if uses_contexts else None)
            # A file of format version 1 has its vectors in other axes than its tables.
            is_in_corpus_axes = earlier is not None and earlier.rotation is None
            return (
                refitted if is_in_corpus_axes else rotate_onto(refitted, self.table, model.vectors)
            )
        if self._teacher or earlier is None:
            self._finish(links if self._teacher else added.select(added.is_own))
        else:
            moving = np.zeros(len(model), bool)
            moving[links.ends[is_new]] = True
            self._objective.revise(self.table, links, earlier, moving, **self._options)
        # Subwords and further training start from corpus vectors, which only the first map takes.
        return earlier and earlier.over(self.table)

    def _finish(self, links: Links, contexts: Any = None) -> ContrastMap:
        counts, teacher = self._model.counts, self._teacher
        return self._objective.finish(
            self.table, contexts, links, counts=counts, teacher=teacher, **self._options
        )


def _corpus_tables(model: Model) -> Arrays:
    """What further training starts from. Without context vectors, that is the new table itself."""
    if state.is_mapped(model):
        return {"both_tables": (model.state or {})["both_tables"]}
    words, contexts = model.corpus_tables()
    if contexts is None:
        return {}
    packed = np.array(contexts, np.float32)
    for block in row_blocks(*packed.shape):
        pack_tables(words, packed, block)
    return state.of_mapped(packed)


def _union(first: Lexicon | None, second: Lexicon | None) -> Lexicon | None:
    return second if first is None else first if second is None else first | second


def _keys(links: Links) -> np.ndarray:
    return (links.pair_keys() * len(Kind) + links.kinds) * 2 + links.is_own
