"""Another language's links, from an Open Multilingual WordNet tab file."""

import io
import warnings
from collections import defaultdict

from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, read_text
from lexcontrast.lexicon.links import Links, Source
from lexcontrast.lexicon.recipes import Recipe
from lexcontrast.lexicon.wordnet.database import (
    Synset,
    is_one_token,
    open_wordnet,
    senses_of,
)
from lexcontrast.lexicon.wordnet.relations import sense_links
from lexcontrast.words.tokenizer import fold


def extract_omw(path: StrPath, recipe: Recipe, folder: StrPath | None) -> Links:
    reader = open_wordnet(folder)
    with read_text(path) as file:
        lines = file.readlines()
    entries = [line.split("\t") for line in lines if not line.startswith("#")]
    labels = (entry[1] for entry in entries if len(entry) > 2 and entry[1].endswith("lemma"))
    if (label := next(labels, None)) is None:
        raise InputError(f"{path} is not an Open Multilingual WordNet tab file: it has no lemmas.")
    language = label.rpartition(":")[0] or "und"
    uses: dict[str, dict[Synset, float]] = defaultdict(dict)
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            reader.custom_lemmas(io.StringIO("".join(lines)), language)
        reader.provenances[language] = str(path)
        for synset in reader.all_eng_synsets():
            for name in synset.lemma_names(language):
                if is_one_token(word := fold(name)):
                    uses[word][synset] = 1.0
    except (WordNetError, ValueError) as error:
        raise InputError(f"{path} could not be read as a tab file ({error}).") from error
    _check_offsets(path, reader, {entry[0] for entry in entries if len(entry) > 2})
    return Links.of(
        sense_links(reader, recipe, senses_of(uses), is_english=False), Source.WORDNET
    ).distinct()


def _check_offsets(path: StrPath, reader: WordNetCorpusReader, offsets: set[str]) -> None:
    known = {reader.ss2of(synset).replace("-s", "-a") for synset in reader.all_eng_synsets()}
    strays = {offset.replace("-s", "-a") for offset in offsets} - known
    if len(strays) > len(offsets) / 50:
        raise InputError(
            f"{len(strays):,} synsets of {path}, such as {min(strays)}, are not in this WordNet. "
            "Tab files need Princeton's WordNet 3.0 (`python -m nltk.downloader wordnet`); "
            "Debian's is numbered differently."
        )
