"""What a training run did."""

from dataclasses import asdict, dataclass, field
from typing import Any, Self

_MISSING_WORDS_SHOWN = 10
_FIRST_LOSSES_SHOWN = 4


@dataclass(frozen=True)
class EpochLoss:
    """Means over one epoch: for each (word, context) pair, and for each contrast step."""

    skipgram: float
    contrast: float | None


@dataclass(frozen=True)
class LexiconCoverage:
    """How much of the lexicon the corpus could use."""

    pairs: int
    pairs_used: int
    words_covered: int
    missing_words: list[str] = field(repr=False)
    """Words of the user's own pairs that are not in the corpus."""
    licences: dict[str, str] = field(default_factory=dict, repr=False)
    """Each wordnet file that was used, and its licence."""


@dataclass(frozen=True)
class TrainingReport:
    """Sizes, speed, lexicon coverage and losses. `print` it for a summary."""

    tokens: int
    vocabulary: int
    kept_words: int
    """Words carried over from the model that training started from."""
    instruction_set: str
    coverage: LexiconCoverage | None
    losses: list[EpochLoss]
    epochs: int | None = None
    """As given or chosen. A callback may have stopped the run sooner."""
    sample: float | None = None
    language: str | None = None
    seconds: float | None = None
    """Text to vectors. It is not saved, so that equal runs give equal files."""

    @property
    def new_words(self) -> int:
        return self.vocabulary - self.kept_words

    @property
    def tokens_per_second(self) -> float | None:
        return self.tokens * len(self.losses) / self.seconds if self.seconds else None

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "seconds"}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        coverage = stored["coverage"] and LexiconCoverage(**stored["coverage"])
        losses = [EpochLoss(**loss) for loss in stored["losses"]]
        return cls(**{**stored, "coverage": coverage, "losses": losses})

    def __str__(self) -> str:
        origin = f" ({self.kept_words:,} kept, {self.new_words:,} new)" if self.kept_words else ""
        rows = {"tokens": f"{self.tokens:,}", "vocabulary": f"{self.vocabulary:,} words{origin}"}
        if self.seconds:
            rows["speed"] = f"{self.tokens_per_second:,.0f} tokens/s, {self.seconds:.1f} s in all"
        if self.epochs:
            rows["schedule"] = f"epochs={self.epochs}, sample={self.sample:g}"
        if self.language:
            rows["language"] = self.language
        rows["instruction set"] = self.instruction_set
        if used := self.coverage:
            rows["lexicon"] = (
                f"{used.pairs_used:,} of {used.pairs:,} pairs, on {used.words_covered:,} words "
                f"({used.words_covered / self.vocabulary:.0%} of the vocabulary)"
            )
            if missing := used.missing_words:
                more = ", ..." if len(missing) > _MISSING_WORDS_SHOWN else ""
                shown = ", ".join(missing[:_MISSING_WORDS_SHOWN])
                rows["not in the corpus"] = f"{len(missing):,} of your words: {shown}{more}"
            for number, (file, licence) in enumerate(used.licences.items(), 1):
                rows[f"wordnet {number}"] = f"{file} ({licence})"
        for number, loss in enumerate(self.losses, 1):
            if _FIRST_LOSSES_SHOWN < number < len(self.losses):
                continue
            contrast = "" if loss.contrast is None else f", contrast {loss.contrast:.4f}"
            rows[f"epoch {number} loss"] = f"skip-gram {loss.skipgram:.4f}{contrast}"
        return "\n".join(f"{name:<18}{value}" for name, value in rows.items())
