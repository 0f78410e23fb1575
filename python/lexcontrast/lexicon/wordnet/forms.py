"""Links from English's inflected forms to their lemmas."""

import re
from collections import defaultdict

from nltk.corpus.reader.wordnet import WordNetCorpusReader

from lexcontrast.lexicon.english import regular_forms
from lexcontrast.lexicon.links import Kind, Link
from lexcontrast.lexicon.wordnet.database import english_uses, is_single_word


def inflection_links(reader: WordNetCorpusReader, words: set[str]) -> list[Link]:
    """Each form's lemmas, with the share of the form's uses that each explains."""
    uses = english_uses(reader)
    irregular: dict[tuple[str, str], set[str]] = defaultdict(set)
    for pos, name in {"n": "noun", "v": "verb", "a": "adj"}.items():
        with reader.open(f"{name}.exc") as lines:
            for form, *bases in map(str.split, lines):
                for lemma in bases:
                    irregular[lemma, pos].add(form)
    explained: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for lemma in sorted(words):
        for pos in "nva":
            count = sum(
                n for sense, n in uses[lemma].items() if sense.pos().replace("s", "a") == pos
            )
            # Long adjectives take `more`, and words of two letters are mostly abbreviations.
            is_long = pos == "a" and len(re.findall("[aeiouy]+", lemma.removesuffix("e"))) > 2
            odd = irregular[lemma, pos]
            regular = (
                [] if is_long or (len(lemma) < 3 and pos != "v") else regular_forms(lemma, pos, odd)
            )
            for form in sorted({*odd, *regular} - {lemma}) if count else ():
                # About a quarter of a lemma's uses are any one of its forms.
                explained[form][lemma] += count / 4
    links = []
    for adverb in sorted(word for word in uses if word.endswith("ly") and is_single_word(word)):
        # An adverb's senses are those of its adjective, so it counts as one more form of that.
        for lemma in reader.lemmas(adverb, "r"):
            for name in {other.name() for other in lemma.pertainyms()} & words:
                explained[adverb][name] += uses[adverb].get(lemma.synset(), 0)
    for form, lemmas in explained.items():
        own = (
            count
            for sense, count in uses.get(form, {}).items()
            if sense.pos() != "r" or not form.endswith("ly")
        )
        total = sum(lemmas.values()) + sum(own) + 1e-9
        for lemma, count in lemmas.items():
            if is_single_word(form) and (share := round(count / total, 2)) >= 0.1:
                links.append((form, lemma, Kind.INFLECTION, share))
    return links
