import hashlib

import pytest

from lexcontrast import InputError, Lexicon, Trainer
from lexcontrast.files import downloads
from lexcontrast.lexicon import matching, shipped
from lexcontrast.lexicon.links import Kind, Source
from lexcontrast.lexicon.synsets import catalogue, omw
from lexcontrast.lexicon.synsets.graph import princeton_graph, synset_key
from lexcontrast.words.languages import language_code

HOT, COLD, CAR, PARIS = "01247240-a", "01251128-a", "02958343-n", "08932568-n"


def tab_text(code, senses, licence="CC BY 3.0"):
    rows = (f"{synset}\t{code}:lemma\t{lemma}\n" for synset, lemma in senses)
    return f"# Test\t{code}\t-\t{licence}\n" + "".join(rows)


@pytest.fixture
def from_tab(tmp_path):
    def read(code, *senses):
        (tmp_path / "a.tab").write_text(tab_text(code, senses), "utf-8")
        return Lexicon.omw(tmp_path / "a.tab")

    return read


@pytest.fixture
def french_folder(tmp_path, monkeypatch):
    """Two small wordnets in LEXCONTRAST_DATA, known under the names of French's."""
    agreed = [(CAR, "auto"), (CAR, "voiture")]
    texts = {
        "omw/fra/wn-data-fra.tab": tab_text("fra", [*agreed, (CAR, "machine")], "CeCILL-C"),
        "omw/wikt/wn-wikt-fra.tab": tab_text("fra", [*agreed, (HOT, "chaud"), (COLD, "froid")]),
    }
    for name, text in texts.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(text.encode())
        source = downloads.Source("nowhere", hashlib.sha256(text.encode()).hexdigest())
        monkeypatch.setitem(downloads.sources(), name, source)
    monkeypatch.setenv("LEXCONTRAST_DATA", str(tmp_path))
    monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "omw"


def test_a_language_has_one_code():
    given = ["de", "deu", "DE", "de-AT", "cmn", "qcn", "arb", "als", "zsm", "nob", "tgl", "yue"]
    codes = ["de", "de", "de", "de", "zh", "zh", "ar", "sq", "ms", "nb", "tl", "yue"]
    assert list(map(language_code, given)) == codes


@pytest.mark.parametrize("given", ["german", "xx", "", "und", None, 7])
def test_what_is_no_code_is_refused(given):
    with pytest.raises(InputError, match="ISO 639"):
        language_code(given)


def test_every_wordnet_file_serves_a_language():
    files = catalogue.files_by_language()
    assert len({path for paths in files.values() for path in paths}) == 54
    assert [len(files[code]) for code in ("it", "zh", "hr", "sr", "no")] == [3, 3, 2, 1, 1]


def test_a_language_with_no_wordnet_is_refused():
    with pytest.raises(InputError, match=r"no wordnet for language='sw'.* de, el, en"):
        Lexicon.for_language("sw")


def test_wordnets_are_combined_and_agreement_is_stronger(french_folder):
    lexicon = Lexicon.for_language("fra")
    (first, sure, _), (second, less, _) = lexicon.partners("auto", Kind.SYNONYM)
    assert (first, second, lexicon.antonyms("chaud")) == ("voiture", "machine", ["froid"])
    assert sure > less


def test_english_senses_are_numbered_as_the_shipped_words_and_synsets():
    words, synsets, shares = shipped.english_senses()
    of_car = words == shipped.english_links().index["car"]
    usual = synsets[of_car][shares[of_car].argmax()]
    assert princeton_graph().keys[usual] == synset_key(int(CAR[:8]), "n")


def test_links_are_kept_until_the_files_change(french_folder, monkeypatch):
    made = Lexicon.for_language("fr").pairs("synonym")
    with monkeypatch.context() as patch:
        patch.delattr(omw, "combined_links")
        assert Lexicon.for_language("fr").pairs("synonym") == made
    (french_folder.parent / "cache/links/fr").write_bytes(b"damaged")
    assert Lexicon.for_language("fr").pairs("synonym") == made
    (french_folder / "fra/wn-data-fra.tab").unlink()
    assert Lexicon.for_language("fr").pairs("synonym") == [("auto", "voiture")]


def test_what_english_opposes_is_borrowed_but_never_as_an_antonym(shared_data, monkeypatch):
    monkeypatch.setenv("LEXCONTRAST_DATA", str(shared_data / "eval"))
    links = Lexicon.for_language("de").links
    borrowed = links.select(links.sources == Source.GROWN)
    assert set(borrowed.kinds.tolist()) <= {Kind.KIN, Kind.SIBLING}
    assert len(borrowed.select(borrowed.kinds == Kind.SIBLING)) > 1000


def test_the_report_names_the_files_that_were_there(french_folder):
    (french_folder / "fra/wn-data-fra.tab").unlink()
    model = Trainer(language="fr", vector_size=8, epochs=1).fit(["le thé chaud ou froid"] * 9)
    assert model.report.coverage.licences == {"omw/wikt/wn-wikt-fra.tab": "CC BY 3.0"}
    assert model.lexicon.language == "fr"
    (french_folder / "wikt/wn-wikt-fra.tab").unlink()
    with pytest.raises(InputError, match=r"wn-data-fra\.tab is missing"):
        Lexicon.for_language("fr")


@pytest.mark.parametrize(
    ("code", "listed", "written"),
    [
        ("cmn", ("炎热+的", "寒冷+的"), ("炎热", "寒冷")),
        ("cmn", ("热", "冷"), ("热", "冷")),
        ("heb", ("!חַם", "קַר"), ("חם", "קר")),
        ("heb", ("חֻמְצָה", "חִטָּה"), ("חומצה", "חיטה")),
        ("arb", ("حارّ", "أَبْرَد"), ("حار", "ابرد")),
        ("rus", ("тёплый", "холо\u0301дный"), ("теплый", "холодный")),
        ("tur", ("Il\u0131k", "İnce"), ("\u0131l\u0131k", "ince")),
        ("fra", ("tr\u00e8s chaud", "Froid"), ("très_chaud", "froid")),
    ],
)
def test_lemmas_match_text_as_people_write_it(from_tab, code, listed, written):
    lexicon = from_tab(code, (HOT, listed[0]), (COLD, listed[1]))
    links, _ = matching.match(lexicon, list(written), "unicode")
    assert links.kinds.tolist() == [Kind.ANTONYM]


def test_gaps_and_names_make_no_pairs(from_tab):
    senses = [
        (HOT, "caldo"),
        (HOT, "GAP!"),
        (COLD, "freddo"),
        (PARIS, "Parigi"),
        (PARIS, "Lutezia"),
    ]
    assert from_tab("ita", *senses).words == {"caldo", "freddo"}


def test_a_file_of_other_synsets_is_refused(from_tab):
    with pytest.raises(InputError, match="00000001-n, are not in this WordNet"):
        from_tab("fra", ("00000001-n", "mot"))


def test_forms_follow_their_lemmas(from_tab):
    lexicon = from_tab("fra", (HOT, "chaud"), (COLD, "froid")) | Lexicon([("auto", "voiture")])
    words = ["chaud", "froid", "chaudes", "auto", "voiture", "l'auto", "voitures", "maison"]
    matched = Lexicon.of_links(matching.match(lexicon, words, "unicode")[0])
    forms = {word: matched.inflections(word) for word in ("chaud", "auto", "voiture")}
    assert forms == {"chaud": ["chaudes"], "auto": ["l'auto"], "voiture": ["voitures"]}


@pytest.mark.parametrize(
    ("language", "pair"), [("de", ("heiß", "kalt")), ("zh", ("热", "冷")), ("he", ("טוב", "רע"))]
)
def test_published_wordnets(shared_data, monkeypatch, language, pair):
    monkeypatch.setenv("LEXCONTRAST_DATA", str(shared_data / "eval"))
    assert Lexicon.for_language(language).relation(*pair) == "antonym"
