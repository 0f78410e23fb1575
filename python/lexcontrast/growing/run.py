"""From a model to a lexicon of judged pairs."""

from collections.abc import Iterable
from numbers import Integral

from lexcontrast.errors import InputError, warn
from lexcontrast.files import StrPath, check_writable
from lexcontrast.growing.candidates import candidate_pairs, has_english_words
from lexcontrast.growing.judges import DEFAULT_FRAME, DEFAULT_JUDGE, EntailmentJudge, as_judge
from lexcontrast.growing.verdicts import scores_of
from lexcontrast.lexicon import Lexicon
from lexcontrast.lexicon.links import Kind, Links, Source
from lexcontrast.model import Model, as_model

NEIGHBOURS = 32
BUDGET = 20_000


def grow(
    model: object,
    words: str | Iterable[str] | None = None,
    *,
    judge: object = DEFAULT_JUDGE,
    budget: int | None = None,
    neighbours: int = NEIGHBOURS,
    checkpoint: StrPath | None = None,
) -> Lexicon:
    """Have a judge label each word's near neighbours as synonym, kin or incompatible.

    The words are `words`, or else the 20,000 commonest; `budget` sets how many of them at most.
    `judge` is an entailment model's name or folder, an `EntailmentJudge`, a classifier from
    `antonyms.train_classifier`, or a function from a list of pairs to a verdict for each: None, a
    relation, or a relation and its strength. Verdicts are saved as they come in the file
    `checkpoint`, and a later call with that file asks only about other pairs.
    """
    for name, count in {
        "budget": 1 if budget is None else budget,
        "neighbours": neighbours,
    }.items():
        if not isinstance(count, Integral) or count < 1:
            raise InputError(f"{name} must be a whole number, at least 1, not {count!r}.")
    chosen, vectors = as_judge(judge), as_model(model)
    if checkpoint is not None:
        check_writable(checkpoint, vectors.inputs)
    if isinstance(chosen, EntailmentJudge) and not has_english_words(vectors):
        chosen = _for_another_language(chosen, vectors.language)
    if words is None:
        pairs = candidate_pairs(vectors, None, budget or BUDGET, neighbours)
    else:
        pairs = candidate_pairs(vectors, _rows_of(words, vectors), budget, neighbours)
    if not pairs:
        return Lexicon()
    kinds, strengths = chosen.label(scores_of(pairs, chosen, checkpoint))
    # The judge is not surer than two digits, and a table shows no more.
    rounded = strengths.round(2).tolist()
    judged = zip(pairs, map(Kind, kinds.tolist()), rounded, strict=True)
    links = ((*pair, kind, strength) for pair, kind, strength in judged if strength)
    return Lexicon.of_links(Links.of(links, Source.GROWN))


def _for_another_language(judge: EntailmentJudge, language: str | None) -> EntailmentJudge:
    if judge.model != DEFAULT_JUDGE:
        return EntailmentJudge(judge.model, "{}.") if judge.frame == DEFAULT_FRAME else judge
    advice = "The default judge reads only English: give another with judge= (--judge)."
    if language is not None:
        raise InputError(f"The model's language is {language!r}. {advice}")
    warn(f"The model's words do not look English. {advice}")
    return judge


def _rows_of(words: str | Iterable[str], model: Model) -> list[int]:
    found = {word: model.find(word) for word in ([words] if isinstance(words, str) else words)}
    missing = [word for word, row in found.items() if row is None]
    if len(missing) == len(found):
        raise InputError(f"The model has none of the {len(found)} words given: {missing[:10]}")
    if missing:
        warn(f"The model lacks {len(missing)} of the words: {missing[:10]}")
    return [row for row in found.values() if row is not None]
