"""How much of one core's arithmetic peak the training loop reaches."""

import subprocess
import time
from collections import Counter
from dataclasses import fields
from pathlib import Path

from lexcontrast import machine, weights
from lexcontrast.corpus import VocabularyRules, encode, open_sources
from lexcontrast.settings import Settings
from lexcontrast.training import epochs
from lexcontrast.words.tokenizer import Tokenizer

_FLAGS = {
    # Its peak is taken in floats too, so the loop can pass it.
    "avx512bf16": ["-DLANES=16", "-mavx512f", "-mfma"],
    "avx512": ["-DLANES=16", "-mavx512f", "-mfma"],
    "avx2": ["-DLANES=8", "-mavx2", "-mfma"],
    "baseline": ["-DLANES=4"],
}
# A score and two gradients, each a multiplication and an addition for every dimension.
_OPERATIONS_PER_PAIR = 6
_SECONDS = 3


def peak(folder: Path) -> float:
    source, flags = Path(__file__).with_name("peak.cpp"), _FLAGS[machine.instruction_set()]
    build: list[str | Path] = [
        "c++",
        "-std=c++20",
        "-O3",
        "-ffp-contract=fast",
        *flags,
        source,
        "-o",
        folder / "peak",
    ]
    subprocess.run(build, check=True)
    return float(subprocess.check_output(folder / "peak").split()[0])


def reached(path: Path, settings: Settings) -> float:
    """GFLOP/s on one core, counting only the pairs that are trained, with no padding."""
    sources = open_sources(path, encoding=None, text_field=None, workers=1)
    with encode(
        sources, VocabularyRules(5), tokenizer=Tokenizer("whitespace"), workers=1
    ) as corpus:
        rows, size = len(corpus.words), settings.vector_size
        tables = weights.random_table(rows, size, 1, 1), weights.random_table(rows, size, 2, 1)
        wanted = {
            field.name: getattr(settings, field.name) for field in fields(epochs.LoopSettings)
        }
        loop, position = (
            epochs.Epochs(epochs.LoopSettings(**wanted), corpus, tables, None, 1),
            epochs.Position(),
        )
        # The trainer adds to this tally, and starts a new one only after the epoch.
        tally: Counter[str] = position.tally
        began = time.perf_counter()
        loop.advance(position, lambda _: time.perf_counter() - began < _SECONDS)
        seconds = time.perf_counter() - began
    return (tally["pairs"] + tally["noise_pairs"]) * _OPERATIONS_PER_PAIR * size / seconds / 1e9
