"""The experiments of Adel and Schütze (2014): vectors from coreference chains, and antonyms."""

import json
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from lexcontrast.antonyms import collect_examples
from lexcontrast.antonyms.nouns import find_nouns
from lexcontrast.coref import chain_statistics, mine, read_chains
from lexcontrast.coref.chains import write_chains
from lexcontrast.coref.resolvers import english_parser
from lexcontrast.corpus import corpus_files
from lexcontrast.errors import InputError, needs_extra
from lexcontrast.files import StrPath, write_text
from lexcontrast.files.downloads import data_file
from lexcontrast.lexicon import Lexicon
from lexcontrast.model import Model
from lexcontrast.plots import word_map
from lexcontrast.progress import logger
from lexcontrast.reproduce import coref_report as report
from lexcontrast.reproduce.coref_classifier import classify, feature_sets
from lexcontrast.reproduce.papers import COREF_SETTINGS
from lexcontrast.reproduce.trained import train_or_reuse
from lexcontrast.training import Trainer
from lexcontrast.words.tokenizer import tokenize

# The paper's text names the first two pairs of its Figure 1.
FIGURE_PAIRS = (
    ("guilt", "innocence"),
    ("toughness", "frailty"),
    ("victory", "defeat"),
    ("friend", "enemy"),
    ("wealth", "poverty"),
    ("success", "failure"),
    ("buyer", "seller"),
    ("strength", "weakness"),
)

_HELD_OUT_CHAINS = 0.15
# The pairs in a chain grow with the square of its words, so a few huge chains would swamp Table 2.
_WORDS_OF_A_CHAIN = 50


def reproduce(
    corpus: StrPath | Iterable[StrPath],
    folder: StrPath,
    *,
    chains: StrPath | None = None,
    antonyms: StrPath | None = None,
    splits: int = 10,
    **settings: Any,
) -> report.CorefResults:
    """Mine chains, train or reuse the vectors, and write the tables and figure into `folder`.

    `antonyms` has a word and its antonyms on each line. `settings` are `Trainer`'s.
    """
    if splits < 2:
        raise InputError(f"splits must be at least 2, to give a spread; got {splits}.")
    # Whatever can fail does so now, and not after an hour of mining.
    settings, encoding = COREF_SETTINGS | settings | {"lexicon": None}, settings.get("encoding")
    # Chain files are always UTF-8.
    text_trainer, trainer = Trainer(**settings), Trainer(**settings).set_params(encoding=None)
    files, folder = corpus_files(corpus), Path(folder)
    listed = Lexicon.read(antonyms or data_file("lexicon-ono/antonym.txt"), relation="antonym")
    with needs_extra("plot"):
        import_module("matplotlib")
    english_parser()
    (folder / "models").mkdir(parents=True, exist_ok=True)

    statistics = (
        chain_statistics(chains) if chains else mine(files, folder / "chains", encoding=encoding)
    )
    chains = chains or folder / "chains"
    text = train_or_reuse(text_trainer, files, folder / "models/text.safetensors")
    coref = train_or_reuse(trainer, chains, folder / "models/chains.safetensors")
    write_chains(folder / "models/most-chains.txt", _part_of(chains, held_out=False))
    coref_of_most = train_or_reuse(
        trainer, folder / "models/most-chains.txt", folder / "models/most-chains.safetensors"
    )
    models = {report.TEXT: text, report.COREF: coref}

    paper_style, hard = (collect_examples(text, listed, hard=hard) for hard in (False, True))
    examples, first_hard = paper_style + hard, len(paper_style.labels)
    data_sets = {
        report.ALL_WORDS: np.arange(first_hard),
        report.NOUNS: paper_style.rows_of(find_nouns(paper_style.targets, files, encoding)),
        report.HARD: np.arange(first_hard, len(examples.labels)),
    }
    results = report.CorefResults(
        settings=trainer.settings.to_dict(),
        chains=statistics,
        targets={name: len(rows) // 2 for name, rows in data_sets.items()},
        neighbours={name: _neighbours(model) for name, model in models.items()},
        cosines=_cosines_within(
            _part_of(chains, held_out=True), {report.TEXT: text, report.COREF: coref_of_most}
        ),
        scores=classify(examples, feature_sets(examples, text, coref), data_sets, splits),
    )
    for name, content in ("report.md", results), ("results.json", json.dumps(results.to_dict())):
        with write_text(folder / name) as stream:
            stream.write(f"{content}\n")
    pairs = [pair for pair in FIGURE_PAIRS if all(w in text and w in coref for w in pair)]
    if len(pairs) > 1:
        word_map(models, [w for pair in pairs for w in pair], folder / "figure1.png", pairs=pairs)
    else:
        logger.warning("Figure 1 is not drawn: the chains lack its words.")
    return results


def _part_of(chains: StrPath, *, held_out: bool) -> Iterator[list[str]]:
    """The last 15% of the chains or the rest, so that the two come from different documents."""
    cut = (1 - _HELD_OUT_CHAINS) * sum(1 for _ in read_chains(chains))
    return (chain for n, chain in enumerate(read_chains(chains)) if (n >= cut) == held_out)


def _neighbours(model: Model) -> dict[str, list[str]]:
    return {
        word: [other for other, _ in model.most_similar(word, topn=5)] if word in model else []
        for word in ("his", "woman")
    }


def _cosines_within(
    chains: Iterable[list[str]], models: dict[str, Model]
) -> dict[str, list[float]]:
    """The least, greatest and median cosine of two different words in one chain."""
    shared = set.intersection(*(set(model.index_to_key) for model in models.values()))
    vectors = {name: model.get_normed_vectors() for name, model in models.items()}
    found: dict[str, list[Any]] = {name: [] for name in models}
    for chain in chains:
        words = [word for word in dict.fromkeys(tokenize(" ".join(chain))) if word in shared]
        if len(words) < 2:
            continue
        for name, model in models.items():
            rows = vectors[name][[model.key_to_index[word] for word in words[:_WORDS_OF_A_CHAIN]]]
            found[name].append((rows @ rows.T)[np.tri(len(rows), k=-1, dtype=bool)])
    if not all(found.values()):
        raise InputError("No held-out chain has two known words. Give a larger corpus.")
    return {
        name: np.quantile(np.concatenate(cosines), [0, 1, 0.5]).tolist()
        for name, cosines in found.items()
    }
