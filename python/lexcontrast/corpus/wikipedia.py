"""The running text of the articles in a MediaWiki XML dump."""

from collections.abc import Iterator
from itertools import batched, chain
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element, ParseError, iterparse

from lexcontrast.corpus.wikitext import prose
from lexcontrast.errors import InputError
from lexcontrast.files import read_bytes

_ARTICLES_PER_JOB = 20
_MEDIA_AND_CATEGORY_NAMESPACES = ("-2", "6", "14")
# For less markup than this, starting processes takes longer than the work.
_SMALL_DUMP_CHARACTERS = 10_000_000


def article_texts(path: Path, workers: int) -> Iterator[str]:
    with read_bytes(path) as stream:
        yield from dump_texts(stream, str(path), workers)


def dump_texts(stream: IO[bytes], name: str, workers: int) -> Iterator[str]:
    try:
        dump = _Dump(stream)
        # English names work in every language's wiki, beside its own.
        hidden = {"category", "file", "image", "media"} | {
            namespace.lower()
            for namespace, number in dump.namespaces.items()
            if number in _MEDIA_AND_CATEGORY_NAMESPACES
        }
        batches = batched(dump.latest_articles(), _ARTICLES_PER_JOB, strict=False)
        head, size = [], 0
        while size <= _SMALL_DUMP_CHARACTERS and (batch := next(batches, None)):
            head.append(batch)
            size += sum(map(len, batch))
        if size <= _SMALL_DUMP_CHARACTERS:
            yield from (_joined_prose(batch, hidden) for batch in head)
        else:
            from joblib import Parallel, delayed

            jobs = (delayed(_joined_prose)(batch, hidden) for batch in chain(head, batches))
            yield from Parallel(workers, return_as="generator")(jobs)
    except ParseError as error:
        raise InputError(
            f"{name} is not a whole MediaWiki dump ({error!s:.80}), and other XML is not read. "
            "Download it again, or extract its text."
        ) from error


def _joined_prose(articles: tuple[str, ...], hidden_namespaces: set[str]) -> str:
    return "\n".join(prose(article, hidden_namespaces) for article in articles)


class _Dump:
    """Holds one revision in memory at a time, so a dump with full histories costs no more."""

    def __init__(self, stream: IO[bytes]) -> None:
        events = iterparse(stream, ("start", "end"))
        self._root: Element = next(events)[1]
        if _name(self._root) != "mediawiki":
            raise ParseError(f"it starts with <{_name(self._root)}>")
        self.namespaces: dict[str, str | None] = {}
        for _, element in events:
            if _name(element) == "page":
                break
            if _name(element) == "namespace" and element.text:
                self.namespaces[element.text] = element.get("key")
        self._finished = (element for event, element in events if event == "end")

    def latest_articles(self) -> Iterator[str]:
        is_article, text = True, ""
        for element in self._finished:
            match _name(element):
                case "title":
                    # Older dumps have no <ns>.
                    prefix, colon, _ = (element.text or "").partition(":")
                    is_article = not (colon and prefix in self.namespaces)
                case "ns":
                    is_article = element.text == "0"
                case "redirect":
                    is_article = False
                case "revision":
                    text = element.findtext("{*}text", "")
                    element.clear()
                case "page":
                    if is_article:
                        yield text
                    text = ""
                    self._root.clear()


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
