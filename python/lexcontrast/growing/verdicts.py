"""The judge's scores, saved as they come, so that no pair is judged twice."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing

import numpy as np

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, check_writable
from lexcontrast.growing.judges import Judge, Pair
from lexcontrast.norms import Floats
from lexcontrast.progress import progress

# A few seconds of the default judge's work, which is the most that an interruption loses.
_PAIRS_PER_STEP = 1024


def scores_of(pairs: Sequence[Pair], judge: Judge, checkpoint: StrPath | None) -> Floats:
    """The judge's scores for each pair: from `checkpoint`, an SQLite file, or else added to it."""
    if checkpoint is not None:
        check_writable(checkpoint)
    try:
        with closing(sqlite3.connect(checkpoint or ":memory:", timeout=60)) as database:
            scores = _saved_scores(database, judge)
            waiting = [pair for pair in pairs if pair not in scores]
            with progress("Judging", len(waiting), "pairs") as advance:
                for start in range(0, len(waiting), _PAIRS_PER_STEP):
                    step = waiting[start : start + _PAIRS_PER_STEP]
                    rows = map(np.ndarray.tobytes, judge.score(step).astype("<f4"))
                    scores.update(zip(step, rows, strict=True))
                    with database:
                        database.executemany(
                            "INSERT INTO verdicts VALUES (?, ?, ?, ?)",
                            ((judge.name, *pair, scores[pair]) for pair in step),
                        )
                    advance(len(step))
    except sqlite3.Error as error:
        raise InputError(
            f"Cannot keep the judge's verdicts in {checkpoint}: {error}. "
            "Name another file with checkpoint= (--checkpoint)."
        ) from error
    joined = b"".join(map(scores.__getitem__, pairs))
    return np.frombuffer(joined, "<f4").reshape(len(pairs), -1).astype(np.float32)


def _saved_scores(database: sqlite3.Connection, judge: Judge) -> dict[Pair, bytes]:
    if database.execute("SELECT 1 FROM sqlite_master WHERE name != 'verdicts'").fetchone():
        raise sqlite3.DatabaseError("it is another program's database")
    database.execute("CREATE TABLE IF NOT EXISTS verdicts (judge, word, other, scores)")
    rows = database.execute(
        "SELECT word, other, scores FROM verdicts WHERE judge = ?", [judge.name]
    )
    return {(word, other): scores for word, other, scores in rows}
