"""The experiments of the mLCM paper: Pham, Lazaridou and Baroni (2015)."""

import json
import operator
from collections.abc import Iterable
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from lexcontrast.corpus import corpus_files
from lexcontrast.errors import InputError, needs_extra
from lexcontrast.evaluation import (
    Negation,
    cross_validate_negation,
    evaluate,
    held_out_pairs,
    standard_sets,
)
from lexcontrast.evaluation.negation_folds import FOLDS, Protocol
from lexcontrast.evaluation.suite import check_data
from lexcontrast.files import StrPath, write_text
from lexcontrast.lexicon import Lexicon
from lexcontrast.model import Model
from lexcontrast.plots import heat_maps, word_map
from lexcontrast.reproduce.mlcm_report import (
    MLCM,
    PROPAGATE,
    SKIP_GRAM,
    MlcmResults,
    NegationRow,
)
from lexcontrast.reproduce.papers import MLCM_SETTINGS
from lexcontrast.reproduce.trained import train_or_reuse
from lexcontrast.training import Trainer

# Figure 1: each scale of size or weight, from much to little.
SCALES = (
    ("big", "little"),
    ("large", "small"),
    ("huge", "tiny"),
    ("long", "short"),
    ("high", "low"),
    ("deep", "shallow"),
    ("wide", "narrow"),
    ("broad", "thin"),
    ("heavy", "light"),
    ("fat", "skinny"),
)

# More folds give more test pairs, but leave fewer of the operator's training pairs in the lexicon.
_MOST_FOLDS_FOR_ONE_MODEL = 3


def strict_folds(models: int) -> list[list[int]]:
    """For each strict model, the folds that its lexicon lacks and that it is scored on."""
    if not 1 <= models <= FOLDS:
        raise InputError(f"strict_models must be from 1 to {FOLDS}, not {models}.")
    scored = np.arange(min(FOLDS, models * _MOST_FOLDS_FOR_ONE_MODEL))
    return [folds.tolist() for folds in np.array_split(scored, models)]


def reproduce_mlcm(
    corpus: StrPath | Iterable[StrPath],
    folder: StrPath,
    *,
    strict_models: int = 1,
    **settings: Any,
) -> MlcmResults:
    """Train or reuse the paper's models, and write its tables and figures into `folder`.

    `settings` are `Trainer`'s, over `MLCM_SETTINGS`. Each of the `strict_models` adds a run,
    and scores up to three more folds by the strict negation protocol.
    """
    if fixed := settings.keys() & {"lexicon", "objective"}:
        raise InputError(f"The experiment sets {' and '.join(sorted(fixed))} itself. Leave it out.")
    settings = MLCM_SETTINGS | settings | {"objective": "mlcm"}
    files, folder, held_out = corpus_files(corpus), Path(folder), strict_folds(strict_models)
    lexicon = Lexicon.wordnet(recipe="mlcm")
    # Whatever can fail does so now, and not after an hour of training.
    used = Trainer(lexicon=lexicon, **settings).settings.to_dict()
    with needs_extra("plot"):
        import_module("matplotlib")
    check_data()
    (folder / "models").mkdir(parents=True, exist_ok=True)

    results = MlcmResults(
        settings={
            "corpus": [file.name for file in files],
            "trainer": used,
            "strict_folds": held_out,
            "models": {},
        }
    )

    def trained(name: str, listed: Lexicon | None) -> Model:
        trainer = Trainer(lexicon=listed, **settings)
        model = train_or_reuse(trainer, files, folder / "models" / f"{name.lower()}.safetensors")
        results.settings["models"][name] = model.report and model.report.to_dict()
        return model

    # One model is in memory at a time: the pictures keep only what they show.
    scored_folds = [fold for folds in held_out for fold in folds]
    adjectives, matrices = {}, {}
    for name, listed in ((SKIP_GRAM, None), (MLCM, lexicon)):
        model = trained(name, listed)
        # Skip-gram is split by mLCM's lexicon too, to be its baseline on the same pairs.
        results.scores[name] = evaluate(model, lexicon=lexicon)
        results.negation += _negation_rows(name, model, scored_folds)
        adjectives[name], matrices[name] = _scalar_adjectives(model), Negation.fit(model).matrix
        del model

    test_words = {word for pair in standard_sets.lenci_benotto("test") for word in pair[:2]}
    results.scores[PROPAGATE] = evaluate(
        trained(PROPAGATE, lexicon.without(test_words)), lexicon=lexicon
    )
    strict = (
        cross_validate_negation(
            trained(
                f"{MLCM}-strict-{'-'.join(map(str, folds))}",
                lexicon.without_pairs(held_out_pairs(folds)),
            ),
            "strict",
            folds=folds,
        )
        for folds in held_out
    )
    results.negation.append(NegationRow(MLCM, "strict", reduce(operator.add, strict)))

    _write_tables(results, folder)
    words, much = [word for scale in SCALES for word in scale], [scale[0] for scale in SCALES]
    word_map(adjectives, words, folder / "figure1.png", pairs=SCALES, highlight=much)
    heat_maps(matrices, folder / "figure2.png")
    return results


def _negation_rows(name: str, model: Model, strict: list[int]) -> list[NegationRow]:
    """A model with no lexicon has nothing to hold out, so it meets the strict protocol as it is."""
    harder: Protocol = "strict" if model.lexicon is None else "grouped"
    return [
        NegationRow(name, "paper", cross_validate_negation(model, "paper")),
        NegationRow(name, harder, cross_validate_negation(model, harder, folds=strict)),
    ]


def _scalar_adjectives(model: Model) -> Model:
    words = [word for scale in SCALES for word in scale if word in model]
    return Model(words, model[words])


def _write_tables(results: MlcmResults, folder: Path) -> None:
    for name, text in {
        "report.md": results.report(),
        "results.json": json.dumps(results.to_dict(), indent=2),
        "settings.json": json.dumps(results.settings, indent=2),
    }.items():
        with write_text(folder / name) as stream:
            stream.write(f"{text}\n")
