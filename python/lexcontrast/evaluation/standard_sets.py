"""The public data sets as items, each cut into a part to tune on and a part to report on."""

from typing import Literal

from lexcontrast.evaluation.items import Analogy, ContrastQuestion, LabelledPair, RatedPair
from lexcontrast.files.downloads import data_file

Split = Literal["test", "dev"]
PARTS_OF_SPEECH = ("adjective", "noun", "verb")


def _rows(relative_path: str) -> list[list[str]]:
    lines = data_file(relative_path).read_text("utf-8").lower().splitlines()
    return [line.split() for line in lines if line.strip()]


def _untagged(word: str) -> str:
    """`cheap` for `cheap-j`."""
    return word[:-2]


def men(split: Split) -> dict[str, list[RatedPair]]:
    lemmas = [
        RatedPair(_untagged(first), _untagged(second), float(rating))
        for first, second, rating in _rows(f"men/MEN_dataset_lemma_form.{split}")
    ]
    if split == "dev":
        return {"men": lemmas}
    # Papers quote the full set, though two thirds of it is the development part.
    full = _rows("men/MEN_dataset_natural_form_full")
    return {"men": [RatedPair(a, b, float(rating)) for a, b, rating in full], "men.test": lemmas}


def simlex(split: Split) -> dict[str, list[RatedPair]]:
    if split == "dev":
        return {}
    rows = _rows("simlex999/SimLex-999.txt")[1:]
    tags = {"simlex": "anv"} | {f"simlex.{part}s": part[0] for part in PARTS_OF_SPEECH}
    return {
        name: [RatedPair(a, b, float(rating)) for a, b, tag, rating, *_ in rows if tag in wanted]
        for name, wanted in tags.items()
    }


def simverb(split: Split) -> dict[str, list[RatedPair]]:
    name = "SimVerb-3000-test.txt" if split == "test" else "SimVerb-500-dev.txt"
    rows = _rows(f"simverb3500/{name}")
    return {"simverb": [RatedPair(a, b, float(rating)) for a, b, _, rating, *_ in rows]}


def wordsim(split: Split) -> dict[str, list[RatedPair]]:
    rows = _rows("wordsim353/combined.tab")[1:]
    return {"wordsim": [RatedPair(a, b, float(rating)) for a, b, rating in rows]}


def lenci_benotto(split: Split) -> list[LabelledPair]:
    """The adjectives are the test set; the nouns and verbs are for tuning."""
    return [
        LabelledPair(_untagged(first), _untagged(second), relation == "antonym")
        for part in ("test", "val")
        for first, second, _, relation in _rows(f"lenci-benotto/LenciBenotto.{part}")
        if relation != "hyper" and first.endswith("-j") == (split == "test")
    ]


def antsynnet(split: Split, part_of_speech: str) -> list[LabelledPair]:
    def read(part: str) -> list[LabelledPair]:
        rows = _rows(f"antsynnet/{part_of_speech}-pairs.{part}")
        return [LabelledPair(first, second, label == "1") for first, second, label in rows]

    if split == "test":
        return read("test")
    # As published, the training part holds many test pairs, reversed.
    tested = {frozenset(pair[:2]) for pair in read("test") + lenci_benotto("test")}
    return [pair for pair in read("train") + read("val") if frozenset(pair[:2]) not in tested]


def bless_siblings() -> list[tuple[str, str]]:
    """200 nouns, each with others of its kind: `swan` with `eagle`. It has no test part."""
    rows = (row for part in ("train", "val", "test") for row in _rows(f"bless/{part}.tsv"))
    return [(row[0], row[1]) for row in rows if row[-1] == "coord"]


def gre(split: Split) -> list[ContrastQuestion]:
    def read(name: str) -> list[ContrastQuestion]:
        return [
            ContrastQuestion(target.removesuffix(":"), tuple(choices), answer)
            for target, *choices, _, answer in _rows(f"gre/{name}.txt")
        ]

    if split == "test":
        return read("testset790")
    # As published, over a quarter of the development questions ask for a test question's pair.
    tested = {frozenset((question.target, question.answer)) for question in read("testset790")}
    return [q for q in read("devset") if frozenset((q.target, q.answer)) not in tested]


def analogies() -> dict[str, list[Analogy]]:
    """Google's questions, by kind: semantic or syntactic."""
    kinds: dict[str, list[Analogy]] = {"semantic": [], "syntactic": []}
    for row in _rows("google-analogies/questions-words.txt"):
        if row[0] == ":":
            questions = kinds["syntactic" if row[1].startswith("gram") else "semantic"]
        else:
            a, b, c, d = row
            questions.append((a, b, c, d))
    return kinds
