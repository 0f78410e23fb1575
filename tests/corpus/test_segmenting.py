import sys
from importlib.util import find_spec

import pytest

import lexcontrast as lc
from lexcontrast.corpus import blocks, reading
from lexcontrast.words import segmenting
from lexcontrast.words.tokenizer import Tokenizer

SPLIT = {
    "zh": "这个 杯子 很 便宜 。 usb-c 速度 不错",
    "ja": "今日 は とても 暑い です ね 。 コンピューター",
    "th": "ฉัน ชอบ ดื่ม น้ำ เย็น",
}
CHINESE = SPLIT["zh"].replace(" ", "")
ENGLISH = (
    "Its name in Chinese, 中华人民共和国, is seldom given in full in the English text of a page"
)


@pytest.fixture
def with_extra(require):
    require(find_spec("icu4py"), "needs the 'segmentation' extra")


@pytest.fixture
def without_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "icu4py.breakers", None)
    segmenting._word_breaker.cache_clear()


@pytest.mark.parametrize("language", SPLIT)
def test_text_without_spaces_is_split(with_extra, encoded, language):
    text, words = SPLIT[language].replace(" ", ""), SPLIT[language].replace("。", "").split()
    corpus = encoded([text, ["a 中文中文中文"], text])
    assert corpus.lines == [words, ["a 中文中文中文"], words]
    assert corpus.tokens == 2 * len(words) + 1
    assert corpus.tokenizer.split(text) == words
    assert encoded([text], corpus.tokenizer).lines == [words]


def test_the_whole_corpus_decides(with_extra, read, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 50)
    monkeypatch.setattr(reading, "TABLE_MEMORY", 0)
    monkeypatch.setattr(reading, "LEAST_TABLE_MEMORY", 0)
    lines = read([ENGLISH] * 3 + [CHINESE] * 30)
    assert "中华人民共和国" not in lines[0]
    assert lines[3:] == [SPLIT["zh"].replace("。", "").split()] * 30


def test_the_language_lowers_the_bar(with_extra, read):
    text = [ENGLISH, ENGLISH.replace("中华人民共和国", "中国"), CHINESE]
    assert "便宜" not in read(text)[2]
    assert "便宜" in read(text, Tokenizer(language="zh"))[2]


def test_own_terms_are_not_split(with_extra, encoded):
    corpus = encoded(["我们喜欢机器学习和机器"], own_terms=["机器学习"])
    assert corpus.lines == [["我们", "喜欢", "机器学习", "和", "机器"]]
    assert corpus.tokenizer.token("便宜杯子") == "便宜杯子"


def test_a_learned_phrase_is_found_as_typed(with_extra):
    tokenizer = Tokenizer(phrases=frozenset({("机器", "学习")}), segments=True)
    assert tokenizer.token("机器学习") == "机器_学习"


@pytest.mark.parametrize("language", SPLIT)
def test_without_the_extra(without_extra, read, language):
    with pytest.raises(lc.InputError, match="'segmentation' extra"):
        read([SPLIT[language].replace(" ", "")])
    words = SPLIT[language].replace("。", "").split()
    assert read([SPLIT[language]], Tokenizer(language=language)) == [words]


def test_quoted_names_and_split_text_are_left_alone(without_extra, read):
    assert "中华人民共和国" in read([ENGLISH])[0]
    assert read([CHINESE], "whitespace") == read([[CHINESE]]) == [[CHINESE]]
