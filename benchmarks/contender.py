"""One timed training run, in a process of its own so that its peak memory is its own."""

import importlib
import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import threadpoolctl

import lexcontrast as lc
from lexcontrast.files import read_text
from lexcontrast.files.rows import read_rows
from lexcontrast.words.tokenizer import tokenize


class Run(NamedTuple):
    seconds: float
    peak_megabytes: float
    words: int
    """The vocabulary's size, for our own runs in this process; otherwise 0."""
    serial_seconds: float
    """The processor time of the calling thread, which more workers would not shorten."""


def _lines(path: str) -> Iterator[str]:
    with read_text(path) as stream:
        yield from stream


def _ours(path: str, way: str, settings: dict[str, Any]) -> Callable[[], Any]:
    copies = settings.pop("copies", 1)
    if way == "plain":
        settings["lexicon"] = None
    trainer = lc.Trainer(
        **{"lexicon": None} | settings,
        tokenizer="unicode" if way in ("raw", "csv", "dump", "repeated") else "whitespace",
        text_field="text" if way == "csv" else None,
    )
    corpus: Any = path
    if way in ("lists", "generator"):
        corpus = map(str.split, _lines(path))
        corpus = list(corpus) if way == "lists" else corpus
    if way == "repeated":
        corpus = (line for _ in range(copies) for line in _lines(path))
    if way == "dump":
        # As gensim's reader is: before the clock starts.
        importlib.import_module("lexcontrast.corpus.wikipedia")
    if way == "command":
        options = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
        command = [sys.executable, "-m", "lexcontrast", "-q", "train", path, *options]
        return _command([*command, "--tokenizer=whitespace", "--no-wordnet", f"-o{path}.model"])
    return lambda: trainer.fit(corpus)


def _gensim(path: str, way: str, settings: dict[str, Any]) -> Callable[[], Any]:
    from gensim.corpora import WikiCorpus
    from gensim.models import Word2Vec
    from gensim.models.word2vec import LineSentence

    settings.pop("lexicon", None)
    if way == "command":
        script = (
            "import gensim; gensim.models.Word2Vec("
            f"corpus_file={path!r}, sg=1, **{settings!r}).wv.save({path + '.model'!r})"
        )
        return _command([sys.executable, "-c", script])
    lists = list(map(str.split, _lines(path))) if way == "lists" else []
    sentences: dict[str, Callable[[], Iterator[list[str]]]] = {
        "compressed": lambda: map(str.split, _lines(path)),
        "generator": lambda: map(str.split, _lines(path)),
        "lists": lambda: iter(lists),
        "raw": lambda: map(tokenize, _lines(path)),
        "csv": lambda: (tokenize(cells[1]) for _, cells in read_rows(path)),
        "dump": lambda: WikiCorpus(path, settings["workers"], dictionary={}).get_texts(),
    }

    def train() -> Any:
        if way == "iterable":
            return Word2Vec(LineSentence(path), sg=1, **settings)
        if way == "file":
            return Word2Vec(corpus_file=path, sg=1, **settings)
        # Its fastest mode for any other input: write the tokens out once, and train from the file.
        with Path(f"{path}.split").open("w", encoding="utf-8") as split:
            split.writelines(" ".join(tokens) + "\n" for tokens in sentences[way]())
        return Word2Vec(corpus_file=split.name, sg=1, **settings)

    return train


def _fasttext(path: str, _way: str, settings: dict[str, Any]) -> Callable[[], Any]:
    names = {"vector_size": "dim", "window": "ws", "negative": "neg", "sample": "t", "alpha": "lr"}
    names |= {"epochs": "epoch", "workers": "thread", "min_count": "minCount"}
    options = [part for name, flag in names.items() for part in (f"-{flag}", str(settings[name]))]
    command = ["fasttext", "skipgram", "-input", path, "-output", f"{path}.fasttext", *options]
    return _command(
        [*command, "-maxn", "0", "-bucket", "0", "-verbose", "0"], f"{path}.fasttext.vec"
    )


def _command(arguments: list[str], result: str | None = None) -> Callable[[], str | None]:
    def run() -> str | None:
        subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL)
        return result

    return run


CONTENDERS = {"lexcontrast": _ours, "gensim": _gensim, "fastText": _fasttext}


def run(
    contender: str, path: Path, way: str, settings: dict[str, Any], keep: Path | None = None
) -> Run:
    """Time text to vectors. Imports and the making of in-memory input are not counted."""
    job = json.dumps([contender, str(path), way, settings, keep and str(keep)])
    command = [sys.executable, "-m", "benchmarks.contender", job]
    done = subprocess.run(command, check=True, stdout=subprocess.PIPE)
    return Run(*json.loads(done.stdout))


def blas_kernels() -> str:
    """What gensim's arithmetic runs on."""
    importlib.import_module("scipy.linalg")
    libraries = threadpoolctl.threadpool_info()
    return ", ".join(sorted({str(library.get("architecture")) for library in libraries}))


def _peak_megabytes() -> float:
    status = Path("/proc/self/status")
    children = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    if not status.exists():
        return max(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, children) / 1e6
    # On Linux, a process's own ru_maxrss starts from that of its parent.
    own = int(status.read_text().split("VmHWM:")[1].split()[0])
    return max(own, children) * 1024 / 1e6


def _main(contender: str, path: str, way: str, settings: dict[str, Any], keep: str | None) -> None:
    train = CONTENDERS[contender](path, way, settings)
    began, serial_before = time.perf_counter(), time.thread_time()
    vectors = train()
    seconds, serial = time.perf_counter() - began, time.thread_time() - serial_before
    words = len(vectors) if isinstance(vectors, lc.Model) else 0
    print(json.dumps(Run(seconds, _peak_megabytes(), words, serial)))
    if keep:
        from lexcontrast.model import as_model

        model = as_model(vectors)
        lc.Model(model.index_to_key, model.vectors).save(keep)


if __name__ == "__main__":
    _main(*json.loads(sys.argv[1]))
