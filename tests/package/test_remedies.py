"""Every option that a message advises exists on the command that printed it, and works."""

import ast
import re
import shlex
from pathlib import Path

import pytest

import lexcontrast as lc

OPTION = re.compile(r"\((--[a-z-]+)\)")
TEXT = "the hot cold café bistro is big and small\n" * 50
VECTORS = "6 2\ncafé 1 2\nhot 2 1\ncold 1 1\nbig 3 1\nsmall 1 3\nbistro 2 3\n"
PAIRS = "word,related,relation\ncafé,bistro,synonym\nhot,cold,antonym\n"
RATED = "word1,word2,score\ncafé,bistro,9\nhot,cold,1\nbig,small,2\nbig,hot,3\n"
FILES = {
    "text.txt": TEXT.encode(),
    "latin.txt": TEXT.encode("latin-1"),
    "wide.txt": TEXT.encode("utf-16"),
    "text.csv": f"text\n{TEXT}".encode(),
    "latin-text.csv": f"text\n{TEXT}".encode("latin-1"),
    "german.txt": "der die und ist nicht sehr schnell langsam heiß kalt\n".encode() * 50,
    "german.vec": "4 2\nschnell 1 2\nlangsam 2 1\nheiß 1 1\nkalt 3 1\n".encode(),
    "v.vec": VECTORS.encode(),
    "latin.vec": VECTORS.encode("latin-1"),
    "pairs.csv": PAIRS.encode(),
    "latin.csv": PAIRS.encode("latin-1"),
    "bare.csv": b"hot,cold\nbig,small\n",
    "rated.csv": RATED.encode(),
    "latin-rated.csv": RATED.encode("latin-1"),
    "twice-rated.csv": b"word1,word2,anna,ben\nhot,cold,1,2\nbig,small,2,1\nbig,hot,3,5\n",
    "latin.jsonl": '{"sentences": [["Zoé", "left", "she"]], "clusters": [[[0, 0], [2, 2]]]}'.encode(
        "latin-1"
    ),
}
TRAIN = "train -o m --vector-size 4 --epochs 1"
# Each command, and what a user would give to the option that its message advises.
FAULTS = {
    f"{TRAIN} latin.txt": "latin-1",
    f"{TRAIN} wide.txt": "utf-16",
    f"{TRAIN} latin-text.csv --text-field text": "latin-1",
    f"{TRAIN} text.csv": "text",
    f"{TRAIN} text.txt --temp-dir missing": ".",
    f"{TRAIN} german.txt": "de",
    "train -o m text.txt --start-from latin.vec": "latin-1",
    "specialize german.vec -o m": "de",
    "audit v.vec": "pairs.csv",
    "export v.vec -o out.txt": "glove",
    "evaluate v.vec --pairs latin-rated.csv": "latin-1",
    "evaluate v.vec --pairs twice-rated.csv": "ben",
    "evaluate latin.vec --pairs rated.csv": "latin-1",
    "coref extract latin.jsonl -o chains.txt": "latin-1",
    "coref score latin.jsonl --predicted latin.jsonl": "latin-1",
    **{
        command.format("latin.vec"): "latin-1"
        for command in (
            "specialize {} -o m --no-wordnet --lexicon pairs.csv",
            "similar {} hot",
            "opposites {} hot",
            "plot {} hot cold big small -o p.png",
            "audit {} --lexicon pairs.csv",
            "export {} -o out.vec",
            "export {} -o out.txt --format solr --lexicon pairs.csv",
        )
    },
    **{
        f"{command} --lexicon {table}": value
        for table, value in {"latin.csv": "latin-1", "bare.csv": "antonym"}.items()
        for command in (
            f"{TRAIN} text.txt",
            "specialize v.vec -o m",
            "evaluate v.vec --pairs rated.csv",
            "plot v.vec hot cold big small -o p.png",
            "audit v.vec",
            "export v.vec -o out.txt --format solr",
        )
    },
}


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        Path(name).write_bytes(content)


def advice(result):
    return OPTION.findall(result.stderr)


@pytest.mark.parametrize(("command", "value"), FAULTS.items(), ids=list(FAULTS))
def test_the_first_remedy_works(files, cli, command, value, request, monkeypatch):
    if value == "de":
        monkeypatch.setenv("LEXCONTRAST_DATA", str(request.getfixturevalue("shared_data") / "eval"))
    arguments = ["-q", *shlex.split(command)]
    before = cli(*arguments)
    after = cli(*arguments, advice(before)[0], value)
    assert advice(after) == []
    # An audit of these vectors fails, and vectors alone know no opposites.
    assert after.exit_code == 0 or "Failed" in after.stdout or "no lexicon" in after.stderr


def test_no_message_advises_an_option_that_is_not_tried_here(files, cli):
    sources = Path(lc.__file__).parent.rglob("*.py")
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    texts = (node.value for node in nodes if isinstance(node, ast.Constant))
    advised = {option for text in texts if isinstance(text, str) for option in OPTION.findall(text)}
    tried = {option for command in FAULTS for option in advice(cli("-q", *shlex.split(command)))}
    # These need a judge, and tests/growing tries them.
    assert advised - tried == {"--checkpoint", "--judge"}
