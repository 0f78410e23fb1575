"""Opening a wordnet through NLTK, and how common each word's senses are."""

import io
import warnings
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.words.tokenizer import PHRASE_JOINER, tokenize

Synset = Any

_LEXICOGRAPHER_FILES = 45


class _Reader(WordNetCorpusReader):
    """Reads a bare WordNet database, such as Debian's, which lacks two things NLTK expects."""

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{n} file{n} 0\n" for n in range(_LEXICOGRAPHER_FILES)))
        return super().open(file)

    def lemma_count(self, lemma: Any) -> int:
        # NLTK searches the file anew for each lemma.
        return self._counts.get(lemma.key(), 0)

    @cached_property
    def _counts(self) -> dict[str, int]:
        with self.open("cntlist.rev") as lines:
            return {key: int(count) for key, _, count in map(str.split, lines)}

    def map_wn(self, version: str = "wordnet") -> None:
        return None


def open_wordnet(folder: StrPath | None) -> WordNetCorpusReader:
    if folder is not None and not (Path(folder) / "data.noun").is_file():
        raise InputError(f"{folder} is not a WordNet database: it has no file data.noun.")
    try:
        root = str(Path(folder).resolve()) if folder else nltk.corpus.wordnet.root
    except LookupError as error:
        raise InputError(
            "This needs WordNet's database. Run `python -m nltk.downloader wordnet`, or give "
            "folder=, such as '/usr/share/wordnet' from Debian's wordnet-base."
        ) from error
    return _reader_of(root)


@cache
def _reader_of(root: Any) -> WordNetCorpusReader:
    if isinstance(root, str):
        # NLTK reads only from the folders on this list.
        nltk.data.path.append(root)
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return _Reader(root, None)


def is_one_token(word: str) -> bool:
    """Whether a corpus would give this word whole, or this phrase if it joined its words."""
    return len(word) > 1 and tokenize(word) == [word] and not word.isdigit()


def is_single_word(word: str) -> bool:
    return PHRASE_JOINER not in word and is_one_token(word)


@cache
def english_uses(reader: WordNetCorpusReader) -> dict[str, dict[Synset, float]]:
    """For each word, how often each sense occurs in SemCor, smoothed by the sense's rank."""
    uses: dict[str, dict[Synset, float]] = defaultdict(dict)
    for pos in "nvar":
        for word in filter(is_one_token, reader.all_lemma_names(pos)):
            for rank, lemma in enumerate(reader.lemmas(word, pos), 1):
                uses[word].setdefault(lemma.synset(), lemma.count() + 1 / rank)
    return uses
