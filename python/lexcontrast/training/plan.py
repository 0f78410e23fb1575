"""What a run is to do: what the caller gave, over what an earlier model had, over the defaults."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from lexcontrast.contrast.objectives import Graded, Mlcm, objective_named
from lexcontrast.contrast.teacher import Teacher
from lexcontrast.errors import InputError
from lexcontrast.lexicon import Lexicon
from lexcontrast.lexicon.matching import own_terms
from lexcontrast.model import Model
from lexcontrast.settings import DECLARED, Scope, Settings, names_in
from lexcontrast.training import state
from lexcontrast.training.lexicon_choice import LexiconChoice
from lexcontrast.training.teachers import as_teacher
from lexcontrast.words.tokenizer import Tokenizer


class Request(NamedTuple):
    given: dict[str, Any]
    """Those of `Trainer`'s arguments that the caller set."""
    lexicon: LexiconChoice
    start: Model | None
    inherits_pairs: bool = True
    """Whether "auto" in `lexicon` stands for the pairs of `start`, and not for the language's."""

    @property
    def settings(self) -> dict[str, Any]:
        return {name: value for name, value in self.given.items() if name in DECLARED}


@dataclass(frozen=True)
class Plan:
    settings: Settings
    lexicon: LexiconChoice
    known_lexicon: Lexicon | None
    """Fetched before the corpus is read, where the language is known by then."""
    teacher: Teacher | None
    splitter: Tokenizer
    own_terms: list[str]
    """The user's words and phrases, which are kept whole, however rare they are."""
    start: Model | None = None
    adds_pairs: bool = False
    """Whether the caller asks for pairs, other than their own, that `start` may have lacked."""
    replaces_pairs: bool = False
    """Whether the caller gave a lexicon in place of that of `start`."""

    @property
    def objective(self) -> Graded | Mlcm:
        return objective_named(self.settings.objective, self.settings.contrast)

    @property
    def has_teacher(self) -> bool:
        """A teacher is part of a model's map, and so is inherited with it."""
        saved = self.start.settings if self.start else None
        return self.teacher is not None or "teacher" in (saved or {})


def make_plan(request: Request) -> Plan:
    start, lexicon = request.start, request.lexicon
    settings = Settings(**({} if start is None else _inherited(start)) | request.settings)
    splitter = Tokenizer(settings.tokenizer, settings.language)
    if start is not None:
        _check_shape(start, settings)
        if start.splitter is not None and start.splitter.name == settings.tokenizer:
            splitter = replace(start.splitter, language=settings.language)
        if request.inherits_pairs:
            wants_built_in = "lexicon" in request.given or settings.language != start.language
            lexicon = lexicon.continuing(start, wants_built_in)
    if request.given.get("teacher") is not None and settings.objective != "graded":
        raise InputError("A teacher needs objective='graded'. Leave out one of the two.")
    teacher = as_teacher(request.given.get("teacher"))
    recipe = objective_named(settings.objective, settings.contrast).recipe
    known = lexicon.for_language(settings.language, recipe) if settings.language else None
    plan = Plan(settings, lexicon, known, teacher, splitter, own_terms(lexicon.given))
    if start is None:
        return plan
    given, had_built_in = request.lexicon.given, state.lexicon_of(start)[0]
    gives_others = given is not None and not given.links.is_own.all()
    return replace(
        plan,
        start=start,
        adds_pairs=gives_others or lexicon.built_in > had_built_in or not request.inherits_pairs,
        replaces_pairs=request.inherits_pairs and not request.lexicon.built_in,
    )


def _check_shape(start: Model, settings: Settings) -> None:
    if start.vector_size != settings.vector_size:
        raise InputError(
            f"The model to start from has {start.vector_size} dimensions, not "
            f"{settings.vector_size}. Leave that out, or set vector_size={start.vector_size}."
        )
    if settings.subwords not in (False, had := _subwords_of(start)):
        raise InputError(
            f"The model to start from has subwords={had}, and its words were not made of other "
            "n-grams. Leave subwords out, or train a new model."
        )


def _subwords_of(model: Model) -> tuple[int, int] | bool:
    return model.subwords is not None and (model.subwords.min_n, model.subwords.max_n)


def _inherited(model: Model) -> dict[str, Any]:
    saved = model.settings or {}
    settings = {name: saved[name] for name in names_in(Scope.MODEL) if name in saved}
    settings |= {"vector_size": model.vector_size, "language": model.language}
    settings["subwords"] = _subwords_of(model)
    return settings | ({"tokenizer": model.tokenizer} if model.tokenizer else {})
