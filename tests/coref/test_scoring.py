import json
import re
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexcontrast import InputError
from lexcontrast.coref import score, score_chains
from lexcontrast.coref.scoring import running_text


def test_the_worked_example_of_the_reference_scorer():
    # Pradhan and others (2014), section 4.
    scores = score_chains([(["abc", "defg"], ["ab", "cd", "fghi"])])
    assert (scores.muc.recall, scores.muc.precision) == pytest.approx((2 / 5, 2 / 5))
    assert (scores.b_cubed.recall, scores.b_cubed.precision) == pytest.approx((35 / 84, 1 / 2))
    assert (scores.ceaf_e.recall, scores.ceaf_e.precision) == pytest.approx((0.65, 1.3 / 3))


def test_singletons_are_dropped_and_no_answer_scores_zero():
    assert score_chains([(["ab", "c"], ["ba", "d"])]).conll_f1 == 1
    assert score_chains([(["ab"], [])]).conll_f1 == 0


partitions = st.lists(st.integers(0, 3), min_size=12, max_size=12).map(
    lambda labels: [{i for i, own in enumerate(labels) if own == label} for label in range(4)]
)


@given(partitions, partitions)
def test_ceaf_finds_the_best_pairing(gold, predicted):
    def dice(a, b):
        return 2 * len(a & b) / (len(a) + len(b)) if len(a) > 1 and len(b) > 1 else 0

    best = max(sum(map(dice, gold, order, strict=False)) for order in permutations(predicted))
    recall = score_chains([(gold, predicted)]).ceaf_e.recall
    assert recall * sum(len(chain) > 1 for chain in gold) == pytest.approx(best)


def write(path, *documents):
    path.write_text("".join(json.dumps(document) + "\n" for document in documents))
    return path


ONE = {"doc_key": "1", "sentences": [["Ann", "'s", ",", "Ann"]], "clusters": [[[0, 0], [3, 3]]]}
TWO = {"doc_key": "2", "sentences": [["a", "b", "c"]], "clusters": [[[0, 0], [1, 2]]]}


def test_documents_are_matched_by_name_and_must_have_the_same_tokens(tmp_path):
    gold = write(tmp_path / "gold", ONE, TWO)
    assert score(gold, write(tmp_path / "answer", TWO, ONE)).conll_f1 == 1
    with pytest.raises(InputError, match="has 1 documents"):
        score(gold, write(tmp_path / "answer", ONE))
    with pytest.raises(InputError, match="has 4 tokens"):
        score(gold, write(tmp_path / "answer", ONE, ONE))


def test_predictions_are_never_taken_for_gold(tmp_path):
    both = write(tmp_path / "both", {**ONE, "predicted_clusters": [[[1, 1], [2, 2]]]})
    assert score(both, both).conll_f1 == 0


def test_a_resolver_is_scored_on_the_gold_tokens(tmp_path):
    def anns(text):
        return [[match.span() for match in re.finditer("Ann", text)]]

    assert score(write(tmp_path / "gold", ONE), resolver=anns).conll_f1 == 1


def test_tokens_become_text_as_people_write_it():
    text, places = running_text([["Ann", "'s", '"', "dog", '"', "(", "Rex", ")", "."], ["Hi"]])
    assert text == 'Ann\'s "dog" (Rex).\nHi'
    assert [text[slice(*places[n])] for n in (1, 6, 9)] == ["'s", "Rex", "Hi"]


def test_the_stanford_resolver_gets_its_known_score(cli, shared_data):
    gold, dcoref = (shared_data / f"coref/wikicoref/{name}.conll.gz" for name in ("gold", "dcoref"))
    scores = json.loads(cli("coref", "score", gold, "--predicted", dcoref, "--json").stdout)
    assert [round(scores[m]["f1"], 3) for m in ("muc", "b_cubed", "ceaf_e")] == [0.61, 0.481, 0.475]
    assert round(scores["conll_f1"], 3) == 0.522
