"""Times what comes after training, beside gensim on the same vectors."""

import gc
import statistics
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from pathlib import Path

from gensim.models import KeyedVectors, Word2Vec

import lexcontrast as lc
from lexcontrast import antonyms, coref
from lexcontrast.coref.resolvers import english_parser
from lexcontrast.coref.sieve import resolve_parsed
from lexcontrast.search import audit, export

Job = Callable[[], object]
Timing = tuple[str, float, float | None]

# Both sides take time in proportion to the rows, and gensim needs minutes for a whole model.
TEXT_WORDS = 30_000
SEARCH_WORDS = 20_000
MANY_QUERIES = 1_000
SINGLE_QUERIES = 50
# Ten times the input should take about ten times as long.
AUDIT_PAIRS = 1_000, 10_000
SIEVED_WORDS = 10_000, 100_000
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
            *(_sieving(text, words, repeats) for words in SIEVED_WORDS),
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
    whole, their_whole = Word2Vec(vector_size=model.vector_size), str(scratch / "their whole")
    whole.wv, whole.syn1neg = keyed, model.corpus_tables()[1]
    whole.save(their_whole)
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
            "the same, with the context vectors that training needs",
            lambda: lc.load(model_path).most_similar(word),
            lambda: Word2Vec.load(their_whole).wv.most_similar(word),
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
    lexicons = [lc.Lexicon(antonyms=_known_antonyms(model, count)) for count in AUDIT_PAIRS]
    size = min(len(model), SEARCH_WORDS)
    jobs: dict[str, Job] = {
        **{f"audit {len(each):,} pairs": partial(audit, model, each) for each in lexicons},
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


def _sieving(text: Path, words: int, repeats: int) -> Timing:
    """The resolver without its parser, on the text's first lines as one document."""
    lines = text.read_text("utf-8").splitlines()
    ends = accumulate(len(line.split()) for line in lines)
    lines = lines[: 1 + sum(end < words for end in ends)]
    starts = accumulate((len(line) + 1 for line in lines[:-1]), initial=0)
    parses = list(zip(starts, english_parser().pipe(lines), strict=True))
    name = f"the sieve, one document of {sum(len(line.split()) for line in lines):,} words"
    return _race(name, lambda: resolve_parsed(parses), None, repeats)


def _known_antonyms(model: lc.Model, count: int) -> list[tuple[str, str]]:
    known = [(a, b) for a, b in lc.Lexicon.wordnet().pairs("antonym") if a in model and b in model]
    return known[:: max(1, len(known) // count)][:count]
