"""The public trainer: settings in, and from each corpus a model."""

from copy import copy
from dataclasses import fields
from typing import Any

from lexcontrast.corpus import Corpus
from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.model import Model, as_model
from lexcontrast.training.lexicon_choice import AUTO, LexiconArgument, LexiconChoice
from lexcontrast.training.run import EpochCallback, train
from lexcontrast.training.settings import Objective, Settings
from lexcontrast.words.tokenizer import TokenizerName


class Trainer:
    """Skip-gram with lexical contrast. It holds settings, and nothing that it has learned.

    The names are gensim's wherever gensim has the same idea; docs/api.md describes each.
    `lexicon` left out means English WordNet for English text; None means plain skip-gram.
    `["auto", "terms.csv"]` adds your own pairs to that default.
    """

    def __init__(
        self,
        *,
        vector_size: int = Settings.vector_size,
        window: int = Settings.window,
        negative: int = Settings.negative,
        sample: float = Settings.sample,
        min_count: int = Settings.min_count,
        max_final_vocab: int | None = Settings.max_final_vocab,
        epochs: int = Settings.epochs,
        alpha: float = Settings.alpha,
        min_alpha: float = Settings.min_alpha,
        lexicon: LexiconArgument = AUTO,
        objective: Objective = Settings.objective,
        contrast: float = Settings.contrast,
        tokenizer: TokenizerName = Settings.tokenizer,
        encoding: str | None = Settings.encoding,
        text_field: str | None = Settings.text_field,
        seed: int = Settings.seed,
        workers: int = Settings.workers,
        temp_dir: StrPath | None = Settings.temp_dir,
        checkpoint_seconds: float = Settings.checkpoint_seconds,
    ) -> None:
        given = locals()
        self.settings = Settings(**{field.name: given[field.name] for field in fields(Settings)})
        self._choice = LexiconChoice.of(lexicon)

    @property
    def lexicon(self) -> LexiconArgument:
        return self._choice.as_argument()

    def fit(
        self,
        corpus: Corpus,
        *,
        checkpoint: StrPath | None = None,
        start_from: Model | StrPath | None = None,
        on_epoch: EpochCallback | None = None,
    ) -> Model:
        """Train on a path, a folder, a list of paths, or an iterable of strings or token lists.

        `checkpoint` is a folder: the same call resumes from it. `start_from` is a model whose
        words are kept and trained further. `on_epoch(number, model)` may return True to stop.
        """
        start = None if start_from is None else as_model(start_from)
        if start is not None and start.vector_size != self.settings.vector_size:
            raise InputError(
                f"The model to start from has {start.vector_size} dimensions, so set "
                f"vector_size={start.vector_size}, not {self.settings.vector_size}."
            )
        return train(self.settings, self._choice, corpus, checkpoint, start, on_epoch)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments."""
        return {**vars(self.settings), "lexicon": self.lexicon}

    def set_params(self, **changes: Any) -> "Trainer":
        """Change settings, as scikit-learn's parameter searches do."""
        vars(self).update(vars(Trainer(**self.get_params() | changes)))
        return self

    def __sklearn_clone__(self) -> "Trainer":
        return copy(self)

    def __repr__(self) -> str:
        usual = Trainer().get_params()
        changed = (f"{k}={v!r}" for k, v in self.get_params().items() if v != usual[k])
        return f"Trainer({', '.join(changed)})"
