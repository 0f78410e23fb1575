"""One run from text to model."""

import time
from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from dataclasses import fields, replace

import numpy as np

from lexcontrast import machine
from lexcontrast.corpus import Corpus, EncodedCorpus, VocabularyRules, encode, open_sources
from lexcontrast.files import StrPath
from lexcontrast.model import Model
from lexcontrast.progress import logger, progress
from lexcontrast.report import TrainingReport
from lexcontrast.training.checkpoint import Checkpoint, open_checkpoint
from lexcontrast.training.continuing import Start
from lexcontrast.training.epochs import Epochs, LoopSettings, Position, keep_probabilities
from lexcontrast.training.finishing import Finisher
from lexcontrast.training.parameters import Parameters
from lexcontrast.training.plan import Plan, Request, make_plan
from lexcontrast.training.schedule import with_schedule

EpochCallback = Callable[[int, Model], object]


def train(
    request: Request, corpus: Corpus, folder: StrPath | None, on_epoch: EpochCallback | None
) -> Model:
    began = time.perf_counter()
    with ExitStack() as stack:
        # What can be refused is refused before the corpus is read.
        machine.instruction_set()
        checkpoint = None if folder is None else stack.enter_context(open_checkpoint(folder))
        plan = checkpoint.plan(request) if checkpoint else make_plan(request)
        settings, workers = plan.settings, machine.worker_count(plan.settings.workers)
        sources = open_sources(
            corpus, encoding=settings.encoding, text_field=settings.text_field, workers=workers
        )
        encoding = encode(
            sources,
            VocabularyRules(
                settings.min_count, settings.max_final_vocab, plan.own_terms, settings.phrases
            ),
            tokenizer=plan.splitter,
            workers=workers,
            temp_dir=settings.temp_dir,
            known_words=plan.start.index_to_key if plan.start else None,
        )
        encoded = stack.enter_context(encoding)
        logger.info("Read %s tokens: %s words", f"{encoded.tokens:,}", f"{len(encoded.words):,}")
        inputs = [*sources.files, *request.lexicon.files]
        run = _Run(plan, encoded, checkpoint, workers, began, inputs)
        run.train(on_epoch)
    return run.model(is_last=True)


class _Run:
    def __init__(
        self,
        plan: Plan,
        corpus: EncodedCorpus,
        checkpoint: Checkpoint | None,
        workers: int,
        began: float,
        inputs: list[StrPath],
    ) -> None:
        self._plan, self._corpus, self._checkpoint = plan, corpus, checkpoint
        self._began, self._inputs = began, inputs
        start = None if plan.start is None else Start(plan.start)
        totals = start.total_counts(corpus.counts) if start else corpus.counts
        tokenizer = corpus.tokenizer
        if plan.start and plan.start.splitter:
            # An update that came already split says nothing of how queries are to be split.
            tokenizer = replace(tokenizer, name=plan.splitter.name)
        self._finisher = Finisher(plan, corpus.words, totals, tokenizer, workers)
        links = self._finisher.links

        sampled = start.sampling_counts(corpus.counts) if start else corpus.counts
        lines = len(corpus.ids) - int(corpus.counts.sum())
        settings = with_schedule(plan.settings, corpus.counts, lines, sampled if start else None)
        if checkpoint:
            checkpoint.identify(plan, corpus, links)
            settings = checkpoint.schedule(settings)
        self._settings, self._epoch_count = settings, int(settings.epochs)

        self._parameters = Parameters(settings, corpus, start, workers)
        parameters, contrast = self._parameters, None
        if links:
            kept = corpus.counts * keep_probabilities(sampled, float(settings.sample))
            kept *= self._epoch_count
            contrast = plan.objective.in_loop(
                parameters.word_rows, settings.vector_size, links, kept
            )
        loop = LoopSettings(**{f.name: getattr(settings, f.name) for f in fields(LoopSettings)})
        drawn = replace(corpus, counts=sampled)
        self._epochs = Epochs(loop, drawn, parameters.tables, contrast, workers, parameters.bags)
        self._position = checkpoint.restore(parameters.tables) if checkpoint else Position()

    def train(self, on_epoch: EpochCallback | None) -> None:
        position, epochs, checkpoint = self._position, self._epochs, self._checkpoint
        tables, tokens, shown = self._parameters.tables, self._corpus.tokens, 0

        def keep_going(turn: int) -> bool:
            nonlocal shown
            done = int((len(position.losses) + turn / epochs.turns) * tokens)
            advance(done - shown)
            shown = done
            return not (checkpoint and checkpoint.is_due())

        def is_finished() -> bool:
            return position.stopped_early or len(position.losses) == self._epoch_count

        with progress("Training", self._epoch_count * tokens, "tokens") as advance:
            while not is_finished():
                with checkpoint.deferring_signals() if checkpoint else nullcontext():
                    ended_epoch = epochs.advance(position, keep_going)
                    if checkpoint and (is_finished() or checkpoint.is_due()):
                        checkpoint.save(tables, position)
                if ended_epoch and on_epoch:
                    epochs.check_finite()
                    with (
                        checkpoint.saving_if_left(tables, position) if checkpoint else nullcontext()
                    ):
                        stop = on_epoch(len(position.losses), self.model(is_last=False))
                    # Only True stops, so that a callback may return a score.
                    position.stopped_early = stop is True or stop is np.True_
                    if checkpoint and position.stopped_early:
                        checkpoint.save(tables, position)
        epochs.check_finite()
        # The loop holds a copy of the links, and the map is about to need the memory.
        del self._epochs

    def model(self, *, is_last: bool) -> Model:
        corpus, start = self._corpus, self._plan.start
        model = self._finisher.model(
            self._parameters.corpus_vectors(spoil=is_last),
            corpus.counts > 0,
            self._settings.to_dict(),
            integer_keys=corpus.integer_tokens or bool(start and start.integer_keys),
            inputs=self._inputs,
        )
        model.report = self._report()
        return model

    def _report(self) -> TrainingReport:
        return TrainingReport(
            tokens=self._corpus.tokens,
            vocabulary=len(self._corpus.words),
            kept_words=len(self._plan.start or ()),
            instruction_set=machine.instruction_set(),
            coverage=self._finisher.coverage,
            losses=list(self._position.losses),
            epochs=self._epoch_count,
            sample=float(self._settings.sample),
            language=self._finisher.language,
            seconds=time.perf_counter() - self._began,
        )
