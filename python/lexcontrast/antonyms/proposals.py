"""Training the classifier on a list of antonyms, and proposing antonyms for other words."""

from collections.abc import Iterable
from itertools import batched
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed
from sklearn.pipeline import Pipeline

from lexcontrast.antonyms.classifier import fit_classifier
from lexcontrast.antonyms.examples import (
    NEIGHBOURS,
    Examples,
    collect_examples,
    neighbours_of,
    without_examples,
)
from lexcontrast.antonyms.features import PairFeatures
from lexcontrast.errors import InputError, warn
from lexcontrast.files import StrPath
from lexcontrast.files.rows import write_rows
from lexcontrast.lexicon import Lexicon, as_lexicon
from lexcontrast.model import as_model

_FEWEST_TARGETS = 10
# An SVM's time grows with the square of its examples, and so few features need no more.
_MOST_TARGETS = 2500
_WORDS_AT_ONCE = 256


class Proposal(NamedTuple):
    word: str
    antonym: str
    # The distance from the classifier's boundary: higher is surer.
    score: float


def train_classifier(
    text: object,
    antonyms: Lexicon | StrPath,
    *,
    chains: object = None,
    contrast: Lexicon | StrPath | None = None,
    neighbours: int = NEIGHBOURS,
    seed: int = 0,
) -> Pipeline:
    """A pipeline from (word, candidate) rows to whether they are antonyms.

    `text` and `chains` are plain skip-gram models, of a corpus and of its coreference chains.
    `contrast` adds features from `text` specialised with that lexicon, less the example pairs.
    """
    model = as_model(text)
    features = PairFeatures(model, None if chains is None else as_model(chains))
    examples = collect_examples(model, as_lexicon(antonyms), neighbours=neighbours, seed=seed)
    if len(examples.targets) < _FEWEST_TARGETS:
        raise InputError(
            f"Only {len(examples.targets)} words have a listed antonym among their {neighbours} "
            f"nearest neighbours, and {_FEWEST_TARGETS} are needed. Give more antonyms, and "
            "vectors trained with lexicon=None, which keep antonyms near."
        )
    train, development = examples.split((0.8, 0.2), seed=seed, most_targets=_MOST_TARGETS)
    rows = np.concatenate([train, development])
    used = Examples(examples.pairs[rows], examples.labels[rows])
    if contrast is not None:
        from lexcontrast.training import specialize

        features.contrast = specialize(model, without_examples(as_lexicon(contrast), used))
    parts = np.split(np.arange(len(rows)), [len(train)])
    svm = fit_classifier(features.transform(used.pairs), used.labels, *parts)
    return Pipeline([("features", features), *svm.steps])


def propose(
    classifier: Pipeline, words: Iterable[str], *, topn: int = 3, neighbours: int = NEIGHBOURS
) -> list[Proposal]:
    """For each word, the neighbours that `train_classifier`'s pipeline is surest are antonyms."""
    if topn < 1 or neighbours < 1:
        raise InputError(f"topn and neighbours must be at least 1; got {topn} and {neighbours}.")
    model = classifier["features"].text
    found = {word: model.find(word) for word in ([words] if isinstance(words, str) else words)}
    if missing := [word for word, row in found.items() if row is None]:
        warn(f"The model lacks {len(missing)} of the words: {missing[:10]}")
    rows = list(dict.fromkeys(row for row in found.values() if row is not None))
    proposals = []
    found_nearby = neighbours_of(model, rows, neighbours)
    for nearby in map(dict, batched(found_nearby, _WORDS_AT_ONCE, strict=False)):
        pairs = [(word, other) for word, others in nearby.items() for other in others]
        features = classifier[:-1].transform(pairs)
        # The SVM's own loop has one thread, and takes most of the time.
        table = Parallel(n_jobs=-1, prefer="threads")(
            delayed(classifier[-1].decision_function)(of_one_word)
            for of_one_word in np.split(features, len(nearby))
        )
        for (word, others), scores in zip(nearby.items(), table, strict=True):
            best = np.argsort(-scores, kind="stable")[:topn]
            proposals += [
                Proposal(word, others[i], float(scores[i])) for i in best if scores[i] > 0
            ]
    return proposals


def write_proposals(path: StrPath, proposals: Iterable[Proposal]) -> None:
    """Write a table to review in a spreadsheet. `Lexicon.read` takes it as it is."""
    rows = ((word, antonym, "antonym", f"{score:.3f}") for word, antonym, score in proposals)
    write_rows(path, [("word", "related", "relation", "score"), *rows])
