"""Training a model once, and reusing it while nothing that it was made from has changed."""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import lexcontrast
from lexcontrast.corpus import corpus_files
from lexcontrast.files import StrPath, check_writable, write_text
from lexcontrast.files.digests import file_digest, joint_digest
from lexcontrast.model import Model, load
from lexcontrast.progress import logger
from lexcontrast.training import Trainer, state
from lexcontrast.training.lexicon_choice import LexiconChoice
from lexcontrast.training.teachers import as_teacher


def train_or_reuse(trainer: Trainer, corpus: StrPath | Iterable[StrPath], path: StrPath) -> Model:
    """The model at `path` if this trainer made it from this corpus; else train it and save it.

    What it was made from is recorded beside it, in `path` plus `.json`.
    """
    path, files = Path(path), corpus_files(corpus)
    record_path = path.with_name(f"{path.name}.json")
    check_writable(path)
    teacher = as_teacher(trainer.teacher)
    origin = {
        "settings": trainer.settings.to_dict(),
        "lexicon": _lexicon_digest(trainer),
        "teacher": teacher and teacher.description,
        "corpus": [file_digest(file) for file in files],
        "code": _code_digest(),
    }
    if path.is_file():
        recorded = _read_record(record_path)
        current = json.loads(json.dumps(origin)) | {"model file": file_digest(path)}
        changed = [name for name, value in current.items() if recorded.get(name) != value]
        if not changed:
            logger.info("Reusing %s", path)
            return load(path)
        cause = f"changed: {', '.join(changed)}" if recorded else "no record of how it was made"
        logger.info("Training %s again (%s)", path, cause)
    else:
        logger.info("Training %s", path)
    model = trainer.fit(files)
    model.save(path)
    with write_text(record_path) as stream:
        json.dump(origin | {"model file": file_digest(path)}, stream, indent=2)
    return model


@cache
def _code_digest() -> str:
    """Of the package's source, its native module and the pairs that it ships."""
    package = Path(lexcontrast.__file__).parent
    return joint_digest(path for path in package.rglob("*") if "__pycache__" not in path.parts)


def _lexicon_digest(trainer: Trainer) -> str:
    choice = LexiconChoice.of(trainer.lexicon)
    digest = hashlib.sha256()
    for name, array in sorted(state.of_lexicon(choice.built_in, choice.given).items()):
        digest.update(f"{name} {array.dtype} {array.shape}".encode())
        digest.update(array.tobytes())
    return digest.hexdigest()


def _read_record(path: Path) -> dict[str, object]:
    try:
        return dict(json.loads(path.read_bytes()))
    except FileNotFoundError, TypeError, ValueError:
        return {}
