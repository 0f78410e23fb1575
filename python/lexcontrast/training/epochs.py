"""The schedule of a run: its chunks, learning rates and losses."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.corpus import EncodedCorpus
from lexcontrast.errors import InputError
from lexcontrast.machine import instruction_set
from lexcontrast.report import EpochLoss
from lexcontrast.weights import Table, row_blocks

NOISE_EXPONENT = 0.75
# About 20 ms of work: Ctrl-C waits for a chunk, and so do idle workers at the end of an epoch.
_PRODUCTS_PER_CHUNK = 200_000_000
_LARGEST_CHUNK = 20_000
_FEWEST_CHUNKS = 64
# Workers keep their own copies of the commonest rows, and merge them after each chunk.
_MOST_HOT_ROWS = 1024
_MOST_HOT_FLOATS = 1 << 19
_LEAST_HOT_USES_PER_WORKER = 1000


@dataclass(frozen=True, kw_only=True)
class LoopSettings:
    """What the loop needs of the trainer's settings, with every "auto" decided."""

    vector_size: int
    window: int
    negative: int
    sample: float
    epochs: int
    alpha: float
    min_alpha: float
    seed: int


@dataclass
class Position:
    """How far a run has come. With the two tables, it is all that resuming needs."""

    turn: int = 0
    tally: Counter[str] = field(default_factory=Counter)
    losses: list[EpochLoss] = field(default_factory=list)
    stopped_early: bool = False


def keep_probabilities(counts: NDArray[np.int64], sample: float) -> NDArray[np.float32]:
    """word2vec's subsampling. 0 turns it off, and 1 or more is a count, scaled as gensim does."""
    if sample == 0:
        return np.ones(len(counts), np.float32)
    threshold = int(sample * (3 + math.sqrt(5)) / 2) if sample >= 1 else sample * counts.sum()
    ratio = threshold / np.maximum(counts, 1)
    return np.minimum(np.sqrt(ratio) + ratio, 1).astype(np.float32)


def _hot_rows(counts: NDArray[np.int64], settings: LoopSettings, workers: int) -> int:
    """Merging damps a row's steps, so only words that have steps to spare are copied."""
    leading = counts[: min(_MOST_HOT_ROWS, _MOST_HOT_FLOATS // settings.vector_size)]
    return int(np.cumprod(leading * settings.epochs >= _LEAST_HOT_USES_PER_WORKER * workers).sum())


class Epochs:
    def __init__(
        self,
        settings: LoopSettings,
        corpus: EncodedCorpus,
        tables: tuple[Table, Table],
        contrast: _core.Contrast | None,
        workers: int,
    ) -> None:
        self._settings, self._corpus = settings, corpus
        self._tables, self._workers = tables, workers
        self._has_contrast = contrast is not None
        self._skipgram = _core.SkipGram(
            *tables,
            contrast,
            settings.vector_size,
            settings.window,
            settings.negative,
            keep_probabilities(corpus.counts, settings.sample),
            np.power(corpus.counts, NOISE_EXPONENT, dtype=np.float64),
            _hot_rows(corpus.counts, settings, workers),
            instruction_set(),
        )
        products = (settings.window + 1) * (settings.negative + 1) * max(settings.vector_size, 32)
        sizes = (_PRODUCTS_PER_CHUNK // products, len(corpus.ids) // _FEWEST_CHUNKS, _LARGEST_CHUNK)
        self.chunk_size = max(min(sizes), 1)
        self.turns = -(-len(corpus.ids) // self.chunk_size)

    def advance(self, position: Position, keep_going: Callable[[int], bool]) -> bool:
        """Train until `keep_going` says to stop. Returns whether the epoch is finished."""
        settings, epoch = self._settings, len(position.losses)
        random = np.random.default_rng([settings.seed, epoch, 1])
        fall = max(settings.alpha - settings.min_alpha, 0) / settings.epochs

        def poll(turn: int) -> bool:
            self._corpus.release_pages()
            return keep_going(turn)

        position.turn, tally = self._skipgram.run_epoch(
            self._corpus.ids,
            self.chunk_size,
            # Shuffled, so that the end of a sorted corpus does not get the last word.
            order=random.permutation(self.turns).astype(np.uint32),
            first_turn=position.turn,
            first_rate=settings.alpha - fall * epoch,
            last_rate=settings.alpha - fall * (epoch + 1),
            seed=int(random.integers(2**63)),
            workers=min(self._workers, self.turns),
            keep_going=poll,
        )
        position.tally.update(tally)
        if position.turn < self.turns:
            return False
        position.losses.append(self._checked_loss(position.tally))
        position.turn, position.tally = 0, Counter()
        return True

    def check_finite(self) -> None:
        words = self._tables[0]
        if not all(np.isfinite(words[block]).all() for block in row_blocks(*words.shape)):
            raise self._diverged()

    def _checked_loss(self, tally: Counter[str]) -> EpochLoss:
        if not tally["pairs"] and self._has_no_neighbours():
            raise InputError(
                "No line of the corpus has two words, so no word has a context to learn from. "
                "Give sentences, not one word a line or one string for each word."
            )
        skipgram = tally["skipgram_loss"] / max(tally["scored_pairs"], 1)
        untrained = (self._settings.negative + 1) * math.log(2)
        if not skipgram < 2 * untrained:
            raise self._diverged()
        contrast = tally["contrast_loss"] / max(tally["contrast_steps"], 1)
        return EpochLoss(skipgram, contrast if self._has_contrast else None)

    def _has_no_neighbours(self) -> bool:
        is_word = self._corpus.ids != _core.LINE_END
        return not (is_word[1:] & is_word[:-1]).any()

    def _diverged(self) -> InputError:
        return InputError(
            f"Training diverged at alpha={self._settings.alpha:g}. Lower alpha, such as to "
            f"{min(self._settings.alpha / 4, 0.025):g}."
        )
