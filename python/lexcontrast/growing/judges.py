"""The three kinds of judge. Each scores pairs, which is slow, and then labels the scores."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.files.digests import joint_digest
from lexcontrast.growing.entailment import EntailmentModel
from lexcontrast.lexicon.links import Kind
from lexcontrast.norms import Floats
from lexcontrast.words.tokenizer import PHRASE_JOINER

Pair = tuple[str, str]
Labels = tuple[NDArray[np.uint8], Floats]

DEFAULT_JUDGE = "cross-encoder/nli-deberta-v3-xsmall"
# On the development sets this frame did best, even for nouns and adjectives. It is also short.
DEFAULT_FRAME = "They {}."

_MODEL_FILES = "*.safetensors", "*.bin", "*.json"
# After a contradiction this sure, the reverse question finds entailment once in a hundred.
_SETTLED = 0.9
_LEAST_CONTRADICTION = 0.8
# Among near neighbours the model sees entailment nearly everywhere, and people's ratings follow
# its log-odds, not its probability. These are where strength starts, and where it reaches 1.
_LOG_ODDS_OF_STRENGTH = (0.0, 5.0)
_LEAST_STRENGTH = 0.25
_LEAST_ENTAILMENT_OF_SYNONYMS = 0.97

_KINDS = {
    "synonym": Kind.SYNONYM,
    "kin": Kind.KIN,
    "antonym": Kind.ANTONYM,
    "sibling": Kind.SIBLING,
    "incompatible": Kind.SIBLING,
}


class Judge(Protocol):
    @property
    def name(self) -> str:
        """Keeps one judge's saved scores apart from another's."""

    def score(self, pairs: Sequence[Pair]) -> Floats:
        """A row of numbers for each pair."""

    def label(self, scores: Floats) -> Labels:
        """Each row's kind and strength. A strength of 0 means no link."""


class EntailmentJudge:
    """Asks whether "They sprint." entails or contradicts "They run.", and the reverse.

    `model` is a natural language inference model's name or folder. `frame` is the sentence, with
    `{}` for the word: give one in the model's language.
    """

    def __init__(self, model: StrPath = DEFAULT_JUDGE, frame: str = DEFAULT_FRAME) -> None:
        if frame.count("{}") != 1:
            raise InputError(f"frame must have one {{}} for the word, as in {DEFAULT_FRAME!r}.")
        self.model, self.frame = os.fspath(model), frame

    @cached_property
    def name(self) -> str:
        """A model that is trained further in its folder becomes another judge."""
        files = [path for pattern in _MODEL_FILES for path in Path(self.model).glob(pattern)]
        return f"{joint_digest(files) if files else self.model}: {self.frame}"

    @cached_property
    def _network(self) -> EntailmentModel:
        return EntailmentModel(self.model)

    def score(self, pairs: Sequence[Pair]) -> Floats:
        """Entailment and contradiction from the first word to the second, then the reverse."""
        scores = np.zeros((len(pairs), 4), np.float32)
        asked = np.flatnonzero([all(map(_is_readable, pair)) for pair in pairs])
        scores[asked, :2] = scores[asked, 2:] = self._ask([pairs[row] for row in asked.tolist()])
        asked = asked[scores[asked, 1] < _SETTLED]
        scores[asked, 2:] = self._ask([pairs[row][::-1] for row in asked.tolist()])
        return scores

    def label(self, scores: Floats) -> Labels:
        entailments, contradiction = scores[:, ::2], scores[:, 1::2].mean(axis=1)
        log_odds = logit(entailments.clip(1e-4, 1 - 1e-4)).mean(axis=1)
        strengths = np.interp(log_odds, _LOG_ODDS_OF_STRENGTH, (0, 1)).astype(np.float32)
        strengths[strengths < _LEAST_STRENGTH] = 0
        is_mutual = entailments.min(axis=1) > _LEAST_ENTAILMENT_OF_SYNONYMS
        kinds = np.where(is_mutual, Kind.SYNONYM, Kind.KIN).astype(np.uint8)
        # "Red" contradicts "blue" as "hot" does "cold", so the judge cannot name an antonym.
        excluded = contradiction > _LEAST_CONTRADICTION
        kinds[excluded], strengths[excluded] = Kind.SIBLING, contradiction[excluded]
        return kinds, strengths

    def _ask(self, pairs: Sequence[Pair]) -> Floats:
        premises, hypotheses = (
            [self.frame.replace("{}", pair[side].replace(PHRASE_JOINER, " ")) for pair in pairs]
            for side in (0, 1)
        )
        return self._network.ask(premises, hypotheses)


def _is_readable(word: str) -> bool:
    """Of a lone letter, a number or a part number, the model can judge only the spelling."""
    has_letters = any(map(str.isalpha, word)) and (len(word) > 1 or not word.isascii())
    return has_letters and not any(map(str.isdigit, word))


class ClassifierJudge:
    """Adel and Schütze's classifier, from `antonyms.train_classifier`. It finds only antonyms."""

    def __init__(self, classifier: Any) -> None:
        import joblib

        self.classifier = classifier
        self.name = f"classifier {joblib.hash(classifier[1:])}"

    def score(self, pairs: Sequence[Pair]) -> Floats:
        return self.classifier.decision_function(list(pairs)).astype(np.float32)[:, None]

    def label(self, scores: Floats) -> Labels:
        # The machine's margin lies at 1.
        return np.full(len(scores), Kind.ANTONYM, np.uint8), scores[:, 0].clip(0, 1)


class FunctionJudge:
    """The user's function, from a list of pairs to a verdict for each."""

    def __init__(self, function: Callable[[list[Pair]], Iterable[object]]) -> None:
        self.function = function
        self.name = f"function {getattr(function, '__qualname__', type(function).__qualname__)}"

    def score(self, pairs: Sequence[Pair]) -> Floats:
        answer = self.function(list(pairs))
        verdicts = list(answer) if isinstance(answer, Iterable) else []
        if isinstance(answer, str) or len(verdicts) != len(pairs):
            raise InputError(
                f"The judge must give one verdict for each pair in its list. For {len(pairs)} "
                f"pairs it gave {answer!r:.60}."
            )
        return np.array([_kind_and_strength(verdict) for verdict in verdicts], np.float32)

    def label(self, scores: Floats) -> Labels:
        return scores[:, 0].astype(np.uint8), scores[:, 1]


def _kind_and_strength(verdict: object) -> tuple[int, float]:
    match (verdict, 1.0) if isinstance(verdict, str) else verdict:
        case None | (None, _):
            return Kind.KIN, 0.0
        case (str(relation), Real() as strength) if relation in _KINDS:
            if 0 <= float(strength) <= 1:
                return _KINDS[relation], float(strength)
    raise InputError(
        f"A verdict must be None, a relation ({', '.join(_KINDS)}), or a relation with a "
        f"strength from 0 to 1, such as ('kin', 0.6). The judge gave {verdict!r:.60}."
    )


def as_judge(given: Any) -> Judge:
    if isinstance(given, EntailmentJudge):
        return given
    if isinstance(given, str | os.PathLike):
        return EntailmentJudge(given)
    if hasattr(given, "named_steps") and hasattr(given, "decision_function"):
        return ClassifierJudge(given)
    if callable(given):
        return FunctionJudge(given)
    raise InputError(
        "judge must be an entailment model's name or folder, a classifier from "
        f"antonyms.train_classifier, or a function of a list of pairs, not {given!r:.60}."
    )
