"""One run from text to model."""

import time
from collections.abc import Callable
from contextlib import nullcontext

import numpy as np

from lexcontrast import machine, weights
from lexcontrast.contrast.finish import finish
from lexcontrast.contrast.gradient import mlcm_contrast
from lexcontrast.contrast.listed import loop_contrast
from lexcontrast.corpus import Corpus, EncodedCorpus, VocabularyRules, encode, open_sources
from lexcontrast.files import StrPath
from lexcontrast.lexicon import Lexicon, english, matching
from lexcontrast.model import Model
from lexcontrast.progress import logger, progress
from lexcontrast.report import TrainingReport
from lexcontrast.training import state
from lexcontrast.training.checkpoint import Checkpoint
from lexcontrast.training.epochs import Epochs, Position, keep_probabilities
from lexcontrast.training.lexicon_choice import LexiconChoice
from lexcontrast.training.settings import Settings
from lexcontrast.words.tokenizer import PHRASE_JOINER

EpochCallback = Callable[[int, Model], object]


def train(
    settings: Settings,
    choice: LexiconChoice,
    corpus: Corpus,
    checkpoint_folder: StrPath | None,
    start: Model | None,
    on_epoch: EpochCallback | None,
) -> Model:
    began = time.perf_counter()
    # What can be refused is refused before the corpus is read.
    machine.instruction_set()
    workers = machine.worker_count(settings.workers)
    sources = open_sources(
        corpus, encoding=settings.encoding, text_field=settings.text_field, workers=workers
    )
    checkpoint = None if checkpoint_folder is None else Checkpoint(checkpoint_folder, settings)

    own = matching.own_tokens(choice.given, settings.tokenizer)
    phrases = {token for token in own if PHRASE_JOINER in token}
    with encode(
        sources,
        VocabularyRules(settings.min_count, settings.max_final_vocab, own, phrases),
        tokenizer=settings.tokenizer,
        workers=workers,
        temp_dir=settings.temp_dir,
        known_words=start.index_to_key if start else None,
    ) as encoded:
        logger.info("Read %s tokens: %s words", f"{encoded.tokens:,}", f"{len(encoded.words):,}")
        lexicon = choice.for_words(encoded.words, encoded.counts, settings.objective)
        run = _Run(settings, encoded, lexicon, start, workers, began)
        run.train(checkpoint, on_epoch)
    return run.model(is_last=True)


class _Run:
    def __init__(
        self,
        settings: Settings,
        corpus: EncodedCorpus,
        lexicon: Lexicon | None,
        start: Model | None,
        workers: int,
        began: float,
    ) -> None:
        self._settings, self._corpus, self._start, self._began = settings, corpus, start, began
        self._workers = workers
        rows, size = len(corpus.words), settings.vector_size
        weights.check_memory(rows, size)
        words = weights.random_table(rows, size, settings.seed, workers)
        contexts = weights.zero_table(rows, size)
        self._tables = words, contexts
        if start is not None:
            words[: len(start), :size], contexts[: len(start), :size] = state.tables_of(start)

        self._links = self._coverage = contrast = None
        if lexicon is not None:
            self._links, self._coverage = matching.match(lexicon, corpus.words, corpus.tokenizer)
            if settings.objective == "mlcm":
                contrast = mlcm_contrast(words, size, self._links)
            else:
                kept = corpus.counts * keep_probabilities(corpus.counts, settings.sample)
                contrast = loop_contrast(words, size, self._links, kept, settings.contrast)
        self._epochs = Epochs(settings, corpus, self._tables, contrast, workers)
        self._position = Position()

    def train(self, checkpoint: Checkpoint | None, on_epoch: EpochCallback | None) -> None:
        if checkpoint:
            checkpoint.identify(self._corpus, self._links, self._start)
            self._position = checkpoint.restore(self._tables)
        position, epochs, count = self._position, self._epochs, self._settings.epochs
        shown = 0

        def keep_going(turn: int) -> bool:
            nonlocal shown
            done = (len(position.losses) + turn / epochs.turns) * self._corpus.tokens
            advance(int(done) - shown)
            shown = int(done)
            return not (checkpoint and checkpoint.is_due())

        def is_finished() -> bool:
            return position.stopped_early or len(position.losses) == count

        with progress("Training", count * self._corpus.tokens, "tokens") as advance:
            while not is_finished():
                with checkpoint.deferring_signals() if checkpoint else nullcontext():
                    ended_epoch = epochs.advance(position, keep_going)
                    if checkpoint and (is_finished() or checkpoint.is_due()):
                        checkpoint.save(self._tables, position)
                if ended_epoch and on_epoch:
                    epochs.check_finite()
                    stop = on_epoch(len(position.losses), self.model(is_last=False))
                    # Only True stops, so that a callback may return a score.
                    position.stopped_early = stop is True or stop is np.True_
                    if checkpoint and position.stopped_early:
                        checkpoint.save(self._tables, position)
        epochs.check_finite()

    def model(self, *, is_last: bool) -> Model:
        corpus, start, size = self._corpus, self._start, self._settings.vector_size
        words, contexts = (
            weights.unpadded(table, size) if is_last else table[:, :size].copy()
            for table in self._tables
        )
        kept = state.of_plain(contexts)
        if self._links is not None and self._settings.objective == "graded":
            finish(
                words,
                contexts,
                self._links,
                contrast=self._settings.contrast,
                is_english=english.looks_english(corpus.words, corpus.counts),
                seed=self._settings.seed,
                workers=self._workers,
            )
            kept = state.of_finished(contexts)
        counts = corpus.counts.copy()
        if start is not None and start.counts is not None:
            counts[: len(start)] += start.counts
        report = TrainingReport(
            tokens=corpus.tokens,
            vocabulary=len(corpus.words),
            kept_words=len(start) if start else 0,
            instruction_set=machine.instruction_set(),
            coverage=self._coverage,
            losses=list(self._position.losses),
            seconds=time.perf_counter() - self._began,
        )
        return Model(
            corpus.words,
            words,
            counts=counts,
            tokenizer=corpus.tokenizer,
            lexicon=None if self._links is None else Lexicon.of_links(self._links.trimmed()),
            settings=self._settings.to_dict(),
            report=report,
            state=kept,
        )
