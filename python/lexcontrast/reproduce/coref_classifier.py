"""Table 3 of Adel and Schütze (2014): antonym classification, with controls of our own."""

from typing import Any

import numpy as np
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

from lexcontrast.antonyms import Examples, fit_classifier
from lexcontrast.antonyms.examples import without_examples
from lexcontrast.antonyms.features import Table, closeness, combine
from lexcontrast.errors import InputError
from lexcontrast.lexicon import Lexicon
from lexcontrast.model import Model
from lexcontrast.model.nearest import Rows
from lexcontrast.progress import progress
from lexcontrast.reproduce import coref_report as report
from lexcontrast.training import specialize

# Each split draws a data set of the paper's size.
_TARGETS = 2337
_UNSEEN_WORD_FOLDS = 4


def feature_sets(examples: Examples, text: Model, coref: Model) -> dict[str, Table]:
    in_text, in_chains = closeness(text, examples.pairs), closeness(coref, examples.pairs)
    # WordNet alone: the list that gives the labels never reaches the vectors.
    lexicon = without_examples(Lexicon.wordnet(), examples)
    unseen_words = np.zeros_like(in_text)
    with progress("Specialising", 1 + _UNSEEN_WORD_FOLDS, "models") as advance:
        unseen_pairs = closeness(specialize(text, lexicon), examples.pairs)
        advance(1)
        shuffled = np.random.default_rng(0).permutation(examples.targets).tolist()
        for fold in range(_UNSEEN_WORD_FOLDS):
            targets = shuffled[fold::_UNSEEN_WORD_FOLDS]
            forms = [form for word in targets for form in (word, *lexicon.inflections(word))]
            rows, blind = examples.rows_of(targets), specialize(text, lexicon.without(forms))
            unseen_words[rows] = closeness(blind, examples.pairs[rows])
            advance(1)
    has_antonym = [
        any(map(lexicon.antonyms, [word, *lexicon.inflections(word)]))
        for word in examples.pairs[:, 1]
    ]
    return {
        report.TEXT: combine(text=in_text),
        report.COREF: combine(chains=in_chains),
        report.BOTH: combine(in_text, in_chains),
        report.CONTRAST: combine(in_text, in_chains, unseen_pairs),
        report.CONTRAST_UNSEEN: combine(in_text, in_chains, unseen_words),
        # What chains and WordNet give away by merely having the words, with no use of vectors.
        report.IN_CHAINS: np.column_stack([in_text, in_chains[:, 1] > 0]),
        report.IN_WORDNET: np.column_stack([in_text, has_antonym]),
    }


def classify(
    examples: Examples, tables: dict[str, Table], data_sets: dict[str, Rows], splits: int
) -> report.SplitScores:
    scores: report.SplitScores = {}
    labels = examples.labels
    with progress("Classifying", splits, "splits") as advance:
        for seed in range(splits):
            parts = examples.split((0.8, 0.1, 0.1), seed=seed, most_targets=_TARGETS)
            for words, members in data_sets.items():
                train, *scored = (np.intersect1d(rows, members) for rows in parts)
                if not all(map(len, scored)):
                    raise InputError(f"There are too few examples for {words}. Give more text.")
                for name, features in tables.items():
                    svm = fit_classifier(features, labels, train, scored[0])
                    for part, rows in zip(report.PARTS, scored, strict=True):
                        measured = _measures(labels[rows], svm.predict(features[rows]))
                        scores.setdefault((words, name, part), []).append(measured)
            advance(1)
    return scores


def _measures(truth: Any, answers: Any) -> report.Measures:
    precision, recall, f1, _ = precision_recall_fscore_support(
        truth, answers, average="binary", zero_division=0
    )
    return report.Measures(precision, recall, f1, accuracy_score(truth, answers))
