"""Rules tried on judged queries."""

import json
import random

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import ndcg_score

from lexcontrast import InputError, Model
from lexcontrast.search import audit

pytestmark = pytest.mark.usefixtures("bm25s")

TEXTS = ["the blue couch", "a red couch", "red lamp", "red lamps with shades", "the wooden table"]
JUDGED = {"blue sofa": [0], "sofa": [0, 1], "shades": [3], "wooden desk": [4], "red couch": [1]}


@pytest.fixture
def tried(collection, tmp_path):
    def run(rules, name="rules.txt", **options):
        (tmp_path / name).write_bytes(rules if isinstance(rules, bytes) else rules.encode())
        return audit(rules=tmp_path / name, collection=collection(TEXTS, test=JUDGED), **options)

    return run


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "sofa, couch, settee\nlamp => light, lamp|0.3",
        "sofa => sofa, love seat, couch\nred lamp => red lamp, light\nchair => oak table",
        "love seat, red chair\nlamp => lamp, oak|0.2",
    ],
)
def test_scores_are_lucenes(lucene, tmp_path, rules):
    from lexcontrast.search.analyzer import Analyzer
    from lexcontrast.search.bm25 import Index
    from lexcontrast.search.rule_reading import read_rules
    from lexcontrast.search.rules import Rewriter

    rng = random.Random(0)
    sample = "the of sofa sofas couch love seat red lamp lamps light oak table chair's chair"
    words = sample.split()
    texts = [" ".join(rng.choices(words, k=rng.choice([0, 3, 8, 70, 200]))) for _ in range(100)]
    (path := tmp_path / "rules.txt").write_text(rules)
    lucene.index(texts)
    lucene.load(path, "whitespace")
    analyzer = Analyzer("en")
    index, rewrite = Index(texts, analyzer), Rewriter(read_rules(path, analyzer))
    for query in ["Sofa", "red lamp", "love seat lamp", "the chair", "lamp lamp sofa", "unknown"]:
        scores = index.scores(rewrite(analyzer.split(query)))
        assert {at: scores[at] for at in np.flatnonzero(scores)} == pytest.approx(
            lucene.search(query), rel=1e-5
        )


def test_ndcg_is_scikit_learns():
    from lexcontrast.search.trials import ndcg

    rng = np.random.default_rng(0)
    grades, scores = rng.integers(0, 4, 30), rng.random(30)
    found = ndcg(np.argsort(-scores).tolist(), dict(enumerate(grades.tolist())))
    assert found == pytest.approx(ndcg_score([grades], [scores], k=10))


def test_gain_with_its_interval(tried):
    effect = tried("# ours\nsofa, couch\nunused => idle\n")
    assert effect.passed
    assert (effect.rules, effect.rules_used, effect.helped, effect.hurt) == (3, 2, 1, 0)
    assert (effect.ndcg.before, effect.ndcg.after) == pytest.approx((0.8, 1))
    assert (effect.recall.before, effect.recall.after) == pytest.approx((0.8, 1))
    interval = stats.ttest_1samp([0, 1, 0, 0, 0], 0).confidence_interval()
    assert (effect.ndcg.low, effect.ndcg.high) == pytest.approx(tuple(interval))


def test_loss_names_the_rule_and_a_query(tried):
    effect = tried("shades => table\nblue => blue, navy\n")
    assert not effect.passed
    [harm] = effect.harms
    assert (harm.rule, harm.example, harm.queries) == ("shades => table", "shades", 1)
    assert (harm.loss, harm.example_without, harm.example_with) == pytest.approx((0.2, 1, 0))


def test_language_decides_the_stemmer(collection, tmp_path):
    (tmp_path / "none.txt").touch()
    options = {
        "rules": tmp_path / "none.txt",
        "collection": collection(["Häuser"], dev={"haus": [0]}),
    }
    assert audit(Model(["haus"], [[1]], language="de"), **options).recall.before == 1
    assert audit(**options, language="en").recall.before == 0


def test_command_exits_non_zero_only_on_a_loss(cli, collection, tmp_path):
    Model(["lamp"], [[1]], language="en").save(tmp_path / "m")
    line = (
        "audit",
        tmp_path / "m",
        "--rules",
        tmp_path / "r.txt",
        "--collection",
        collection(TEXTS, test=JUDGED),
    )
    (tmp_path / "r.txt").write_text("shades => table")
    failed = cli(*line)
    assert failed.exit_code == 1
    assert "0.8000 -> 0.6000  -0.2000" in failed.stdout
    (tmp_path / "r.txt").write_text("sofa, couch")
    passed = cli(*line, "--json")
    assert passed.exit_code == 0
    assert json.loads(passed.stdout)["ndcg"]["change"] == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("rules", "name", "message"),
    [
        ("a => b => c", "r.txt", "line 1"),
        ("lamp, light\n--, dash", "r.txt", "line 2.*refuse the whole file"),
        ("café, bistro".encode("cp1252"), "r.txt", "Save it as UTF-8.$"),
        ("lamp =>\n  DELETE", "r.txt", "line 2.*only plain inputs and SYNONYM"),
        ("[]", "r.json", "not a synonyms set"),
        ("a,b", "r.csv", "not a review sheet"),
    ],
)
def test_faulty_rules_are_named(tried, rules, name, message):
    with pytest.raises(InputError, match=message):
        tried(rules, name)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("corpus.jsonl", '{"_id": "d0", "text": "a"}\n{"_id": "d0"', "line 2"),
        ("corpus.jsonl", '{"_id": "d0", "text": "a"}\n' * 2, "used twice"),
        ("corpus.jsonl", '{"_id": "d0", "body": "a"}', '"text"'),
        ("qrels/test.tsv", "q0\td0\t1\nq0\td1\tgood", "row 2"),
        ("qrels/test.tsv", "q0\tother\t1", "no query"),
    ],
)
def test_faulty_collection_is_named(collection, tmp_path, name, content, message):
    folder = collection(TEXTS, test=JUDGED)
    (folder / name).write_text(content)
    (tmp_path / "r.txt").touch()
    with pytest.raises(InputError, match=message):
        audit(rules=tmp_path / "r.txt", collection=folder)


def test_half_an_audit_is_refused(tried, tmp_path):
    with pytest.raises(InputError, match="--collection"):
        audit(Model(["lamp"], [[1]]), rules=tmp_path / "r.txt")
    with pytest.raises(InputError, match="among test"):
        tried("", split="dev")
