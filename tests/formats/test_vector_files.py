import bz2
import gzip
import lzma
import pickle
import struct
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from numpy.testing import assert_array_equal

from lexcontrast import InputError, Model, load

WORDS = ["Polish", "polish", "café"]
VECTORS = np.array([[0.5, -1], [0.25, 2], [3, 1e-5]], np.float32)
ROWS = "Polish 0.5 -1\npolish 0.25 2.0\ncafé 3 1e-05\n".encode()
TEXT = b"3 2\n" + ROWS


def binary(end=b"", header=b"3 2\n", words=WORDS, vectors=VECTORS):
    rows = zip(words, vectors, strict=True)
    return header + b"".join(word.encode() + b" " + row.tobytes() + end for word, row in rows)


@pytest.fixture
def file(tmp_path):
    def write(content, name="vectors"):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return write


FORMS = {
    "text": TEXT,
    "glove": ROWS,
    "binary": binary(),
    "binary-with-newlines": binary(b"\n"),
    "trailing-spaces.vec": TEXT.replace(b"\n", b" \n"),
    "crlf": TEXT.replace(b"\n", b"\r\n"),
    "cr": TEXT.replace(b"\n", b"\r"),
    "byte-order-mark": b"\xef\xbb\xbf" + TEXT,
    "no-final-newline": TEXT[:-1],
    "blank-lines": b"\n" + TEXT.replace(b"\n", b"\n\n"),
    "tabs": TEXT.replace(b" ", b"\t"),
    "padded": ROWS.replace(b" ", b"   ").replace(b"\n", b"\n "),
    "bare-points": TEXT.replace(b" 0.", b" +.").replace(b"2.0", b"2."),
    "text.gz": gzip.compress(TEXT),
    "binary.gz": gzip.compress(binary()),
    "glove.bz2": bz2.compress(ROWS),
    "text.xz": lzma.compress(TEXT),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_loads_with_no_flag(cli, file, name):
    path = file(FORMS[name], name)
    model = load(path)
    assert model.index_to_key == WORDS
    assert_array_equal(model.vectors, VECTORS, strict=True)
    assert cli("similar", path, "Polish").stdout.split()[::2] == ["café", "polish"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("test_glove.txt", {"no_header": True}),
        ("word2vec_pre_kv_c", {}),
        ("crime-and-punishment.vec", {}),
        ("lee_fasttext.vec", {}),
        ("high_precision.kv.txt", {}),
        ("high_precision.kv.bin", {"binary": True}),
        ("euclidean_vectors.bin", {"binary": True}),
        ("poincare_vectors.bin", {"binary": True}),
    ],
)
def test_real_files_load_as_in_gensim(name, options):
    ours, theirs = (
        load(datapath(name)),
        KeyedVectors.load_word2vec_format(datapath(name), **options),
    )
    assert ours.index_to_key == theirs.index_to_key
    assert_array_equal(ours.vectors, theirs.vectors)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_other_encodings_must_be_named(cli, file, encoding):
    path = file(TEXT.decode().encode(encoding))
    with pytest.raises(InputError, match="encoding="):
        load(path)
    assert load(path, encoding=encoding).index_to_key == WORDS
    assert "café" in cli("similar", path, "polish", "--encoding", encoding).stdout
    assert "no lexicon" in cli("opposites", path, "café", "--encoding", encoding).stderr


@pytest.mark.parametrize("is_binary", [False, True])
@pytest.mark.parametrize("others", [["茶杯", "勺子"], ["cup"]])
def test_one_broken_word_keeps_its_row_and_blocks_nothing(file, is_binary, others):
    words = [word.encode() for word in others]
    words.insert(1, "水壶".encode()[:-1])
    row = (lambda at: struct.pack("<2f", 0.5, at)) if is_binary else (lambda at: b"0.5 %d" % at)
    rows = b"".join(b"%b %b\n" % (word, row(at)) for at, word in enumerate(words))
    with pytest.warns(UserWarning, match="1 of its words"):
        model = load(file(b"%d 2\n%b" % (len(words), rows)))
    assert model.index_to_key == [others[0], r"水\xe5\xa3", *others[1:]]
    assert model.vectors[:, 1].tolist() == list(range(len(words)))


def test_one_stray_byte_among_many_words_is_not_another_encoding(file):
    rows = b"".join(b"w%d 1 2\n" % row for row in range(20))
    with pytest.warns(UserWarning, match="--encoding"):
        assert len(load(file(rows + b"caf\xe9s 1 2\n"))) == 21


@pytest.mark.parametrize("first_byte", [b" ", b"x"])
def test_a_binary_word_may_be_empty(file, first_byte):
    vectors = np.frombuffer(first_byte + VECTORS.tobytes()[1:], np.float32).reshape(3, 2)
    model = load(file(binary(words=["", "a", "b"], vectors=vectors)))
    assert model.index_to_key == ["", "a", "b"]
    assert_array_equal(model.vectors, vectors)


@pytest.mark.parametrize("row", range(3))
@pytest.mark.parametrize("form", ["text", "glove", "binary", "binary with newlines"])
def test_a_word_may_be_a_space(file, form, row):
    words = [" " if at == row else word for at, word in enumerate(WORDS)]
    text = ROWS.replace(WORDS[row].encode(), b" ")
    content = {"text": b"3 2\n" + text, "glove": text, "binary": binary(words=words)}
    model = load(file(content.get(form) or binary(b"\n", words=words)))
    assert model.index_to_key == words
    assert_array_equal(model.vectors, VECTORS)


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("limit", [1, 3, 4])
def test_limit_gives_the_first_words(file, name, limit):
    model = load(file(FORMS[name], name), limit=limit)
    assert model.index_to_key == WORDS[:limit]
    assert_array_equal(model.vectors, VECTORS[:limit])


@pytest.mark.parametrize("name", ["m.vec.gz", "m.bin.gz"])
def test_limit_stops_reading_before_the_end(tmp_path, name):
    path, vectors = tmp_path / name, np.random.default_rng(0).normal(size=(1500, 300))
    Model([f"w{row}" for row in range(1500)], vectors).save(path)
    path.write_bytes(path.read_bytes()[:-1000])
    assert load(path, limit=2).index_to_key == ["w0", "w1"]
    with pytest.raises(InputError, match="cut short"):
        load(path)


def test_words_with_spaces_in_text(file):
    model = load(file("new york 1.0 2.0\n. . . 3 4\nwindows 7 0.5 0.5\n\xa0 5 6\n7 1 1\n".encode()))
    assert model.index_to_key == ["new york", ". . .", "windows 7", "\xa0", "7"]
    assert model.vectors[:, 0].tolist() == [1, 3, 0.5, 5, 1]


@pytest.mark.parametrize("is_binary", [False, True])
def test_export_joins_phrases_unless_that_collides(tmp_path, is_binary):
    path = tmp_path / "out"
    Model(["new york", "a\nb", "c"], VECTORS).save_word2vec_format(path, binary=is_binary)
    with pytest.raises(InputError, match="would both be written as 'new_york'"):
        Model(["new york", "new_york", "c"], VECTORS).save_word2vec_format(path, binary=is_binary)
    assert load(path).index_to_key == ["new_york", "a_b", "c"]


@pytest.mark.parametrize(
    "content", [b"3 2\na 0.5 -1\na 0.25 2\nb 3 1e-5\n", binary(words=["a", "a", "b"])]
)
def test_repeated_word_keeps_its_first_row(cli, file, content):
    with pytest.warns(UserWarning, match="repeats words, such as 'a'") as caught:
        model = load(file(content))
    assert len(caught) == 1
    assert model.index_to_key == ["a", "b"]
    assert_array_equal(model.vectors, VECTORS[[0, 2]])
    assert cli("similar", file(content), "a").stderr.count("Warning") == 1


FAULTS = {
    "short row": (TEXT.replace(b" 2.0", b""), "line 3: expected a word and 2 numbers, but found 1"),
    "short first row": (TEXT.replace(b" -1", b""), "line 2: expected a word and 2 numbers"),
    "long row": (ROWS.replace(b" 2.0", b" 2.0 1.5"), "line 2: .* but found 3"),
    "decimal comma": (b"1 2\na 0,5\n", "line 2: .* after '0,5'"),
    "json literal": (b"1 2\na true 1\n", "line 2: .* after 'true'"),
    "nan": (TEXT.replace(b"2.0", b"nan"), "line 3: a number is NaN"),
    "overflow": (TEXT.replace(b"2.0", b"1e39"), "line 3: .* too large"),
    "binary nan": (binary()[:-4] + struct.pack("<f", np.nan), "'café' .* NaN"),
    "too few rows": (b"4 2\n" + ROWS, "has 3 rows, but its header says 4"),
    "too many rows": (b"2 2\n" + ROWS, "has 3 rows, but its header says 2"),
    "too few binary rows": (binary(header=b"4 2\n"), "has 3 rows, but its header says 4"),
    "binary cut short": (binary()[:-3], "cut short"),
    "huge row count": (b"1000000000000 2\n" + ROWS, "claims 1,000,000,000,000 words"),
    "huge rows": (b"3 1000000000\n" + ROWS, "of 1,000,000,000 numbers"),
    "endless line": (b"a" * 2**23, "line 1: over"),
    "empty": (b"", "is empty"),
    "prose": (b"This is a corpus.\n", "line 1: expected a word and its numbers"),
    "projector": (b"0.25\t0.5\t1.0\n-0.5\t1.0\t2.0\n", "numbers and no words"),
    "numpy's text": (b"2.5e-01 5.0e-01\n1.0e+00 2.0e+00\n", "numbers and no words"),
    "space in a binary word": (
        binary(words=["é", "a b", "ü"], vectors=np.full((3, 2), -0.3, np.float32)),
        "space inside a word",
    ),
    "old fasttext": (Path(datapath("lee_fasttext.bin")).read_bytes(), r"fastText \.bin"),
    "gensim model": (Path(datapath("word2vec_3.3")).read_bytes(), "pickle"),
    "unnamed gzip": (gzip.compress(TEXT), r"Add \.gz"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_fault_is_named_in_one_line(cli, file, fault):
    content, message = FAULTS[fault]
    path = file(content)
    with pytest.raises(InputError, match=message) as caught:
        load(path)
    assert str(path) in str(caught.value)
    result = cli("similar", path, "polish")
    assert (result.exit_code, result.stderr) == (1, f"Error: {caught.value}\n")


def test_truncated_gzip(file):
    with pytest.raises(InputError, match="cut short"):
        load(file(gzip.compress(TEXT)[:-12], "vectors.gz"))


@pytest.mark.parametrize("content", [b"1000000 300\n" + ROWS, binary(header=b"1000000 300\n")])
def test_false_header_allocates_nothing(file, content):
    tracemalloc.start()
    with pytest.raises(InputError):
        load(file(content))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**24


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickle_is_never_opened(file, tmp_path, protocol):
    class Tripwire:
        def __reduce__(self):
            return Path.touch, (tmp_path / "opened",)

    with pytest.raises(InputError):
        load(file(pickle.dumps(Tripwire(), protocol)))
    assert not (tmp_path / "opened").exists()


@pytest.mark.parametrize("options", [{}, {"binary": True}, {"write_header": False}], ids=str)
@given(data=st.data())
def test_round_trip_is_exact(tmp_path_factory, options, data):
    letters = st.characters(codec="utf-8", exclude_characters=" \t\n\r\f\v\ufeff")
    words = data.draw(st.lists(st.text(letters, min_size=1), min_size=1, max_size=6, unique=True))
    numbers = st.floats(width=32, allow_nan=False, allow_infinity=False)
    shape = len(words), data.draw(st.integers(1, 5))
    vectors = data.draw(arrays.arrays(np.float32, shape, elements=numbers))
    path = tmp_path_factory.getbasetemp() / "property.vec"
    Model(words, vectors).save_word2vec_format(path, **options)
    loaded = load(path)
    assert loaded.index_to_key == words
    assert_array_equal(loaded.vectors, vectors, strict=True)


@pytest.fixture(scope="module")
def large():
    """Spans several blocks of the reader and the writer, and is a strided view."""
    padded = np.random.default_rng(0).normal(size=(1500, 64)).astype(np.float32)
    return Model([f"wörd{row}" for row in range(1500)], padded[:, :50])


@pytest.mark.parametrize(
    ("name", "format", "options"),
    [
        ("m.vec", [], {}),
        ("m.bin", [], {"binary": True}),
        ("m.bin.gz", [], {"binary": True}),
        ("m.txt", ["--format", "glove"], {"no_header": True}),
    ],
)
def test_gensim_loads_our_exports(cli, large, tmp_path, name, format, options):
    large.save(tmp_path / "m")
    assert cli("export", tmp_path / "m", "-o", tmp_path / name, *format).exit_code == 0
    path = tmp_path / name
    for loaded in (KeyedVectors.load_word2vec_format(path, **options), load(path)):
        assert loaded.index_to_key == large.index_to_key
        assert_array_equal(loaded.vectors, large.vectors)


def test_spacy_loads_our_export(tmp_path):
    import spacy
    from spacy.training.initialize import convert_vectors

    Model(["new york", "polish", "café"], VECTORS).save_word2vec_format(tmp_path / "m.vec")
    nlp = spacy.blank("xx")
    convert_vectors(nlp, tmp_path / "m.vec", truncate=0, prune=-1)
    assert_array_equal([token.vector for token in nlp("new_york polish café")], VECTORS)
