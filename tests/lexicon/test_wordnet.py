from pathlib import Path

import numpy as np
import pytest

from lexcontrast import InputError, Lexicon
from lexcontrast.lexicon import english, wordnet
from lexcontrast.lexicon.wordnet.database import open_wordnet


@pytest.fixture(scope="module")
def folder(require):
    path = Path("/usr/share/wordnet")
    require(path.is_dir(), "needs Debian's wordnet-base")
    return path


@pytest.mark.parametrize("recipe", ["graded", "mlcm"])
def test_shipped_pairs_are_what_the_extractor_gives(folder, recipe):
    extracted = Lexicon.wordnet(recipe=recipe, folder=folder).to_arrays()
    np.testing.assert_equal(extracted, Lexicon.wordnet(recipe=recipe).to_arrays())


def test_shipped_adjectives_are_what_the_extractor_gives(folder):
    assert wordnet.adjective_lists(folder) == (english.adjectives(), english.first_sense_antonyms())


def test_parts_of_speech_and_spread(folder):
    direct = Lexicon.wordnet(pos="a", spread="direct", folder=folder)
    assert direct.antonyms("hot") == ["cold"]
    assert direct.relation("buy", "sell") is None
    assert Lexicon.wordnet().relation("scorching", "frosty") == "antonym"


def test_omw_tab_file_over_another_database(folder, tmp_path):
    reader = open_wordnet(folder)
    names = {"hot.a.01": "chaud", "cold.a.01": "froid"}
    rows = [f"{reader.ss2of(reader.synset(s))}\tfra:lemma\t{names[s]}" for s in names]
    (path := tmp_path / "wn-data-fra.tab").write_text("\n".join(["# Test\tfra", *rows]), "utf-8")
    assert Lexicon.omw(path, folder=folder).antonyms("froid") == ["chaud"]


@pytest.mark.parametrize(
    "options", [{"recipe": "best"}, {"pos": "x"}, {"spread": "far"}, {"folder": "nowhere"}]
)
def test_bad_choices(options):
    with pytest.raises(InputError, match=next(iter(options.values()))):
        Lexicon.wordnet(**options)
