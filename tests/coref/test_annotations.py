import gzip
import json

import pytest

from lexcontrast import InputError
from lexcontrast.coref import chain_statistics, extract, read_annotations

CHAINS = [["Ann", "her"], ["her ( dog", "#"]]
WORDS = ["Ann", "fed", "her", "-LRB-", "dog", "#"]
BRACKETS = ["(1)", "-", "(2|(1)", "-", "2)", "(2)"]
PLACES = [[(1, 3, 4), (1, 1, 2)], [(2, 1, 2), (1, 3, 6)], [(1, 2, 3)]]
SENTENCES = [WORDS[:5], WORDS[5:]]


def columns(row, header="#begin document (a); part 0\n", footer="#end document\n"):
    rows = [row(n, *token) + "\n" for n, token in enumerate(zip(WORDS, BRACKETS, strict=True))]
    return header + "".join(rows[:5]) + "\n" + rows[5] + footer


def conllu(*tokens, header="# newdoc id = a\n"):
    return header + "".join(
        f"{number}\t{word}\t_\t_\t_\t_\t0\t_\t_\t{f'Entity={entity}' if entity else '_'}\n"
        for number, word, entity in tokens
    )


def corenlp_xml(places=PLACES):
    def tag(name, items):
        return "".join(f"<{name}>{item}</{name}>\n" for item in items)

    sentences = tag(
        "sentence",
        (tag("tokens", [tag("token", (tag("word", [w]) for w in s))]) for s in SENTENCES),
    )
    mention = "<sentence>{}</sentence><start>{}</start><end>{}</end>".format
    chains = tag("coreference", (tag("mention", (mention(*m) for m in c)) for c in places))
    body = tag("sentences", [sentences]) + tag("coreference", [chains])
    return f'<?xml version="1.0"?>\n<root><document>{body}</document></root>'


def corenlp_json(places=PLACES, indent=1):
    keys = ("sentNum", "startIndex", "endIndex")
    corefs = {n: [dict(zip(keys, m, strict=True)) for m in c] for n, c in enumerate(places)}
    sentences = [{"tokens": [{"word": word} for word in words]} for words in SENTENCES]
    return json.dumps({"corefs": corefs, "sentences": sentences}, indent=indent)


def jsonline(**chains):
    return json.dumps({"sentences": SENTENCES, **chains}) + "\n"


CLUSTERS = [[[2, 2], [0, 0]], [[2, 4], [5, 5]], [[1, 1]]]
FORMS = {
    "ontonotes": columns(lambda n, word, mark: f"a   0 {n}  {word} NN * {mark}"),
    "ten columns": columns(lambda n, word, mark: f"7\t0\t{n}\t{word}\t_\t_\t_\t_\t_\t{mark}"),
    "litbank": columns(lambda n, word, mark: f"a\t0\t{n}\t{word}\t_\t{mark.strip('-')}"),
    "three columns": columns(lambda n, word, mark: f"{n}\t{word}\t{mark.replace('|', '')}"),
    "two columns": columns(lambda n, word, mark: f"{word}\t{mark}", "", ""),
    "conllu": conllu(
        ("1-2", "Annfed", ""),
        *(
            (n, w, b.strip("-").replace("|", ""))
            for n, (w, b) in enumerate(zip(WORDS, BRACKETS, strict=True), 1)
        ),
    ),
    "xml": corenlp_xml(),
    "json": corenlp_json(),
    "compact json": corenlp_json(indent=None),
    "jsonlines": jsonline(clusters=CLUSTERS),
    "predictions": jsonline(clusters=[], predicted_clusters=CLUSTERS),
}


@pytest.fixture
def read(tmp_path):
    def markables(content, name="input", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [c for document in read_annotations(path, **options) for c in document.markables()]

    return markables


@pytest.mark.parametrize("form", FORMS)
def test_every_format_however_it_is_saved(read, form):
    text = FORMS[form]
    assert read(text) == CHAINS
    assert read("\ufeff\n" + text.rstrip("\n").replace("\n", "\r\n")) == CHAINS
    assert read(gzip.compress(text.encode()), "input.gz") == CHAINS
    assert read(text.encode("utf-16"), encoding="utf-16") == CHAINS
    with pytest.raises(InputError, match="--encoding"):
        read(text.encode("utf-16"))


def test_mentions_nest_cross_and_break_off(read):
    text = conllu(
        (1, "a", "(x-e1(x-e1"),
        (2, "b", "(x-e2)(x-e2"),
        (3, "c", "e1)"),
        (3.1, "_", "(x-e2)"),
        (3.2, "_", "(x-e2)"),
        (4, "d", "e1)"),
        (5, "e", "e2)(x-e1[1/2])"),
        (6, "f", ""),
        (7, "g", "(x-e1[2/2])"),
        header="# global.Entity = etype-eid\n",
    )
    assert read(text) == [["a b c d", "a b c", "e g"], ["b c d e", "b", "_", "_"]]


def test_ids_start_again_in_each_document(read):
    assert read(conllu((1, "a", "(e1)"), (2, "b", "(e1)")) * 2) == [["a", "b"]] * 2


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (FORMS["ontonotes"].replace("* 2)", "* -"), 4, "never closed"),
        (FORMS["ontonotes"].replace("(2|", ""), 6, "never opened"),
        (FORMS["ontonotes"].replace("fed NN * -", ""), 3, "needs its word"),
        (FORMS["ontonotes"].replace("#end document", ""), 1, "cut short"),
        ("Just some plain text.\n", 1, "not a bracket"),
        (conllu((1, "a", "(e1[1/2])")), 2, "lacks part 2"),
        (conllu((1, "a", "(e1[2/2])")), 2, "no earlier part"),
        (conllu((1, "a", "")) + "2 b\n", 3, "9 more"),
        ("# global.Entity = etype\n", 1, "no 'eid'"),
        ("\n<root>\n<document></root>", 3, "XML is broken"),
        ("<html></html>", 1, "no CoreNLP"),
        (corenlp_xml([[(1, 1, 2), (2, 1, 3)]]), 20, "name no words"),
        (corenlp_json([[(1, 1, 2)], [(3, 1, 2)]]), 10, "outside the text"),
        ('{\n"sentences": [,]\n}', 2, "JSON is broken"),
        (FORMS["jsonlines"] + jsonline(clusters=[[[0, 6]]]), 2, "from 0 to 5"),
        (jsonline(clusters=[[[0, "1"]]]), 1, "whole numbers"),
        (jsonline(), 1, "no 'clusters'"),
        (jsonline(clusters=[], subtoken_map=[0, 1]), 1, "2 numbers for 6 pieces"),
    ],
)
def test_a_fault_names_its_file_and_line(read, text, line, cause):
    with pytest.raises(InputError, match=f"input, line {line}: .*{cause}"):
        read(text)


@pytest.mark.parametrize(
    ("pieces", "has_map"),
    [
        ("[CLS] Ren ##ée sang [SEP] | [CLS] she left [SEP]", True),
        ("[CLS] Ren ##ée sang [SEP] | [CLS] she left [SEP]", False),
        ("<s> ▁Ren ée ▁sang </s> | <s> ▁she ▁left </s>", True),
        ("<s> Ren Ã©e Ġsang </s> | <s> Ġshe Ġleft </s>", True),
    ],
)
def test_subword_pieces_are_joined_into_words(tmp_path, pieces, has_map):
    record = {
        "sentences": [segment.split() for segment in pieces.split("|")],
        # The first mention stops inside a word, and the second takes in a marker.
        "predicted_clusters": [[[1, 1], [5, 6]], [[3, 3], [4, 4]]],
    }
    if has_map:
        record["subtoken_map"] = [0, 0, 0, 1, 1, 2, 2, 3, 3]
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    [document] = read_annotations(tmp_path / "a.jsonl")
    assert document.sentences == [["Renée", "sang"], ["she", "left"]]
    assert document.markables() == [["Renée", "she"]]


def test_a_sentence_map_cuts_segments_into_sentences(tmp_path):
    (tmp_path / "a.jsonl").write_text(
        json.dumps(
            {
                "sentences": [["[CLS]", "U", ".", "S", ".", "won", "#", "it", "did", "[SEP]"]],
                "subtoken_map": [0, 0, 0, 0, 0, 1, 2, 3, 4, 4],
                "sentence_map": [0, 0, 0, 0, 0, 0, 0, 1, 1, 2],
                "clusters": [[[1, 4], [7, 7]]],
            }
        )
    )
    [document] = read_annotations(tmp_path / "a.jsonl")
    assert document.sentences == [["U.S.", "won", "#"], ["it", "did"]]
    assert document.markables() == [["U.S.", "it"]]


@pytest.mark.parametrize("external", [False, True])
def test_xml_entities_are_refused(read, tmp_path, external):
    (tmp_path / "name.txt").write_text("Ann")
    value = f'SYSTEM "{(tmp_path / "name.txt").as_uri()}"' if external else '"Ann"'
    declared = f"<!DOCTYPE root [<!ENTITY name {value}>]><root>"
    with pytest.raises(InputError, match="line 2: XML entities are not expanded"):
        read(FORMS["xml"].replace("<root>", declared).replace("Ann", "&name;"))


def test_extract_writes_chains_and_prints_statistics(cli, tmp_path):
    source, output = tmp_path / "a.jsonl", tmp_path / "chains.txt"
    same = {"sentences": [["It", "it", "it"]], "clusters": [[[0, 0], [1, 1], [2, 2]]]}
    source.write_text(FORMS["jsonlines"] + json.dumps(same))
    printed = json.loads(cli("coref", "extract", source, "-o", output, "--json").stdout)
    assert output.read_text() == "Ann\ther\nher ( dog\t#\nIt\tit\tit\n"
    assert printed == {
        "chains": 3,
        "with_different_markables": 2,
        "median_chain_length": 2,
        "mean_chain_length": 7 / 3,
        "median_markable_length": 1,
        "mean_markable_length": 9 / 7,
    }
    assert chain_statistics(output).to_dict() == printed


def test_a_failed_extraction_spares_the_files(tmp_path):
    source, output = tmp_path / "a.jsonl", tmp_path / "chains.txt"
    source.write_text(FORMS["jsonlines"] + "{")
    output.write_text("earlier")
    with pytest.raises(InputError, match="line 2"):
        extract(source, output)
    with pytest.raises(InputError, match="also an input"):
        extract(source, source)
    assert output.read_text() == "earlier"


@pytest.mark.parametrize(
    ("name", "chains"),
    [
        ("wikicoref/gold.conll.gz", 1390),
        ("wikicoref/dcoref.conll.gz", 1766),
        ("corenlp-json/corefs.json", 3),
        ("jsonlines-samples/singe.conll", 67),
        ("jsonlines-samples/singe.jsonlines", 67),
    ],
)
def test_published_chain_counts(shared_data, tmp_path, name, chains):
    assert extract(shared_data / "coref" / name, tmp_path / "chains.txt").chains == chains


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("gum/GUM_bio_byron.conll", "gum/GUM_bio_byron.conllu"),
        ("jsonlines-samples/singe.conll", "jsonlines-samples/singe.jsonlines"),
    ],
)
def test_two_forms_of_a_real_document_agree(shared_data, one, other):
    (first,), (second,) = (read_annotations(shared_data / "coref" / name) for name in (one, other))
    assert first.markables() == second.markables()
