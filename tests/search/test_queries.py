"""What a query log adds, and its clicks."""

import gzip

import openpyxl
import pandas as pd
import pytest

from lexcontrast import InputError, Lexicon
from lexcontrast.search import expansions, export, find_rules
from lexcontrast.search.query_log import QueryLog
from lexcontrast.search.rules import choices_of

COUNTS = {"12 volt lamp": 1200, "café, chair": 2}


@pytest.fixture(scope="module")
def model(shop):
    return shop(
        "ceiling lamp shade", "garden hose", "horse saddle", "painted", "insulated", "black",
        "blanket", "18-volt 2 4 9 ft x:900", "aluminum", "wallpaper", "wall", "paper", "window",
    )  # fmt: skip


@pytest.mark.parametrize(
    ("query", "term", "alternative"),
    [
        ("cieling", "cieling", "ceiling"),
        ("garden hosse", "hosse", "hose"),
        ("hosre saddle", "hosre", "horse"),
        ("Lampshade", "lampshade", "lamp_shade"),
        ("wall paper", "wall_paper", "wallpaper"),
        ("aluminium", "aluminium", "aluminum"),
        ("blnkt", "blnkt", "blanket"),
        ("18v", "18v", "18_volt"),
        ("9ft", "9ft", "9_ft"),
        ("9in", "9in", "9"),
        ("2x4", "2x4", "2_x_4"),
    ],
)
def test_shoppers_words_are_mapped_to_the_catalogues(model, query, term, alternative):
    assert term not in expansions(model)
    assert expansions(model, queries=[query])[term] == [alternative]


@pytest.mark.parametrize(
    "word", ["unpainted", "widow", "block", "lamps", "horse", "zzzzz", "there"]
)
def test_real_words_and_negations_are_left_alone(model, word):
    assert word not in expansions(model, queries=[word])


def test_only_dimensions_lose_the_shoppers_word(model):
    rules = find_rules(model, queries=["2x4 9ft x9 cieling"])
    assert [rule.term for rule in rules if rule.replaces] == [("2x4",)]


def test_most_asked_come_first_after_the_users_own(model):
    own = Lexicon(synonyms=[("zib", "zub")])
    rules = find_rules(model, own, queries={"cieling": 3, "lampshade": 70, "red cieling": 1})
    assert [(rule.term[0], rule.count) for rule in rules[2:4]] == [
        ("lampshade", 70),
        ("cieling", 4),
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("log.txt", "12 volt lamp\r\n" * 1200 + "\r\ncafé, chair\r\ncafé, chair"),
        ("log.txt", "\ufeff12 volt lamp\t1200\ncafé, chair\t2\n"),
        ("log.txt", "count\tquery\n1200\t12 volt lamp\n2\tcafé, chair\n"),
        ("log.txt", "   1200 12 volt lamp\n      2 café, chair\n"),
        ("log.tsv", "1200\t12 volt lamp\n2\tcafé, chair\n"),
        ("log.csv", 'Day,Search Term,Searches\n1,12 volt lamp,"1,200"\n1,"café, chair",2\n'),
        ("log.csv", "query;count\n12 volt lamp;1200\ncafé, chair;2\n"),
        ("log.csv", "query\n" + "12 volt lamp\n" * 1200 + '"café, chair"\n' * 2),
        (
            "log.jsonl",
            '{"query": "12 volt lamp", "count": 1200}\n' + '{"text": "café, chair"}\n' * 2,
        ),
    ],
    ids=range(9),
)
def test_logs_as_people_keep_them(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress(text.encode()))
    assert QueryLog(tmp_path / name).counts == QueryLog(tmp_path / f"{name}.gz").counts == COUNTS


def test_workbook_column_and_leading_numbers(tmp_path):
    book = openpyxl.Workbook()
    for row in [("query", "count"), *COUNTS.items()]:
        book.active.append(row)
    book.save(tmp_path / "log.xlsx")
    assert QueryLog(tmp_path / "log.xlsx").counts == COUNTS
    assert QueryLog(pd.Series(["a", None, "a"])).counts == {"a": 2}
    assert QueryLog(pd.Series(["a", None, "a"]).value_counts()).counts == {"a": 2}
    (tmp_path / "log.txt").write_text("12 volt lamp\n2400 watt heater\n")
    assert list(QueryLog(tmp_path / "log.txt").counts) == ["12 volt lamp", "2400 watt heater"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("log.csv", b"query,count\nlamp,many\n", "row 2"),
        ("log.csv", b"when,who,what\n1,2,lamp\n", "needs a header"),
        ("log.jsonl", b"[1]\n", "line 1"),
        ("log.txt", b"\n", "no queries"),
        ("log.txt", "café".encode("cp1252"), "--queries-encoding"),
        ("log.csv", b"query,document\nlamp,d1\n", "--collection"),
    ],
)
def test_faults_are_named(model, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        find_rules(model, queries=tmp_path / name)


COLOURS = "red", "green", "white"
TEXTS = [
    *(f"{colour} chair" for colour in COLOURS for _ in range(12)),
    *(f"{colour} settee" for colour in COLOURS),
    *(f"{colour} ceiling" for colour in COLOURS for _ in range(12)),
]
SETTEES = 36


def test_judgements_teach_a_rule_once_three_queries_agree(bm25s, model, collection):
    judged = [(f"{colour} zorb", [SETTEES + at]) for at, colour in enumerate(COLOURS)]
    assert expansions(model, collection=collection(TEXTS, dev=dict(judged)))["zorb"] == ["settee"]
    assert "zorb" not in expansions(model, collection=collection(TEXTS, dev=dict(judged[:2])))


def test_rule_that_hurts_is_dropped_unless_it_is_the_users(bm25s, model, collection, caplog):
    folder = collection(["tube", *["ceiling tube"] * 9, *["lamp"] * 30], dev={"tube cieling": [0]})
    assert "cieling" in expansions(model, queries=["tube cieling"])
    assert "cieling" not in expansions(model, collection=folder)
    own = Lexicon(synonyms=[("cieling", "ceiling")])
    assert "cieling" in expansions(model, own, collection=folder)
    assert "Your rule cieling => ceiling hurts" in caplog.text


def test_clicks_teach_as_judgements_do_but_the_test_split_does_not(
    bm25s, model, collection, tmp_path
):
    judged = {f"{colour} zorb": [SETTEES + at] for at, colour in enumerate(COLOURS)}
    folder = collection(TEXTS, test=judged)
    assert "zorb" not in expansions(model, collection=folder)
    assert "zorb" in expansions(model, collection=folder, split="test")
    rows = [f"{query},d{numbers[0]},4" for query, numbers in judged.items()]
    (tmp_path / "clicks.csv").write_text("\n".join(["query,document,clicks", *rows]))
    assert "zorb" in expansions(model, queries=tmp_path / "clicks.csv", collection=folder)


def test_documents_protect_a_word_too_rare_for_the_model(bm25s, model, collection):
    folder = collection(["Cieling brand hooks", *TEXTS])
    assert "cieling" not in expansions(model, queries=["cieling"], collection=folder)


def test_reviewed_sheet_blocks_a_rule_and_keeps_the_others_as_they_were(model, tmp_path):
    queries = ["2x4 lampshade cieling"]
    export(model, sheet := tmp_path / "review.csv", queries=queries)
    text = sheet.read_text().replace('"ceiling","synonym"', '"ceiling","incompatible"')
    sheet.write_text(text)
    rules = choices_of(find_rules(model, sheet, queries=queries))
    assert rules[("2x4",)] == {("2", "x", "4"): 1}
    assert rules.keys() & {("cieling",), ("lamp", "shade"), ("lampshade",)} == {("lampshade",)}
