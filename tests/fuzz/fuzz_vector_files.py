"""Any bytes load as a sound model, or raise InputError.

python tests/fuzz/fuzz_vector_files.py -max_total_time=600 -timeout=10
"""

import struct
import sys
import tempfile
import warnings
from pathlib import Path

import atheris
import numpy as np

with atheris.instrument_imports(include=["lexcontrast"]):
    from lexcontrast import InputError, Lexicon, Model, load
    from lexcontrast.subwords import Subwords


def write_seeds(folder):
    model = Model(
        ["hot", "cold", "café au lait"],
        [[0.5, -1], [1e-5, 2], [3, 4]],
        counts=[3, 2, 1],
        tokenizer="unicode",
        lexicon=Lexicon(antonyms=[("hot", "cold")]),
        subwords=Subwords(3, 4, np.arange(2, dtype=np.uint32), np.eye(2, dtype=np.float32)),
        state={"step": np.array([1])},
    )
    model.save(folder / "own")
    model.save_word2vec_format(folder / "text")
    model.save_word2vec_format(folder / "glove", write_header=False)
    model.save_word2vec_format(folder / "binary", binary=True)
    model.save(folder / "compact", compact=True)
    (folder / "fasttext").write_bytes(fasttext_seed())


def fasttext_seed():
    """Two words and three buckets of two numbers."""
    header = struct.pack("<14id", 793712314, 12, 2, 5, 5, 1, 5, 1, 2, 2, 3, 1, 4, 100, 1e-4)
    entries = [word.encode() + struct.pack("<xqb", 3, 0) for word in ("</s>", "café")]
    dictionary = struct.pack("<3i2q", 2, 2, 0, 6, -1) + b"".join(entries)
    tables = [
        struct.pack("<?2q", 0, rows, 2) + np.ones(2 * rows, "<f4").tobytes() for rows in (5, 2)
    ]
    return header + dictionary + b"".join(tables)


def check(path, data):
    path.write_bytes(data)
    try:
        for model in load(path, limit=1), load(path):
            assert np.isfinite(model.vectors).all()
            assert len(model.key_to_index) == len(model.vectors)
            if model.subwords is not None:
                assert model["unseen"].shape == (model.vector_size,)
            # Unpacks what a load leaves for later.
            _ = model.lexicon, model.contrast_map
    except InputError:
        pass


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as seeds, tempfile.TemporaryDirectory() as scratch:
        write_seeds(Path(seeds))
        atheris.Setup([*sys.argv, seeds], lambda data: check(Path(scratch, "input"), data))
        atheris.Fuzz()
