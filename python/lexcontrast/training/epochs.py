"""The schedule of a run: its chunks, learning rates and losses."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lexcontrast import _core
from lexcontrast.corpus import EncodedCorpus
from lexcontrast.errors import InputError
from lexcontrast.machine import instruction_set
from lexcontrast.report import EpochLoss
from lexcontrast.subwords import Bags
from lexcontrast.training.rounds import Rounds
from lexcontrast.weights import Table, row_blocks

Algorithm = Literal["skipgram", "cbow"]

# About 20 ms of work: Ctrl-C waits for a chunk, and so do idle workers at the end of an epoch.
_PRODUCTS_PER_CHUNK = 200_000_000
_LARGEST_CHUNK = 20_000
_FEWEST_CHUNKS = 64
# A word is composed from its n-grams once for each chunk, so chunks are longer with subwords.
_SUBWORD_CHUNKS = 8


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
    algorithm: Algorithm = "skipgram"
    ns_exponent: float = 0.75
    shrink_windows: bool = True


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


def noise_weights(counts: NDArray[np.int64], exponent: float) -> NDArray[np.float64]:
    """Each count to that power. A word that this corpus lacks is never noise."""
    logarithms = np.log(np.maximum(counts, 1)) * exponent
    # Scaled so that the largest is 1, since no exponent may overflow.
    return np.exp(np.where(counts > 0, logarithms - logarithms[counts > 0].max(), -np.inf))


def _chunk_size(settings: LoopSettings, ids: int, has_subwords: bool) -> int:
    """A checkpoint counts chunks, so a change here needs a new version of those."""
    products = (settings.window + 1) * (settings.negative + 1) * max(settings.vector_size, 32)
    size = min(_PRODUCTS_PER_CHUNK // products, _LARGEST_CHUNK)
    return max(min(size * (_SUBWORD_CHUNKS if has_subwords else 1), ids // _FEWEST_CHUNKS), 1)


class Epochs:
    def __init__(
        self,
        settings: LoopSettings,
        corpus: EncodedCorpus,
        tables: tuple[Table, Table],
        contrast: _core.Contrast | None,
        workers: int,
        bags: Bags | None = None,
    ) -> None:
        """With `bags`, the first table holds the n-grams' rows after the words' own."""
        self._settings, self._corpus, self._tables = settings, corpus, tables
        self._has_contrast = contrast is not None
        self.chunk_size = _chunk_size(settings, len(corpus.ids), bags is not None)
        self.turns = -(-len(corpus.ids) // self.chunk_size)
        self._workers = workers = min(workers, self.turns)
        keep = keep_probabilities(corpus.counts, settings.sample)
        # In continued training the counts take in earlier text too.
        kept = corpus.counts * keep * min(len(corpus.ids) / corpus.counts.sum(), 1)
        rounds = Rounds.plan(kept, 1 if bags is None else self.turns, workers)
        hot_ngrams, native_bags = 0, None
        if bags is not None:
            hot_ngrams = rounds.hot_ngrams(bags, settings.vector_size)
            native_bags = rounds.native_bags(bags, len(tables[0]) - len(tables[1]), hot_ngrams)
        self._loop = _core.Loop(
            *tables,
            contrast,
            native_bags,
            settings.algorithm,
            settings.vector_size,
            settings.window,
            settings.shrink_windows,
            settings.negative,
            keep,
            noise_weights(corpus.counts, settings.ns_exponent),
            rounds.hot_rows(kept * settings.epochs, settings.vector_size),
            hot_ngrams,
            rounds.batches,
            instruction_set(),
        )

    def advance(self, position: Position, keep_going: Callable[[int], bool]) -> bool:
        """Train until `keep_going` says to stop. Returns whether the epoch is finished."""
        settings, epoch = self._settings, len(position.losses)
        random = np.random.default_rng([settings.seed, epoch, 1])
        fall = max(settings.alpha - settings.min_alpha, 0) / settings.epochs

        def poll(turn: int) -> bool:
            self._corpus.release_pages()
            return keep_going(turn)

        position.turn, tally = self._loop.run_epoch(
            self._corpus.ids,
            self.chunk_size,
            # Shuffled, so that the end of a sorted corpus does not get the last word.
            order=random.permutation(self.turns).astype(np.uint32),
            first_turn=position.turn,
            first_rate=settings.alpha - fall * epoch,
            last_rate=settings.alpha - fall * (epoch + 1),
            seed=int(random.integers(2**63)),
            workers=self._workers,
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
