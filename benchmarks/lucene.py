"""Real Lucene, for the search benchmark and the tests. It needs a JDK and Lucene 8's jars."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

# Where Debian's liblucene8-java puts them, unless LUCENE_JARS names another folder.
_JARS = [
    str(jar)
    for name in ("core", "analyzers-common")
    for jar in Path(os.environ.get("LUCENE_JARS", "/usr/share/java")).glob(f"lucene-{name}-8*.jar")
]


def is_installed() -> bool:
    return len(_JARS) >= 2 and shutil.which("javac") is not None


class Lucene:
    """One virtual machine, which holds one index and one file of rules at a time."""

    def __init__(self) -> None:
        source = Path(__file__).with_name("Lucene.java")
        light = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
        self._java = subprocess.Popen(
            ["java", *light, "-cp", os.pathsep.join(_JARS), str(source)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def index(self, texts: Iterable[str]) -> None:
        self._ask("index", *texts)

    def load(self, rules: Path, tokenizer: str = "standard", phrases: bool = True) -> None:
        """`tokenizer` reads the rules. Without `phrases`, a term's words may stand anywhere."""
        self._ask("rules", str(rules), tokenizer, "phrases" if phrases else "words")

    def search(self, query: str, depth: int = 100) -> dict[int, float]:
        """The best documents' numbers and scores, in order."""
        hits = map(str.split, self._ask("search", query, str(depth)))
        return {int(document): float(score) for document, score in hits}

    def split(self, text: str) -> list[str]:
        return self._ask("split", text)

    def close(self) -> None:
        self._java.communicate()

    def _ask(self, *command: str) -> list[str]:
        assert self._java.stdin
        assert self._java.stdout
        cells = (" ".join(cell.replace("\t", " ").splitlines()) for cell in command)
        print(*cells, sep="\t", file=self._java.stdin, flush=True)
        status, *answer = self._java.stdout.readline().rstrip("\n").split("\t")
        if status != "ok":
            raise RuntimeError(f"Lucene refused {command[0]}: {answer}")
        return [cell for cell in answer if cell]
