import json

import numpy as np
import openpyxl
import pytest

from lexcontrast import InputError, Lexicon, Model
from lexcontrast.lexicon.links import Kind, Links, Source

HEADER = "word,related,relation\n"
ROWS = "cheap,low cost,synonym\ncheap,premium,antonym\ncafé,bistro,synonym\n"
CLEAN = HEADER + ROWS
PAIRS = {"cheap|low_cost", "bistro|café"}, {"cheap|premium"}


def read_pairs(*arguments, **options):
    lexicon = Lexicon.read(*arguments, **options)
    return tuple(
        {"|".join(sorted(pair)) for pair in lexicon.pairs(relation)}
        for relation in ("synonym", "antonym")
    )


@pytest.fixture
def table(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "terms.csv").write_bytes(text.encode(encoding))
        return tmp_path / "terms.csv"

    return write


@pytest.fixture
def workbook(tmp_path):
    def write(**sheets):
        book = openpyxl.Workbook()
        for name, text in sheets.items():
            sheet = book.create_sheet(name)
            for line in text.splitlines():
                sheet.append(line.split(","))
        book.save(tmp_path / "terms.xlsx")
        return tmp_path / "terms.xlsx"

    return write


@pytest.fixture
def audit(cli, tmp_path):
    Model(["cheap", "low_cost", "premium", "café", "bistro"], np.eye(5)).save(tmp_path / "m")
    return lambda path, *options: cli(
        "audit", tmp_path / "m", "--lexicon", path, "--json", *options
    )


def rearranged(text, pattern):
    return "".join(pattern.format(*line.split(",")) + "\n" for line in text.splitlines())


FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "title": "Search terms, spring; draft\n\n" + CLEAN,
    "padded title": "Search terms,,\nExported,2024-01-02,\n" + CLEAN,
    "Excel's separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "no header": ROWS,
    "title and no header": "Search terms\n" + ROWS,
    "comments": "# kept by the search team\n" + ROWS + "# the end\n",
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "extra columns": rearranged(CLEAN, "x,{},{},y,{},z"),
    "extra columns, no header": rearranged(ROWS, "7,{},{},{},checked"),
    "reordered": rearranged(CLEAN, "{2},{1},{0}"),
    "relation in the middle": rearranged(ROWS, "{0},{2},{1}"),
    "other column names": "Term 1,Term 2,Synonym or antonym?\n" + ROWS,
    "unknown column names": "Left,Right,Type\n" + ROWS,
    "padded cells": rearranged(CLEAN, " {} , {} , {} "),
    "quoted cells": rearranged(CLEAN, '"{}","{}","{}"'),
    "capitals": CLEAN.replace("antonym", "ANTONYMS").replace("synonym", "Synonym"),
    "other relation names": CLEAN.replace("antonym", "opposite").replace("synonym", "syn"),
    "both ways and twice": CLEAN + "Premium,CHEAP,antonym\ncheap,premium,antonym\n",
    "joined files": CLEAN + CLEAN,
    "a column for each relation": "Word,Synonyms,Antonyms\ncheap,low cost,premium\ncafé,bistro,\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_pairs(table, audit, form):
    assert read_pairs(table(FORMS[form])) == PAIRS
    printed = json.loads(audit(table(FORMS[form])).stdout)
    assert (printed["synonyms_checked"], printed["antonyms_checked"]) == (2, 1)


def test_workbook(workbook, audit):
    path = workbook(Notes="Read me first", Terms="Search terms\n\n" + CLEAN)
    assert read_pairs(path) == PAIRS
    assert json.loads(audit(path).stdout)["synonyms_checked"] == 2


def test_workbook_with_a_sheet_for_each_relation(workbook):
    path = workbook(
        Synonyms="cheap,low cost\ncafé,bistro", Antonyms="cheap,premium", Log="ann,monday"
    )
    with pytest.warns(UserWarning, match="'Log' gives no relations"):
        assert read_pairs(path) == PAIRS


def test_words_are_normalised_as_the_corpus_is(table):
    lexicon = Lexicon.read(table(HEADER + " Cheap ,Low  Cost,syn\n"))
    assert lexicon.synonyms("cheap") == ["low_cost"]


def test_words_that_look_like_values_or_headers_are_words(table):
    path = table("word,term,synonym\nnull,NA,synonym\ntrue,nan,antonym\nsimilar,opposite,antonym\n")
    assert read_pairs(path) == ({"term|word", "na|null"}, {"nan|true", "opposite|similar"})


def test_cell_may_list_several_related_words(table):
    path = table('word,antonyms\ncheap,"dear, high end; 1,000 dollar"\n')
    assert set(Lexicon.read(path).antonyms("cheap")) == {"dear", "high_end", "1,000_dollar"}


def test_list_where_one_term_belongs_is_reported(table):
    with pytest.warns(UserWarning, match="row 2: a cell looks like a list"):
        assert read_pairs(table(HEADER + 'dc,"Washington, D.C.",syn'))[0] == {"dc|washington,_d.c."}


def test_term_with_no_word_in_it_is_reported(table):
    with pytest.warns(UserWarning, match="row 5: a term has no letter or digit"):
        assert read_pairs(table(CLEAN + "$,dollar,synonym\n")) == PAIRS


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_other_encodings_must_be_named(table, audit, encoding):
    with pytest.raises(InputError, match="encoding="):
        read_pairs(table(CLEAN, encoding))
    assert read_pairs(table(CLEAN, encoding), encoding=encoding) == PAIRS
    assert not json.loads(audit(table(CLEAN, encoding), "--encoding", encoding).stdout)[
        "missing_words"
    ]


FAULTS = {
    "conflict": (
        CLEAN + "Premium,cheap,synonym\n",
        "row 5: .* synonyms here, but antonyms in row 3",
    ),
    "unknown relation": (CLEAN + "a,b,hypernym\n", "row 5: the relation is 'hypernym'"),
    "unknown first relation": ("a,b,antonim\n" + ROWS, "row 1: the relation is 'antonim'"),
    "only unknown relations": (HEADER + "a,b,broader\n", "row 2: the relation is 'broader'"),
    "blank relation": (CLEAN + "a,b,\n", "row 5: no relation is given"),
    "no relations": ("a,b\nc,d\n", "row 1: no relation .*--relation"),
    "blank word": (CLEAN + ",b,synonym\n", "row 5: a pair needs two words"),
    "blank related word": (CLEAN + "a,,synonym\n", "row 5: a pair needs two words"),
    "unclear columns": ("price,cheap,dear,antonym\n", "not clear which columns"),
    "numeric labels": ("hot,cold,1\nhot,warm,0\n", "column 3 holds numbers"),
    "header alone": (HEADER, "holds no pairs"),
    "empty": ("", "holds no pairs"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_fault_is_named_in_one_line(table, audit, fault):
    text, message = FAULTS[fault]
    with pytest.raises(InputError, match=rf"terms\.csv.*{message}") as caught:
        read_pairs(table(text))
    result = audit(table(text))
    assert (result.exit_code, result.stderr) == (1, f"Error: {caught.value}\n")


@pytest.mark.parametrize(
    "text",
    [
        "hot cold \nhot icy\nup down\n",
        "hot\tcold\ticy\nup\tdown\n",
        "word,related\nhot,cold\nhot,icy\nup,down",
    ],
)
def test_relation_given_by_the_caller(table, text):
    assert read_pairs(table(text), "antonym") == (set(), {"cold|hot", "hot|icy", "down|up"})


def test_unknown_relation_from_the_caller(table):
    with pytest.raises(InputError, match="relation must be"):
        read_pairs(table(CLEAN), "hypernym")


@pytest.mark.parametrize(
    "name", ["lexicon-counter-fitting/wordnet_antonyms.txt", "lexicon-ono/antonym.txt"]
)
def test_research_lexicons(shared_data, tmp_path, name):
    lines = (shared_data / "eval" / name).read_text().lower().splitlines()[:1000]
    (tmp_path / "part.txt").write_text("\n".join(lines))
    expected = {
        "|".join(sorted((head, word)))
        for head, *words in map(str.split, lines)
        for word in words
        if word != head
    }
    synonyms, antonyms = read_pairs(tmp_path / "part.txt", "antonym")
    assert not synonyms
    assert antonyms == expected


WET = {"dry|wet", "arid|wet", "loud|quiet"}
LISTS = {
    "bar and commas": ("a.txt", "wet|dry,arid\nloud|quiet\n"),
    "tab and commas": ("a.txt", "wet\tdry, arid\nloud\tquiet\n"),
    "empty list": ("a.txt", "wet|dry,arid\nlamp|\nloud|quiet\n"),
    "quoted list": ("a.csv", 'wet,"dry, arid"\nloud,quiet\n'),
    "colon": ("a.txt", "Opposites\nwet: dry, arid\nloud: quiet\n"),
    "bracketed list": ("a.txt", "wet: [dry, arid]\nloud: [quiet]\n"),
    **{
        f"joined by {mark}": ("a.txt", f"wet{mark}dry\nwet{mark}arid\nloud{mark}quiet\n")
        for mark in (" -> ", "=>", " <-> ", " ↔ ", " - ", "——", " vs ", " / ", " = ", "\uff0c")
    },
    "numbered lines": ("a.txt", "1. wet - dry, arid\n2. loud - quiet\n"),
    "numbered lists": ("a.csv", "Word,Antonym 1,Antonym 2\nwet,dry,arid\nloud,quiet,\n"),
    "column of arrows": ("a.csv", "wet,->,dry\nwet,->,arid\nloud,->,quiet\n"),
    "unfamiliar header": ("a.csv", "adjective,antonym\nwet,dry\nwet,arid\nloud,quiet\n"),
    "German header": ("a.csv", "Wort;Gegenteil\nwet;dry\nwet;arid\nloud;quiet\n"),
    "numbered header": ("a.csv", "col1,col2\nwet,dry\nwet,arid\nloud,quiet\n"),
    "pandas' numbers": ("a.csv", "0,1\nwet,dry\nwet,arid\nloud,quiet\n"),
    "pandas' index": ("a.csv", ",0,1\n0,wet,dry\n1,wet,arid\n2,loud,quiet\n"),
    "source and target": ("a.csv", "source,target\nwet,dry\nwet,arid\nloud,quiet\n"),
    "named parts of speech": (
        "a.csv",
        "lemma,part_of_speech,antonyms\nwet,adjective,dry;arid\nloud,adjective,quiet\n",
    ),
    "bare parts of speech": ("a.csv", "wet,adj.,dry,arid\nloud,JJ,quiet\n"),
    "parts of speech first": ("a.tsv", "a\twet\tdry\tarid\na\tloud\tquiet\n"),
    "notes": ("a.csv", 'wet (adj),"dry (of land, air), [rare] arid"\nloud(adj.),quiet/JJ\n'),
    "pandas' lists": (
        "a.csv",
        "word,antonyms\nwet,\"['dry', 'arid']\"\nlamp,[]\nloud,['quiet']\nmug,n/a\n",
    ),
    "list past the header": ("a.csv", "word,antonyms\nwet,dry,arid\nloud,quiet\n"),
    "Markdown": (
        "a.md",
        "| word | opposites |\n|---|---|\n| wet | dry, arid |\n| loud | quiet |\n",
    ),
    "JSON lists": ("a.json", '{"wet": ["dry", "arid"], "loud": "quiet", "lamp": []}'),
    "JSON under another name": ("a.txt", '{"wet": ["dry", "arid"], "loud": ["quiet"]}'),
    "JSON pairs": ("a.json", '[["wet", "dry", "arid"], ["loud", "quiet"]]'),
}


@pytest.mark.parametrize("form", LISTS)
def test_only_words_become_words(tmp_path, form):
    name, text = LISTS[form]
    (tmp_path / name).write_text(text, "utf-8")
    assert read_pairs(tmp_path / name, "antonym") == (set(), WET)


@pytest.mark.parametrize(
    "document",
    [
        {"synonyms": [["wet", "damp"]], "antonyms": {"wet": ["dry"]}, "version": 2},
        {"wet": {"synonyms": ["damp"], "antonyms": ["dry"], "pos": "adj"}},
        [{"word": "wet", "pos": "adj", "synonyms": ["damp"], "antonyms": ["dry"]}],
        {"word": "wet", "synonyms": ["damp"], "antonyms": ["dry"]},
        {"pairs": [["wet", "damp", "synonym"], ["wet", "dry", "antonym"]]},
        '{"word": "wet", "related": "damp", "relation": "synonym"}\n'
        '{"relation": "antonym", "word": "wet", "related": "dry"}\n',
    ],
)
def test_json_that_names_its_relations(tmp_path, document):
    (tmp_path / "a.json").write_text(
        document if isinstance(document, str) else json.dumps(document)
    )
    assert read_pairs(tmp_path / "a.json") == ({"damp|wet"}, {"dry|wet"})


RULES = ["sofa, couch, settee", "telly, tv => television"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("rules.txt", "#old, stale\n" + "\n".join(RULES)),
        ("synonyms.txt", "sofa,couch,settee\ntelly,television\ntv,television\nlamp\n"),
        ("a.txt", f"{RULES[0]}\ntelly => telly, television|0.2\ntv=>television"),
        ("a.json", json.dumps({"synonyms": RULES})),
        ("a.json", json.dumps({"synonyms_set": [{"id": "r", "synonyms": r} for r in RULES]})),
    ],
)
def test_search_engines_rules(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    pairs = {"couch|sofa", "settee|sofa", "couch|settee", "television|telly", "television|tv"}
    assert read_pairs(tmp_path / name) == (pairs, set())


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("th.dat", "UTF-8\nwet|1\n(adj)|damp|dry (antonym)\n", "MyThes.*Expected a table"),
        ("a.xml", "<a><b>wet</b></a>", r"\.xml files.*Expected a table"),
        ("a.txt", "<?xml version='1.0'?>\n<a>wet dry</a>", "XML"),
        ("a.txt", "wet:\n  - dry\n", "YAML"),
        ("a.tab", "00001740-a\tfra:lemma\tcapable\n", "Lexicon.omw"),
        ("a.json", '{"wet": ["dry"', "not valid JSON"),
        ("a.json", '{"wet": 3}', "known shape"),
        ("a.csv", "wet,dry\nwired,#VALUE!\n", "row 2: #VALUE! is a spreadsheet's error"),
        ("a.csv", "word,antonyms\n#N/A,dry\n", "row 2: #N/A"),
        ("a.txt", "('wet', 'dry')\n('up', 'down')\n", "row 1.*bracket"),
        ("a.csv", "wet,dry\nup,down -> low\n", "row 2.*arrow"),
        ("a.csv", "Plus,Minus\nwet,dry\nup,down\n", "row 1.*header or a pair"),
        ("a.csv", "plus_pole,minus_pole\nwet,dry\nup,down\n", "row 1.*header or a pair"),
        ("a.csv", "word,foil\nwet,dry\n", "row 1.*header or a pair"),
        ("a.csv", "word,synonyms,antonyms\nwet,damp,moist,dry\n", "row 2: it has 4 cells"),
        ("a.txt", "wet-dry\nup-down\n", "separated by commas"),
        ("a.csv", "word,related,strength\nwet,dry,7\n", "row 2: the strength is '7'"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        Lexicon.read(tmp_path / name, "antonym")


def test_arrows_alone_do_not_say_that_words_are_synonyms(tmp_path):
    (tmp_path / "pairs.txt").write_text("hot => cold\nup => down\n")
    with pytest.raises(InputError, match="no relation is given"):
        Lexicon.read(tmp_path / "pairs.txt")


def test_terms_keep_their_symbols_and_capitals(table):
    lexicon = Lexicon.read(table("C++,cpp,syn\nC#,401(k),syn\nA+,A-,antonym\nUS,New York,syn\n"))
    assert set(lexicon.links.words) == {"C++", "cpp", "C#", "401(k)", "A+", "A-", "US", "New York"}


def contents(links):
    words = ([links.words[at] for at in ends] for ends in links.ends.tolist())
    return sorted(zip(words, links.kinds, links.strengths, links.sources, strict=True))


@pytest.mark.parametrize("name", ["pairs.csv", "pairs.tsv.gz"])
def test_a_written_lexicon_is_read_back_whole(tmp_path, name):
    grown = [
        ("sofa", "couch", Kind.SYNONYM, 0.9),
        ("sofa", "seat", Kind.KIN, 1 / 3),
        ("Monday", "Friday", Kind.SIBLING, 0.3),
        ("=sum(a1", "a,b", Kind.ANTONYM, 1e-5),
        ("word", "related", Kind.KIN, 0.5),
    ]
    wordnet = Lexicon.wordnet().links.select(np.arange(0, 200_000, 1000))
    lexicon = Lexicon([("C++", "bank (river)")]) | Lexicon.of_links(wordnet)
    lexicon |= Lexicon.of_links(Links.of(grown, Source.GROWN))
    lexicon.write(tmp_path / name)
    again = Lexicon.read(tmp_path / name)
    assert contents(again.links) == contents(lexicon.links)
    assert again.language == "en"


def test_a_reviewed_table_still_ranks_under_wordnet(table):
    rows = "hot;cold;synonym;0,9;grown\nup;down;synonym;;\nred;blue;incompatible;30%;grown\n"
    lexicon = Lexicon.wordnet() | Lexicon.read(
        table("word;related;relation;strength;source\n" + rows)
    )
    assert (lexicon.relation("hot", "cold"), lexicon.relation("up", "down")) == (
        "antonym",
        "synonym",
    )
    assert (lexicon.siblings("red"), lexicon.relation("red", "blue")) == (["blue"], None)


def test_a_review_sheets_scores_are_not_strengths(table):
    path = table("word,related,relation,count,score,reason\nsofa,couch,synonym,12,0.2,near\n")
    assert Lexicon.read(path).links.is_enforced.tolist() == [True]


def test_a_lexicon_is_not_written_under_another_formats_name(tmp_path):
    with pytest.raises(InputError, match=r"\.csv or \.tsv"):
        Lexicon([("a", "b")]).write(tmp_path / "pairs.xlsx")
