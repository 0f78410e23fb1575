"""Times what comes after training, beside gensim on the same vectors."""

import gc
import statistics
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path

from gensim.models import KeyedVectors

import lexcontrast as lc
from lexcontrast import antonyms, coref
from lexcontrast.search import audit, export

Job = Callable[[], object]
Timing = tuple[str, float, float | None]

# Both sides take time in proportion to the rows, and gensim needs minutes for a whole model.
TEXT_WORDS = 30_000
SEARCH_WORDS = 20_000
MANY_QUERIES = 1_000
SINGLE_QUERIES = 50
AUDIT_PAIRS = 1_000
FEATURE_PAIRS = 1_000
PROPOSED_WORDS = 100
SMALLER_MODELS = (60_000, 100), (5_000, 50)
_PAUSE_SECONDS = 0.3


def measure(model_path: Path, text: Path, repeats: int) -> list[Timing]:
    """For each job: its name, our median seconds, and gensim's if it can do the job."""
    model = lc.load(model_path)
    with tempfile.TemporaryDirectory() as scratch:
        return [
            *_files(model, model_path, Path(scratch), repeats),
            *(
                timing
                for part in (model, *(_corner(model, *shape) for shape in SMALLER_MODELS))
                for timing in _queries(part, repeats)
            ),
            *_search(model, Path(scratch), repeats),
            _race("evaluate", lambda: lc.evaluate(model), None, repeats),
            _race("specialize", lambda: lc.specialize(model), None, 1),
            *_antonyms(model),
            _mining(text, Path(scratch)),
        ]


def _corner(model: lc.Model, words: int, dimensions: int) -> lc.Model:
    return lc.Model(model.index_to_key[:words], model.vectors[:words, -dimensions:].copy())


def _race(name: str, ours: Job, theirs: Job | None, repeats: int, calls: int = 1) -> Timing:
    """Alternate the two, so that a noisy moment falls on both."""
    jobs = [ours] if theirs is None else [ours, theirs]
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats):
        for job, taken in zip(jobs, times, strict=True):
            # BLAS's threads spin for a while after a call, and would take a core from the next job.
            time.sleep(_PAUSE_SECONDS)
            taken += timeit.repeat(job, "gc.enable()", repeat=calls, number=1, globals={"gc": gc})
    medians = [statistics.median(taken) for taken in times]
    return name, medians[0], None if theirs is None else medians[1]


def _files(model: lc.Model, model_path: Path, scratch: Path, repeats: int) -> list[Timing]:
    # The words and vectors alone, which is all that gensim's KeyedVectors hold.
    plain = lc.Model(model.index_to_key, model.vectors, counts=model.counts)
    keyed = plain.to_gensim()
    ours, theirs = scratch / "ours", str(scratch / "theirs")
    word = model.index_to_key[len(model) // 2]
    text = lc.Model(model.index_to_key[:TEXT_WORDS], model.vectors[:TEXT_WORDS])
    return [
        _race("save, own format", lambda: plain.save(ours), lambda: keyed.save(theirs), repeats),
        _race(
            "load, own format, and ask one query",
            lambda: lc.load(ours).most_similar(word),
            lambda: KeyedVectors.load(theirs).most_similar(word),
            repeats,
        ),
        _race(
            "the same, with our training state too",
            lambda: lc.load(model_path).most_similar(word),
            lambda: KeyedVectors.load(theirs).most_similar(word),
            repeats,
        ),
        *_word2vec(text, False, scratch, repeats),
        *_word2vec(plain, True, scratch, repeats),
    ]


def _word2vec(model: lc.Model, binary: bool, scratch: Path, repeats: int) -> list[Timing]:
    keyed = model.to_gensim()
    name = f"word2vec {'binary' if binary else 'text'}, {len(model):,} words"
    ours, theirs = scratch / "ours.w2v", str(scratch / "theirs.w2v")
    return [
        _race(
            f"save {name}",
            lambda: model.save_word2vec_format(ours, binary=binary),
            lambda: keyed.save_word2vec_format(theirs, binary=binary),
            repeats,
        ),
        _race(
            f"load {name}",
            lambda: lc.load(theirs),
            lambda: KeyedVectors.load_word2vec_format(theirs, binary=binary),
            repeats,
        ),
    ]


def _queries(model: lc.Model, repeats: int) -> list[Timing]:
    keyed = model.to_gensim()
    words = model.index_to_key[:: max(1, len(model) // MANY_QUERIES)][:MANY_QUERIES]
    word, shape = words[len(words) // 2], f"{len(model):,} words of {model.vector_size}"
    # Each side measures its vectors at its first query.
    model.most_similar(word)
    keyed.most_similar(word)
    return [
        _race(
            f"one query, {shape}",
            lambda: model.most_similar(word),
            lambda: keyed.most_similar(word),
            repeats,
            SINGLE_QUERIES,
        ),
        _race(
            f"{len(words):,} queries, {shape}",
            lambda: model.most_similar_batch(words),
            lambda: [keyed.most_similar(word) for word in words],
            repeats,
        ),
    ]


def _search(model: lc.Model, scratch: Path, repeats: int) -> list[Timing]:
    pairs = _known_antonyms(model, AUDIT_PAIRS)
    lexicon = lc.Lexicon(antonyms=pairs)
    size = min(len(model), SEARCH_WORDS)
    jobs: dict[str, Job] = {
        f"audit {len(pairs):,} pairs": lambda: audit(model, lexicon),
        f"export synonyms, {size:,} words": lambda: export(
            model, scratch / "synonyms.txt", "solr", restrict_vocab=size
        ),
        f"export projector files, {size:,} words": lambda: export(
            model, scratch / "projector", "projector", restrict_vocab=size
        ),
    }
    return [_race(name, job, None, repeats) for name, job in jobs.items()]


def _antonyms(model: lc.Model) -> list[Timing]:
    keyed, wordnet = model.to_gensim(), lc.Lexicon.wordnet()
    pairs = _known_antonyms(model, FEATURE_PAIRS)
    words = [word for word, _ in pairs[:: max(1, len(pairs) // PROPOSED_WORDS)]][:PROPOSED_WORDS]
    trained = []
    return [
        _race(
            f"classifier features, {len(pairs):,} pairs",
            lambda: antonyms.PairFeatures(model).transform(pairs),
            lambda: [(keyed.similarity(*pair), 1 / keyed.rank(*pair)) for pair in pairs],
            1,
        ),
        _race(
            "train the classifier",
            lambda: trained.append(antonyms.train_classifier(model, wordnet)),
            None,
            1,
        ),
        _race(
            f"propose for {len(words)} words", lambda: antonyms.propose(*trained, words), None, 1
        ),
    ]


def _mining(text: Path, scratch: Path) -> Timing:
    name = f"mine chains, {len(text.read_bytes().split()):,} words"
    return _race(name, lambda: coref.mine(text, scratch / "chains"), None, 1)


def _known_antonyms(model: lc.Model, count: int) -> list[tuple[str, str]]:
    known = [(a, b) for a, b in lc.Lexicon.wordnet().pairs("antonym") if a in model and b in model]
    return known[:: max(1, len(known) // count)][:count]
