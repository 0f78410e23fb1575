"""Running the chosen tasks on one model, or on several."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, get_args

from lexcontrast.errors import InputError
from lexcontrast.evaluation import standard_sets
from lexcontrast.evaluation.items import LabelledPair, RatedPair
from lexcontrast.evaluation.measures import NamedScores, Scorer
from lexcontrast.evaluation.own_pairs import read_pairs
from lexcontrast.evaluation.scores import Evaluation, Score
from lexcontrast.evaluation.space import Space
from lexcontrast.evaluation.standard_sets import Split
from lexcontrast.files import StrPath
from lexcontrast.lexicon import Lexicon, as_lexicon
from lexcontrast.model import as_model
from lexcontrast.progress import logger

_RATED_SETS = {
    "men": standard_sets.men,
    "simlex": standard_sets.simlex,
    "simverb": standard_sets.simverb,
    "wordsim": standard_sets.wordsim,
}
TASKS = (*_RATED_SETS, "lenci-benotto", "antsynnet", "leak", "gre", "analogies")
MAX_RESAMPLES = 100_000

# A measure bound to its items, which waits for a model.
_Job = Callable[[Scorer], NamedScores]


def evaluate(model: object, **options: Any) -> Evaluation:
    """Score a `Model`, a vector file or gensim's vectors. The options are those of `compare`."""
    return compare({"model": model}, **options)["model"]


def compare(
    models: Mapping[str, object],
    *,
    split: Split = "test",
    tasks: str | Iterable[str] | None = None,
    pairs: StrPath | Iterable[StrPath] = (),
    column: str | int | None = None,
    encoding: str | None = None,
    lexicon: Lexicon | StrPath | None = None,
    resamples: int = 1000,
    analogy_words: int = 30_000,
) -> dict[str, Evaluation]:
    """Score several models, given by name, on the same items.

    Args:
        split: "dev" for the sets to tune on, "test" for those to report.
        tasks: some of `TASKS`. Left out: all of them, or none if `pairs` is given.
        pairs: files of your own rated or labelled pairs.
        column: the heading or number of the ratings' column, if those files have several.
        encoding: of those files, if not UTF-8.
        lexicon: splits contrast scores into listed and unlisted pairs. Left out: the model's own.
            A model with none takes the first among the others, to be their baseline.
        resamples: for the bootstrap intervals; 0 skips them.
        analogy_words: analogies are asked and answered within this many of the first words.
    """
    if split not in get_args(Split):
        raise InputError(f"split must be 'test' or 'dev', not {split!r}.")
    if not 0 <= resamples <= MAX_RESAMPLES:
        raise InputError(f"resamples must be from 0 to {MAX_RESAMPLES:,}, not {resamples}.")
    if analogy_words < 1:
        raise InputError(f"analogy_words must be at least 1, not {analogy_words}.")
    paths = [pairs] if isinstance(pairs, str | os.PathLike) else list(pairs)
    if tasks is None:
        tasks = () if paths else [task for task in TASKS if (task, split) != ("simlex", "dev")]
    names = [tasks] if isinstance(tasks, str) else list(tasks)

    # All items are read first, so that a bad file is found before a large model is loaded.
    own = [
        job
        for name, path in short_names(paths).items()
        for job in _own_jobs(name, read_pairs(path, column=column, encoding=encoding))
    ]
    standard = [job for task in names for job in _standard_jobs(task, split, analogy_words)]
    given = None if lexicon is None else as_lexicon(lexicon)
    loaded = {name: as_model(model) for name, model in models.items()}
    lender = next((name for name, model in loaded.items() if model.lexicon), None)

    evaluations = {}
    for name, model in loaded.items():
        listing = model.lexicon if given is None else given
        if listing is None and lender is not None:
            logger.info("%s has no lexicon, so its pairs are split by that of %s.", name, lender)
            listing = loaded[lender].lexicon
        scores: dict[str, Score] = {}
        for jobs, exact_first in ((standard, False), (own, True)):
            scorer = Scorer(Space(model, exact_first=exact_first), listing, resamples)
            scores |= {key: score for job in jobs for key, score in job(scorer)}
        evaluations[name] = Evaluation(scores)
    return evaluations


def check_data() -> None:
    """Fetch or find every test file now, so that a long job does not fail at its end."""
    for task in TASKS:
        _standard_jobs(task, "test", analogy_words=1)


def short_names(paths: Iterable[StrPath]) -> dict[str, StrPath]:
    """Files by their names, or by their paths where the names would not tell them apart."""
    by_path = {str(path): path for path in paths}
    by_name = {Path(path).name: path for path in by_path.values()}
    return by_name if len(by_name) == len(by_path) else by_path


def _own_jobs(name: str, pairs: list[RatedPair] | list[LabelledPair]) -> list[_Job]:
    if isinstance(pairs[0], RatedPair):
        return [partial(Scorer.correlation, name=name, pairs=pairs)]
    return [
        partial(Scorer.discrimination, name=name, pairs=pairs),
        partial(Scorer.leak_rate, name=f"{name}.leak", pairs=pairs),
    ]


def _standard_jobs(task: str, split: Split, analogy_words: int) -> list[_Job]:
    if task not in TASKS:
        raise InputError(f"There is no task {task!r}. Choose from {', '.join(TASKS)}.")
    if task in _RATED_SETS:
        rated = _RATED_SETS[task](split)
        if not rated:
            raise InputError(f"{task} has no development part. Tune on simverb instead.")
        return [partial(Scorer.correlation, name=name, pairs=rated[name]) for name in rated]
    if task == "lenci-benotto":
        return [partial(Scorer.discrimination, name=task, pairs=standard_sets.lenci_benotto(split))]
    if task == "antsynnet":
        return [
            partial(
                Scorer.discrimination,
                name=f"{task}.{part}s",
                pairs=standard_sets.antsynnet(split, part),
            )
            for part in standard_sets.PARTS_OF_SPEECH
        ]
    if task == "leak":
        labelled = {
            "leak.lenci-benotto": standard_sets.lenci_benotto(split),
            "leak.antsynnet": standard_sets.antsynnet(split, "adjective"),
        }
        jobs = [partial(Scorer.leak_rate, name=name, pairs=labelled[name]) for name in labelled]
        return [*jobs, *_sibling_jobs()]
    if task == "gre":
        return [partial(Scorer.most_contrasting, name=task, questions=standard_sets.gre(split))]
    kinds = standard_sets.analogies()
    return [partial(Scorer.analogies, name=task, kinds=kinds, candidates=analogy_words)]


def _sibling_jobs() -> list[_Job]:
    try:
        siblings = standard_sets.bless_siblings()
    except InputError as error:
        # A data folder need not have BLESS.
        logger.warning("The sibling leak is left out. %s", error)
        return []
    return [partial(Scorer.sibling_leak_rate, name="leak.bless", pairs=siblings)]
