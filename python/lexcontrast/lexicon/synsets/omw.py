"""Other languages' links, from the tab files of the Open Multilingual Wordnet."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, read_text
from lexcontrast.lexicon.links import Links
from lexcontrast.lexicon.recipes import Recipe
from lexcontrast.lexicon.synsets.borrowing import borrowed_links
from lexcontrast.lexicon.synsets.graph import SynsetGraph, princeton_graph, synset_key
from lexcontrast.lexicon.synsets.lemmas import written_forms
from lexcontrast.lexicon.synsets.linking import Senses, sense_links
from lexcontrast.words.languages import language_code

# No file says which of a word's senses are common, so this power of each synset's count in English
# text stands in.
USES_EXPONENT = 0.5
# Of a sense that only one of a language's several wordnets gives. They are partly made by programs.
LONE_TRUST = 0.8

_LEMMA = re.compile(r"^(\d{8})-([nvars])\t(?:(\w+):)?lemma\t *([^\t\n]*[^\s])", re.MULTILINE)


class TabFile(NamedTuple):
    synsets: NDArray[np.intp]
    lemmas: list[str]
    language: str | None
    licence: str


def combined_links(files: Mapping[str, StrPath], language: str) -> Links:
    """The links of a language's wordnets, by name, and under them those that English lends."""
    graph = princeton_graph()
    tabs = {name: _read(path, graph) for name, path in files.items()}
    senses = _senses(list(tabs.values()), graph, language)
    links = sense_links(graph, senses, Recipe.named("graded"), {})
    links = links.followed_by(borrowed_links(senses)).distinct().trimmed()
    return replace(links, language=language, licences={n: tab.licence for n, tab in tabs.items()})


def file_links(path: StrPath, recipe: Recipe, graph: SynsetGraph) -> Links:
    tab = _read(path, graph)
    links = sense_links(graph, _senses([tab], graph, tab.language), recipe, {}).trimmed()
    return replace(links, language=tab.language, licences={Path(path).name: tab.licence})


def _read(path: StrPath, graph: SynsetGraph) -> TabFile:
    with read_text(path) as file:
        text = file.read()
    rows = _LEMMA.findall(text)
    if not rows:
        raise InputError(f"{path} is not an Open Multilingual WordNet tab file: it has no lemmas.")
    synsets = graph.numbers(np.array([synset_key(int(row[0]), row[1]) for row in rows]))
    strays = np.flatnonzero(synsets < 0)
    if len(strays) > len(rows) / 50:
        raise InputError(
            f"{len(strays):,} synsets of {path}, such as {'-'.join(rows[strays[0]][:2])}, are not "
            "in this WordNet. Tab files are numbered as Princeton's WordNet 3.0 is, which is used "
            "if you leave folder= out. Debian's is numbered differently."
        )
    # The first line is `# name, language, address, licence`.
    about = [cell.strip() for cell in text.partition("\n")[0].split("\t")]
    has_about = text.startswith("#") and len(about) > 1
    language = None
    with suppress(InputError):
        language = language_code(rows[0][2] or (about[1] if has_about else ""))
    licence = about[3] if has_about and len(about) > 3 else ""
    return TabFile(synsets, [row[3] for row in rows], language, licence or "not stated")


def _senses(tabs: list[TabFile], graph: SynsetGraph, language: str | None) -> Senses:
    spelled = [written_forms(tab.lemmas, language) for tab in tabs]
    words = sorted({word for forms in spelled for lemmas in forms for word in lemmas} | {""})
    index = dict(zip(words, range(len(words)), strict=True))
    listed = [
        np.unique([tab.synsets * len(words) + list(map(index.get, lemmas)) for lemmas in forms])
        for tab, forms in zip(tabs, spelled, strict=True)
    ]
    keys, votes = np.unique(np.concatenate(listed), return_counts=True)
    synset_of, word_of = np.divmod(keys, len(words))
    trust = np.where((votes == 1) & (len(tabs) > 1), LONE_TRUST, 1.0)
    uses = (synset_of >= 0) * votes * (1.0 + graph.uses[synset_of]) ** USES_EXPONENT
    shares = uses / np.maximum(np.bincount(word_of, uses)[word_of], 1)
    # The corpus knows names better, and their links only blur it.
    kept = (synset_of >= 0) & (word_of != index[""]) & ~graph.is_name[synset_of]
    return Senses(words, word_of[kept], synset_of[kept], shares[kept], trust[kept])
