from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

_Ids = NDArray[np.uint32]
_Rows = NDArray[np.intp]
_Floats = NDArray[np.float32]

LINE_END: int
NO_WORD: int
LINE_FLOATS: int
BATCH_TOKENS: int

class ByteRules:
    def __init__(
        self, translation: Sequence[int], trimmed: Sequence[int], plain: Sequence[int]
    ) -> None: ...

class WordTable:
    def add(self, text: bytes, rules: ByteRules, /) -> _Ids: ...
    def find(self, text: bytes, rules: ByteRules, /) -> _Ids: ...
    def spell(self, ids: _Ids, /) -> bytes: ...
    def take_unsettled(self) -> _Ids: ...
    def hashes(self) -> NDArray[np.uint64]: ...
    def counts(self) -> NDArray[np.int64]: ...
    def letter_count(self) -> int: ...
    def longest_plain(self) -> int: ...
    def __len__(self) -> int: ...

class PhraseTable:
    def __init__(self, starts: _Ids, words: _Ids, tokens: _Ids, /) -> None: ...
    def join(self, ids: _Ids, /) -> tuple[_Ids, int]: ...

def neighbours(
    ids: _Ids, counts: NDArray[np.int64], least_partner: NDArray[np.int64], /
) -> NDArray[np.uint64]: ...

class Partners:
    def __init__(self, starts: _Ids, words: _Ids, weights: _Floats, targets: _Floats) -> None: ...

class Contrast:
    def __init__(
        self,
        vectors: _Floats,
        synonyms: Partners,
        antonyms: Partners,
        chances: _Floats,
        dimensions: int,
        strength: float,
        margin: float,
        isa: str,
    ) -> None: ...
    def step(self, words: _Ids, rate: float, seed: int) -> float: ...

class Bags:
    def __init__(
        self,
        starts: NDArray[np.int64],
        members: NDArray[np.int32],
        is_common: NDArray[np.bool_],
        shares: _Floats,
    ) -> None: ...

class Loop:
    def __init__(
        self,
        word_vectors: _Floats,
        context_vectors: _Floats,
        contrast: Contrast | None,
        bags: Bags | None,
        algorithm: str,
        dimensions: int,
        window: int,
        shrink_windows: bool,
        negative: int,
        keep_probability: _Floats,
        noise_weights: NDArray[np.float64],
        hot_rows: int,
        hot_ngrams: int,
        round_batches: int,
        isa: str,
    ) -> None: ...
    def run_epoch(
        self,
        corpus: _Ids,
        chunk_size: int,
        order: _Ids,
        first_turn: int,
        first_rate: float,
        last_rate: float,
        seed: int,
        workers: int,
        keep_going: Callable[[int], bool],
    ) -> tuple[int, dict[str, float]]: ...

def instruction_sets() -> list[str]: ...
def nearest(
    vectors: _Floats,
    scales: _Floats,
    queries: _Floats,
    wanted: int,
    excluded: _Rows,
    workers: int,
    isa: str,
    /,
) -> tuple[_Rows, _Floats]: ...
def top_rows(
    products: _Floats, scales: _Floats, wanted: int, excluded: _Rows, /
) -> tuple[_Rows, _Floats]: ...
def recode(ids: _Ids, starts: _Ids, words: _Ids, /) -> _Ids: ...
def train_tile(
    word_vectors: _Floats,
    context_vectors: _Floats,
    words: _Ids,
    columns: _Ids,
    tails: _Ids,
    signs: _Floats,
    dimensions: int,
    rate: float,
    isa: str,
) -> None: ...
