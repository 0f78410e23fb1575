"""Saving a run midway, so that the same call can take it up again."""

import hashlib
import json
import signal
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from lexcontrast.corpus import EncodedCorpus
from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, check_writable
from lexcontrast.formats.tensors import open_tensors, write_tensors
from lexcontrast.lexicon.links import Links
from lexcontrast.report import EpochLoss
from lexcontrast.settings import Settings
from lexcontrast.training import checkpoint_version_1
from lexcontrast.training.epochs import Position
from lexcontrast.training.plan import Plan, Request, make_plan
from lexcontrast.weights import Table, row_blocks

FORMAT_VERSION = 2
FILE_NAME = "checkpoint.safetensors"
_NOTE = "lexcontrast-checkpoint"
_TABLE_NAMES = ("word_vectors", "context_vectors")


@contextmanager
def open_checkpoint(folder: StrPath) -> Iterator[Checkpoint]:
    """The folder is this run's alone until the block ends, or its process does."""
    import filelock

    Path(folder).mkdir(exist_ok=True)
    check_writable(Path(folder) / FILE_NAME)
    lock = filelock.FileLock(Path(folder) / ".checkpoint.lock", timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout as error:
        raise InputError(
            f"Another run is using the checkpoint folder {folder}. Wait for it to end, or choose "
            "another folder."
        ) from error
    try:
        yield Checkpoint(Path(folder) / FILE_NAME)
    finally:
        # Windows removes it on release.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


class Checkpoint:
    """One file, replaced atomically. It belongs to the call that first wrote it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._record = self._read_record() if path.exists() else {"run": {}}
        self._is_new = not path.exists()
        self._signal: int | None = None
        self._saved_at = time.monotonic()

    def plan(self, request: Request) -> Plan:
        """The plan of the stored run, if `request` is the call that began it."""
        is_from_version_1 = self._record.get("first_version") == 1
        plan = checkpoint_version_1.plan(request) if is_from_version_1 else make_plan(request)
        self._seconds = plan.settings.checkpoint_seconds
        self._expect(plan.settings.to_dict())
        return plan

    def identify(self, plan: Plan, corpus: EncodedCorpus, links: Links | None) -> None:
        text = hashlib.sha256("\0".join(corpus.words).encode())
        for block in row_blocks(len(corpus.ids), 1):
            text.update(corpus.ids[block].data)
            corpus.release_pages()
        pairs, start = hashlib.sha256(), hashlib.sha256()
        for array in (links.ends, links.kinds, links.strengths, links.sources) if links else ():
            pairs.update(array.tobytes())
        if plan.start:
            for block in row_blocks(*plan.start.vectors.shape):
                start.update(np.ascontiguousarray(plan.start.vectors[block]).data)
        self._expect(
            {
                "corpus": text.hexdigest(),
                "lexicon": pairs.hexdigest() if links else None,
                "starting model": start.hexdigest() if plan.start else None,
            }
        )

    def schedule(self, chosen: Settings) -> Settings:
        """A run keeps the numbers that were chosen for "auto" when it began."""
        numbers = {"epochs": chosen.epochs, "sample": chosen.sample}
        return replace(chosen, **self._record.setdefault("schedule", numbers))

    def restore(self, tables: tuple[Table, Table]) -> Position:
        self._saved_at = time.monotonic()
        if self._is_new:
            return Position()
        for name, table in zip(_TABLE_NAMES, tables, strict=True):
            for block in row_blocks(*table.shape):
                # Mapped anew, since the pages of one map would count as a third table.
                with open_tensors(self._path) as file:
                    saved = file.map(name)[block, : table.shape[1]]
                    table[block, : saved.shape[1]] = saved
        stored = self._record["position"]
        losses = [EpochLoss(**loss) for loss in stored["losses"]]
        return Position(**stored | {"tally": Counter(stored["tally"]), "losses": losses})

    def is_due(self) -> bool:
        return self._signal is not None or time.monotonic() - self._saved_at >= self._seconds

    def save(self, tables: tuple[Table, Table], position: Position) -> None:
        stored = vars(position) | {"losses": [asdict(loss) for loss in position.losses]}
        record = self._record | {"version": FORMAT_VERSION, "position": stored}
        arrays = dict(zip(_TABLE_NAMES, tables, strict=True))
        write_tensors(self._path, arrays, {_NOTE: json.dumps(record)})
        self._saved_at = time.monotonic()

    @contextmanager
    def deferring_signals(self) -> Iterator[None]:
        """Hold Ctrl-C and SIGTERM back until the block ends, which lets the run be saved first."""

        def hold(number: int, _frame: object) -> None:
            self._signal = number

        with self._passing_on_signals(), _handling((signal.SIGINT, signal.SIGTERM), hold):
            yield

    @contextmanager
    def saving_if_left(self, tables: tuple[Table, Table], position: Position) -> Iterator[None]:
        """Save the run if the block, which must leave it unchanged, raises or is terminated."""

        def terminate(number: int, _frame: object) -> None:
            self._signal = number
            raise SystemExit(128 + number)

        with self._passing_on_signals():
            try:
                with _handling((signal.SIGTERM,), terminate):
                    yield
            except BaseException:
                with self.deferring_signals():
                    self.save(tables, position)
                raise

    @contextmanager
    def _passing_on_signals(self) -> Iterator[None]:
        try:
            yield
        finally:
            held, self._signal = self._signal, None
            if held is not None:
                signal.raise_signal(held)

    def _read_record(self) -> dict[str, Any]:
        try:
            with open_tensors(self._path) as file:
                record = json.loads(file.notes[_NOTE])
                version = int(record["version"])
        except InputError as error:
            raise InputError(f"{self._path} is not a checkpoint. Choose another folder.") from error
        if version > FORMAT_VERSION:
            raise InputError(f"{self._path} is from a newer lexcontrast. Upgrade to resume it.")
        return checkpoint_version_1.upgraded(record) if version == 1 else record

    def _expect(self, facts: dict[str, Any]) -> None:
        stored, facts = self._record["run"], json.loads(json.dumps(facts))
        if changed := [name for name in facts if stored.get(name, facts[name]) != facts[name]]:
            raise InputError(
                f"{self._path} is from a run with another {' and '.join(changed)}. Repeat that "
                "call to resume it, or choose another checkpoint folder."
            )
        stored |= facts


@contextmanager
def _handling(numbers: tuple[signal.Signals, ...], handler: Any) -> Iterator[None]:
    # Only the main thread is sent signals.
    heard = numbers if threading.current_thread() is threading.main_thread() else ()
    previous = {number: signal.signal(number, handler) for number in heard}
    try:
        yield
    finally:
        for number, before in previous.items():
            signal.signal(number, before)
