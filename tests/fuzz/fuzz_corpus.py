"""Any bytes read as a corpus give the tokenizer's words, or raise InputError.

python tests/fuzz/fuzz_corpus.py -max_total_time=600 -timeout=10
"""

import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["lexcontrast"]):
    from lexcontrast import InputError
    from lexcontrast.corpus import VocabularyRules, encode, open_sources, wikitext
    from lexcontrast.words.tokenizer import Tokenizer

DUMP = (
    b"<mediawiki><siteinfo/><page><title>A</title><ns>0</ns><id>1</id><revision><id>1</id>"
    b"<text>%s</text></revision></page></mediawiki>"
)
TERMS = ["a b", "a b a", ".a", "A-", "US"]
FORMS = [
    ("a.txt", b"a b %s"),
    ("a.csv", b"id,text\n1,a b\n%s"),
    ("a.jsonl", b'{"text": "a b"}\n{"text": %s'),
    ("a.json", b'[{"text": "a b"}, %s'),
    ("a.zip", b"PK%s"),
    ("a.txt.bz2", b"BZh%s"),
    ("a.xml", DUMP),
    ("a.xml", b"%s"),
]


def check(folder, data):
    name, form = FORMS[len(data) % len(FORMS)]
    (path := folder / name).write_bytes(form % data)
    tokenizer = "whitespace" if data[:1] == b" " else "unicode"
    rules = VocabularyRules(1, own_terms=TERMS if data[-1:] == b"a" else (), learn_phrases=True)
    field = "text" if name.endswith(("csv", "json", "jsonl")) else None
    try:
        sources = open_sources(path, encoding=None, text_field=field, workers=1)
        with encode(sources, rules, tokenizer=Tokenizer(tokenizer), workers=1) as corpus:
            assert corpus.counts.sum() == (corpus.ids < len(corpus.words)).sum()
            if name == "a.txt" and tokenizer == "whitespace":
                assert corpus.tokens == len(re.sub("\1", " ", (form % data).decode()).split())
    except InputError:
        pass
    wikitext.prose(data.decode(errors="ignore"), {"file"})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        atheris.Setup(sys.argv, lambda data: check(Path(scratch), data))
        atheris.Fuzz()
