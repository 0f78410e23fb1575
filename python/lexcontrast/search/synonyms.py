"""Query expansions, and the synonyms file that Solr and Elasticsearch read."""

import re

from lexcontrast.files import StrPath, write_text
from lexcontrast.lexicon import Lexicon, as_lexicon
from lexcontrast.model import as_model
from lexcontrast.search.antonymy import Antonymy
from lexcontrast.search.neighbours import nearest_rows
from lexcontrast.words.tokenizer import PHRASE_JOINER, as_token

MIN_SIMILARITY = 0.7

# Lucene's SolrSynonymParser splits at `=>` and commas, and skips a line that starts with `#`.
# A backslash makes the next character plain.
_SYNTAX = re.compile(r"[\\,#]|=(?=>)")
_DIGIT = re.compile(r"\d")


def expansions(
    model: object,
    lexicon: Lexicon | StrPath | None = None,
    *,
    topn: int = 10,
    min_similarity: float = MIN_SIMILARITY,
) -> dict[str, list[str]]:
    """For each word, those of its `topn` neighbours that reach the floor and are safe to add.

    None is a known antonym of the word or of a nearer expansion. Antonyms are known from English
    WordNet, then the model's lexicon, then `lexicon`; where they disagree, the later wins.
    """
    model = as_model(model)
    known = Lexicon.wordnet()
    for more in (model.lexicon, lexicon):
        if more is not None:
            known |= as_lexicon(more)
    antonymy = Antonymy(known)

    words = model.index_to_key
    # An analyzer drops a token such as `--`, and Lucene then refuses the whole file.
    usable = [any(map(str.isalpha, word)) for word in words]
    # An analyzer also merges the rules of `Cheap` and `cheap`, so only the first spelling gets one.
    firsts: dict[str, int] = {}
    for row, word in enumerate(words):
        if usable[row]:
            firsts.setdefault(as_token(word), row)

    rules = {}
    for row, near in nearest_rows(model, list(firsts.values()), topn, min_similarity):
        line = [words[row]]
        for other in (words[at] for at in near if usable[at]):
            # Sizes and model numbers are near each other, and never interchangeable.
            both_numbered = _DIGIT.search(line[0]) and _DIGIT.search(other)
            if not both_numbered and not any(antonymy.opposes(word, other) for word in line):
                line.append(other)
        if len(line) > 1:
            rules[line[0]] = line[1:]
    return rules


def write_solr(path: StrPath, rules: dict[str, list[str]]) -> None:
    """Write one-way rules. A plain list would make all its words equivalent to each other."""
    with write_text(path) as stream:
        for word, others in rules.items():
            # A rule replaces its word, so the word is repeated on the right.
            terms = [_escaped(term) for term in (word, *others)]
            stream.write(f"{terms[0]} => {', '.join(terms)}\n")


def _escaped(token: str) -> str:
    return _SYNTAX.sub(r"\\\g<0>", " ".join(token.replace(PHRASE_JOINER, " ").split()))
