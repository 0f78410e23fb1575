"""The migration of checkpoints of format version 1, whose runs must end as they began."""

import hashlib
from dataclasses import replace
from typing import Any

from lexcontrast.settings import Settings
from lexcontrast.training.plan import Plan, Request, make_plan
from lexcontrast.words.tokenizer import PHRASE_JOINER, Tokenizer

_DEFAULTS = Settings(epochs=5, sample=1e-4).to_dict()
_NO_PAIRS = hashlib.sha256().hexdigest()


def upgraded(record: dict[str, Any]) -> dict[str, Any]:
    run = _DEFAULTS | record["run"]
    # The built-in pairs have changed since, so their digest can tell only whether there were any.
    if run.pop("lexicon") == _NO_PAIRS:
        run["lexicon"] = None
    return record | {"run": run, "first_version": 1}


def plan(request: Request) -> Plan:
    """Such a run inherited no setting, and its corpus must be read into the same words and ids."""
    made = make_plan(request._replace(given=_DEFAULTS | request.given))
    splitter = Tokenizer(made.settings.tokenizer, revision=1)
    given = request.lexicon.given
    terms = [] if given is None else given.links.own().words
    folded = [PHRASE_JOINER.join(splitter.fold(term).split()) for term in terms]
    return replace(made, splitter=splitter, own_terms=folded)
