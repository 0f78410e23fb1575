"""CoreNLP's JSON and the jsonlines of neural resolvers: one document, or a document a line."""

import re
from collections.abc import Iterator
from typing import Any

import orjson

from lexcontrast.coref.annotations.corenlp import Positions
from lexcontrast.coref.annotations.faults import MalformedError, NumberedLines, quoted
from lexcontrast.coref.annotations.pieces import implied_word_numbers, join_pieces
from lexcontrast.coref.document import Document, Mention, Span


def read_json(lines: NumberedLines, *, predicted: bool = True) -> Iterator[Document]:
    number, text = next(lines)
    if not text.rstrip().endswith("}"):
        # The object goes on past its first line, so it is the whole file.
        text += "".join(line for _, line in lines)
    yield _Record(text, number).document(predicted)
    for number, text in lines:
        if text.strip():
            yield _Record(text, number).document(predicted)


class _Record:
    def __init__(self, text: str, line: int) -> None:
        self._text = text.rstrip()
        self._line = line

    def document(self, predicted: bool) -> Document:
        try:
            record = orjson.loads(self._text)
        except orjson.JSONDecodeError as error:
            cause = f"the JSON is broken ({error.msg})"
            raise MalformedError(self._line + error.lineno - 1, cause) from None
        if not isinstance(record, dict) or "sentences" not in record:
            raise MalformedError(self._line, "a document is a JSON object with 'sentences'")
        name = record.get("doc_key", record.get("docId"))
        name = name if isinstance(name, str) else ""
        if "corefs" in record:
            return Document.of(name, *self._corenlp(record))
        keys = ("predicted_clusters", "clusters")
        for key in keys if predicted else reversed(keys):
            if key in record:
                return Document.of(name, *self._jsonlines(record, key))
        raise MalformedError(self._line, "there is no 'clusters', 'predicted_clusters' or 'corefs'")

    def _corenlp(self, record: dict[str, Any]) -> tuple[list[list[str]], list[list[Mention]]]:
        sentences = []
        for sentence in self._list(record["sentences"], dict, "sentences"):
            tokens = self._list(sentence.get("tokens"), dict, "tokens")
            sentences.append(self._list([token.get("word") for token in tokens], str, "word"))
        if not isinstance(record["corefs"], dict):
            raise self._fault("corefs", "'corefs' must map each chain's id to its mentions")
        positions = Positions(sentences)
        entities: list[list[Mention]] = []
        for key, places in record["corefs"].items():
            entities.append([])
            for place in self._list(places, dict, key):
                mention = positions.mention(*map(place.get, ("sentNum", "startIndex", "endIndex")))
                if mention is None:
                    raise self._fault(key, f"chain {quoted(key)} has a mention outside the text")
                entities[-1].append(mention)
        return sentences, entities

    def _jsonlines(
        self, record: dict[str, Any], key: str
    ) -> tuple[list[list[str]], list[list[Mention]]]:
        sentences = [
            self._list(words, str, "sentences")
            for words in self._list(record["sentences"], list, "sentences")
        ]
        length = sum(map(len, sentences))
        sentences, covered = self._in_words(record, sentences)
        entities: list[list[Mention]] = []
        for cluster in self._list(record[key], list, key):
            entities.append([])
            for span in self._list(cluster, list, key):
                if len(self._list(span, int, key)) != 2 or not 0 <= span[0] <= span[1] < length:
                    cause = f"{quoted(span)} is not a first and a last word from 0 to {length - 1}"
                    raise self._fault(key, cause)
                start, end = covered[span[0]][0], covered[span[1]][1]
                if start < end:
                    entities[-1].append(Mention(((start, end),)))
        return sentences, entities

    def _in_words(
        self, record: dict[str, Any], segments: list[list[str]]
    ) -> tuple[list[list[str]], list[Span]]:
        """The sentences of whole words, and the words that each position in `segments` covers."""
        pieces = [piece for segment in segments for piece in segment]
        words = self._map(record, "subtoken_map", len(pieces)) or implied_word_numbers(segments)
        if words is None:
            return segments, [(place, place + 1) for place in range(len(pieces))]
        sentences = self._map(record, "sentence_map", len(pieces)) or [
            number for number, segment in enumerate(segments) for _ in segment
        ]
        return join_pieces(pieces, words, sentences)

    def _map(self, record: dict[str, Any], key: str, pieces: int) -> list[int]:
        numbers = self._list(record.get(key) or [], int, key)
        if numbers and len(numbers) != pieces:
            cause = f"{quoted(key)} has {len(numbers)} numbers for {pieces} pieces of words"
            raise self._fault(key, cause)
        return numbers

    def _list(self, value: object, kind: type, key: str) -> list[Any]:
        if not isinstance(value, list) or any(type(item) is not kind for item in value):
            wanted = {dict: "objects", list: "lists", str: "strings", int: "whole numbers"}[kind]
            raise self._fault(key, f"{quoted(key)} has {quoted(value)} where {wanted} belong")
        return value

    def _fault(self, key: str, cause: str) -> MalformedError:
        """A fault on the line where `key` first stands: parsed JSON keeps no positions."""
        found = re.search(rf'"{re.escape(key[:100])}"\s*:', self._text)
        lines_before = self._text.count("\n", 0, found.start()) if found else 0
        return MalformedError(self._line + lines_before, cause)
