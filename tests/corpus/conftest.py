from types import SimpleNamespace

import pytest

from lexcontrast import _core
from lexcontrast.corpus import VocabularyRules, encode, open_sources
from lexcontrast.words.tokenizer import Tokenizer


@pytest.fixture(scope="session")
def encoded():
    """A corpus as the trainer gets it, with its `lines`, after checking that the counts agree."""

    def corpus_of(
        corpus,
        tokenizer="unicode",
        workers=2,
        encoding=None,
        text_field=None,
        known_words=None,
        **rules,
    ):
        with encode(
            open_sources(corpus, encoding=encoding, text_field=text_field, workers=workers),
            VocabularyRules(**{"min_count": 1} | rules),
            tokenizer=Tokenizer(tokenizer) if isinstance(tokenizer, str) else tokenizer,
            workers=workers,
            known_words=known_words,
        ) as result:
            lines = [[]]
            counts = [0] * len(result.words)
            for id_ in result.ids.tolist():
                if id_ == _core.LINE_END:
                    lines.append([])
                else:
                    lines[-1].append(result.words[id_])
                    counts[id_] += 1
            assert counts == result.counts.tolist()
            assert known_words or counts == sorted(counts, reverse=True)
            return SimpleNamespace(**vars(result), lines=[line for line in lines if line])

    return corpus_of


@pytest.fixture(scope="session")
def read(encoded):
    return lambda *arguments, **options: encoded(*arguments, **options).lines
