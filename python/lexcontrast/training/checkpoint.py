"""Saving a run midway, so that the same call can take it up again."""

import hashlib
import json
import signal
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from lexcontrast.corpus import EncodedCorpus
from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, atomic_path, check_writable
from lexcontrast.lexicon.links import Links
from lexcontrast.model import Model
from lexcontrast.report import EpochLoss
from lexcontrast.training.epochs import Position
from lexcontrast.training.settings import Settings
from lexcontrast.weights import Table, row_blocks

FORMAT_VERSION = 1
_TABLE_NAMES = ("word_vectors", "context_vectors")


class Checkpoint:
    """One file in a folder, replaced atomically."""

    def __init__(self, folder: StrPath, settings: Settings) -> None:
        Path(folder).mkdir(exist_ok=True)
        self._path = Path(folder) / "checkpoint.safetensors"
        check_writable(self._path)
        self._seconds = settings.checkpoint_seconds
        self._identity = settings.to_dict()
        self._signal: int | None = None
        self._saved_at = time.monotonic()
        self._check_same_run()

    def identify(self, corpus: EncodedCorpus, links: Links | None, start: Model | None) -> None:
        text = hashlib.sha256("\0".join(corpus.words).encode())
        for block in row_blocks(len(corpus.ids), 1):
            text.update(corpus.ids[block].data)
            corpus.release_pages()
        pairs = hashlib.sha256()
        for array in links.to_arrays().values() if links else ():
            pairs.update(array.tobytes())
        self._identity |= {
            "corpus": text.hexdigest(),
            "lexicon": pairs.hexdigest(),
            "starting model": start and hashlib.sha256(start.vectors.data).hexdigest(),
        }
        self._check_same_run()

    def restore(self, tables: tuple[Table, Table]) -> Position:
        # A kill during a save leaves its draft behind.
        for draft in self._path.parent.glob(f".{self._path.name}.*.tmp"):
            draft.unlink()
        if not self._path.exists():
            return Position()
        for name, table in zip(_TABLE_NAMES, tables, strict=True):
            for block in row_blocks(*table.shape):
                # Opened anew, since the pages of an open file would count as a third table.
                with safe_open(self._path, "numpy") as file:
                    table[block] = file.get_slice(name)[block]
        stored = self._stored()["position"]
        losses = [EpochLoss(**loss) for loss in stored["losses"]]
        return Position(stored["turn"], Counter(stored["tally"]), losses, stored["stopped_early"])

    def is_due(self) -> bool:
        return self._signal is not None or time.monotonic() - self._saved_at >= self._seconds

    def save(self, tables: tuple[Table, Table], position: Position) -> None:
        stored = vars(position) | {"losses": [asdict(loss) for loss in position.losses]}
        record = {"version": FORMAT_VERSION, "run": self._identity, "position": stored}
        with atomic_path(self._path) as draft:
            try:
                arrays = dict(zip(_TABLE_NAMES, tables, strict=True))
                save_file(arrays, draft, {"lexcontrast-checkpoint": json.dumps(record)})
            except SafetensorError as error:
                raise OSError(f"{self._path} could not be written ({error}).") from error
        self._saved_at = time.monotonic()

    @property
    def is_interrupted(self) -> bool:
        return self._signal is not None

    @contextmanager
    def deferring_signals(self) -> Iterator[None]:
        """Hold Ctrl-C and SIGTERM back until the block ends, which lets the run be saved first."""
        if threading.current_thread() is not threading.main_thread():
            yield
            return

        def hold(number: int, _frame: object) -> None:
            self._signal = number

        previous = {
            number: signal.signal(number, hold) for number in (signal.SIGINT, signal.SIGTERM)
        }
        try:
            yield
        finally:
            for number, handler in previous.items():
                signal.signal(number, handler)
            held, self._signal = self._signal, None
            if held is not None:
                signal.raise_signal(held)

    def _stored(self) -> dict[str, Any]:
        try:
            with safe_open(self._path, "numpy") as file:
                record = json.loads(file.metadata()["lexcontrast-checkpoint"])
        except (SafetensorError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"{self._path} is not a checkpoint. Choose another folder.") from error
        if record["version"] > FORMAT_VERSION:
            raise InputError(f"{self._path} is from a newer lexcontrast. Upgrade to resume it.")
        return record

    def _check_same_run(self) -> None:
        if not self._path.exists():
            return
        stored = self._stored()["run"]
        if changed := [name for name, value in self._identity.items() if stored.get(name) != value]:
            raise InputError(
                f"{self._path} is from a run with another {' and '.join(changed)}. Repeat that "
                "call to resume it, or choose another checkpoint folder."
            )
