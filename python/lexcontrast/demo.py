"""Skip-gram beside the contrast model, on text that comes with gensim's wheel."""

from lexcontrast.corpus.wikipedia import article_texts
from lexcontrast.errors import require_gensim
from lexcontrast.evaluation import evaluate
from lexcontrast.evaluation.scores import markdown_table
from lexcontrast.machine import worker_count
from lexcontrast.training import Trainer

_DATA = require_gensim() / "test" / "test_data"
_WIKIPEDIA = _DATA / "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
_PAIRS = [("large", "huge"), ("large", "small"), ("begin", "start"), ("increase", "decrease")]
_WORDS = ["large", "high", "increase"]


def sample_texts() -> list[str]:
    return list(article_texts(_WIKIPEDIA, worker_count(-1)))


def demo() -> str:
    """A table of both models' scores, cosines and neighbours."""
    texts = sample_texts()
    # So little text needs many passes.
    trainer = Trainer(vector_size=100, epochs=10)
    contrast = trainer.fit(texts)
    models = [trainer.set_params(lexicon=None).fit(texts), contrast]

    scores = [next(iter(evaluate(m, pairs=_DATA / "simlex999.txt").values())) for m in models]
    rows = [["SimLex-999 (Spearman)", *(f"{score.value:.2f}" for score in scores)]]
    for pair in _PAIRS:
        rows.append([" and ".join(pair), *(f"{m.similarity(*pair):.2f}" for m in models)])
    for word in _WORDS:
        nearest = (", ".join(near for near, _ in m.most_similar(word, topn=3)) for m in models)
        rows.append([f"nearest to {word}", *nearest])
    opposites = ", ".join(word for word, _ in contrast.opposites(_WORDS[0], topn=3))
    rows.append([f"opposites of {_WORDS[0]}", "", opposites])
    return f"{contrast.report}\n\n{markdown_table(['', 'skip-gram', 'lexcontrast'], rows)}"
