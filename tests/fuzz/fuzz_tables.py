"""Any bytes read as rows and as pairs, or raise InputError.

python tests/fuzz/fuzz_tables.py -max_total_time=600 -timeout=10
"""

import contextlib
import sys
import tempfile
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["lexcontrast"]):
    from lexcontrast import InputError, Lexicon
    from lexcontrast.evaluation.own_pairs import read_pairs
    from lexcontrast.files.rows import read_rows

SEEDS = [
    'Terms\nword,related,relation\ncheap,"low cost",synonym\nhot,cold,antonym\n',
    "1;hot;opposite;cold\n2;café;syn;bistro\n",
    'word\tsynonyms\tantonyms\nhot\t"warm, spicy"\tcold\n',
    "# pairs\nhot cold icy\nup down\n",
    "sofa, couch\ntelly, tv => television|0.2\n",
    '{"synonyms": [["a", "b"]], "antonyms": {"wet": ["dry (adj)"]}}',
    "a,b,score\nhot,warm,7.5\n",
]


def check(folder, data):
    for name, relation in (("terms.csv", None), ("terms.txt", "antonym")):
        path = folder / name
        path.write_bytes(data)
        with contextlib.suppress(InputError):
            assert all(any(cells) for _, cells in read_rows(path))
            links = Lexicon.read(path, relation).links
            assert len(links)
            assert all(links.words)
        with contextlib.suppress(InputError):
            assert read_pairs(path)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as seeds, tempfile.TemporaryDirectory() as scratch:
        for number, seed in enumerate(SEEDS):
            Path(seeds, str(number)).write_text(seed, "utf-8")
        atheris.Setup([*sys.argv, seeds], lambda data: check(Path(scratch), data))
        atheris.Fuzz()
