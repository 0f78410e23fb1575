import json
import re
import runpy
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from lexcontrast import Lexicon, Model


@pytest.fixture(scope="session")
def small_english():
    """The links of the words that these tests use. Sorting all English takes half a second."""
    sources = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("*.py"))
    words, links = set(re.findall("[a-z]+", sources.lower())), Lexicon.for_language("en").links
    is_used = np.array([word in words for word in links.words])
    return Lexicon.of_links(links.select(is_used[links.ends].any(axis=1)).trimmed())


@pytest.fixture(autouse=True)
def _with_small_english(small_english, monkeypatch):
    monkeypatch.setattr(Lexicon, "for_language", {"en": small_english}.__getitem__)


@pytest.fixture(scope="session")
def lucene(require):
    module = runpy.run_path(str(Path(__file__).resolve().parents[2] / "benchmarks" / "lucene.py"))
    require(module["is_installed"](), "needs a JDK and Debian's liblucene8-java")
    with closing(module["Lucene"]()) as engine:
        yield engine


@pytest.fixture(scope="session")
def bm25s(require):
    from importlib.util import find_spec

    require(find_spec("bm25s"), "needs the search extra")


@pytest.fixture(scope="session")
def shop():
    """A model of groups of words, such as `"sofa:90 couch"`, with their counts.

    The words of a group are each other's nearest. All others are far from them.
    """

    def build(*groups, **options):
        rng = np.random.default_rng(0)
        words, counts, vectors = [], [], []
        for group in groups:
            centre = rng.normal(size=64)
            for entry in group.split():
                word, _, count = entry.partition(":")
                words.append(word)
                counts.append(int(count or 50))
                vectors.append(centre + 0.1 * rng.normal(size=64))
        # Each group has a crowd of its own, which stands between it and every other.
        for at, vector in enumerate(np.repeat(vectors, 15, axis=0)):
            words.append(f"{at + 70000}")
            counts.append(5)
            vectors.append(vector + rng.normal(size=64))
        return Model(words, np.array(vectors), counts=counts, **{"language": "en"} | options)

    return build


@pytest.fixture
def collection(tmp_path):
    """A folder of documents, with each split's queries and their relevant documents' numbers."""

    def build(texts, **splits):
        folder = tmp_path / "collection"
        (folder / "qrels").mkdir(parents=True, exist_ok=True)
        queries = {}
        for split, judged in splits.items():
            rows = ["query-id\tcorpus-id\tscore"]
            for query, relevant in judged.items():
                queries[name := f"q{len(queries)}"] = query
                rows += [f"{name}\td{number}\t1" for number in relevant]
            (folder / "qrels" / f"{split}.tsv").write_text("\n".join(rows))
        documents = {f"d{number}": text for number, text in enumerate(texts)}
        for name, records in {"corpus": documents, "queries": queries}.items():
            lines = [json.dumps({"_id": key, "text": text}) for key, text in records.items()]
            (folder / f"{name}.jsonl").write_text("\n".join(lines))
        return folder

    return build
