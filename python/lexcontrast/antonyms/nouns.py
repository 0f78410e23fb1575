"""Which words are nouns, by how a tagger reads them in the corpus."""

from collections import Counter
from collections.abc import Iterable

from lexcontrast.coref.resolvers import english_parser
from lexcontrast.coref.shards import read_texts
from lexcontrast.corpus import corpus_files
from lexcontrast.files import StrPath

_OCCURRENCES = 3
_WORDS_EACH_SIDE = 4


def find_nouns(
    words: Iterable[str], corpus: StrPath | Iterable[StrPath], encoding: str | None = None
) -> set[str]:
    """The words tagged as nouns in most of their first few occurrences.

    A tagger given a word alone can only guess, so each is tagged with the words around it.
    """
    wanted = set(words)
    seen: Counter[str] = Counter()
    excerpts = []
    for document in read_texts(corpus_files(corpus), encoding):
        pieces = document.text.split()
        for place, word in enumerate(pieces):
            if word in wanted:
                before = " ".join([*pieces[max(0, place - _WORDS_EACH_SIDE) : place], ""])
                rest = " ".join(pieces[place : place + _WORDS_EACH_SIDE + 1])
                excerpts.append((before + rest, (word, len(before))))
                seen[word] += 1
                if seen[word] == _OCCURRENCES:
                    wanted.remove(word)

    as_noun: Counter[str] = Counter()
    tagged = english_parser().pipe(excerpts, as_tuples=True, disable=["parser", "ner"])
    for excerpt, (word, start) in tagged:
        last = [token for token in excerpt if token.idx < start + len(word)][-1]
        as_noun[word] += last.tag_.startswith("NN")
    return {word for word, count in as_noun.items() if 2 * count > seen[word]}
