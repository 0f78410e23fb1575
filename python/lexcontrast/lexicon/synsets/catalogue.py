"""The languages that have wordnets, and their links, which are made once and then kept on disk."""

import hashlib
from collections import defaultdict
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from lexcontrast.errors import InputError
from lexcontrast.files import downloads, write_bytes
from lexcontrast.lexicon.links import Links
from lexcontrast.lexicon.shipped import DATA
from lexcontrast.words.languages import ENGLISH, language_code

# Wiktionary keeps one list for Serbian, Croatian and Bosnian, and Norwegian is mostly Bokmål.
_ALSO_SERVES = {"hbs": ("hr", "bs"), "nob": ("no",)}
_PACKAGE = Path(__file__).parents[2]


@cache
def files_by_language() -> dict[str, list[str]]:
    """Each language's tab files, by their paths in the data folder."""
    files = defaultdict(list)
    for path in downloads.sources():
        if path.startswith("omw/"):
            code = path.removesuffix(".tab")[-3:]
            for language in (language_code(code), *_ALSO_SERVES.get(code, ())):
                files[language].append(path)
    return dict(sorted(files.items()))


def language_links(language: str) -> Links:
    if language not in files_by_language():
        known = ", ".join(sorted([ENGLISH, *files_by_language()]))
        raise InputError(
            f"There is no wordnet for language={language!r}. Give your own pairs alone, or "
            f"lexicon=None (--no-wordnet). There is one for {known}."
        )
    files = downloads.data_files(files_by_language()[language])
    kept, stamp = downloads.cache_folder() / "links" / language, _stamp(list(files))
    # A copy that is missing, damaged or cannot be written only costs the time to make it.
    with suppress(OSError, SafetensorError, KeyError, ValueError):
        arrays = load(kept.read_bytes())
        if np.array_equal(arrays["stamp"], stamp):
            return Links.from_arrays(arrays)
    from lexcontrast.lexicon.synsets.omw import combined_links

    links = combined_links(files, language)
    with suppress(OSError, InputError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with write_bytes(kept) as file:
            file.write(save(links.to_arrays() | {"stamp": stamp}))
    return links


def _stamp(files: list[str]) -> NDArray[np.uint8]:
    """It changes with the wordnets, and with the code and data that make links of them."""
    parts = [*_PACKAGE.glob("words/*.py"), *_PACKAGE.glob("lexicon/**/*.py"), *DATA.glob("*.npz")]
    state = [(part.name, part.stat().st_size, part.stat().st_mtime_ns) for part in sorted(parts)]
    checksums = [downloads.sources()[path].sha256 for path in files]
    return np.frombuffer(hashlib.sha256(repr((checksums, state)).encode()).digest(), np.uint8)
