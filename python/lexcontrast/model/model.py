"""A trained model: its queries, what it was trained with, and its ways in and out."""

from __future__ import annotations

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, get_args

import numpy as np
from numpy.typing import ArrayLike

from lexcontrast.errors import InputError, needs_extra
from lexcontrast.files import StrPath, read_bytes
from lexcontrast.formats.native import Arrays, ModelFile, is_model_file, write_model_file
from lexcontrast.model.opposites import find_opposites
from lexcontrast.model.queries import Neighbours, Queries
from lexcontrast.words.tokenizer import TokenizerName

if TYPE_CHECKING:
    from lexcontrast.lexicon import Lexicon
    from lexcontrast.report import TrainingReport


class Model(Queries):
    """Word vectors, from `Trainer.fit`, `load`, or your own words and array (not copied).

    `lexicon` holds the pairs that the model was trained with, `settings` the trainer's settings,
    and `state` the trainer's own arrays, from which training can go on.
    """

    # Where a loaded model's lexicon and state wait until they are used. Most queries need neither.
    _file: ModelFile

    def __init__(
        self,
        index_to_key: list[str],
        vectors: ArrayLike,
        *,
        counts: ArrayLike | None = None,
        tokenizer: TokenizerName | None = None,
        lexicon: Lexicon | None = None,
        settings: dict[str, Any] | None = None,
        report: TrainingReport | None = None,
        state: Arrays | None = None,
    ) -> None:
        super().__init__(index_to_key, vectors, counts, tokenizer)
        self.lexicon = lexicon
        self.settings = settings
        self.report = report
        self.state = state

    @cached_property
    def lexicon(self) -> Lexicon | None:
        from lexcontrast.lexicon import Lexicon

        with self._file.naming_damage():
            return Lexicon.from_arrays(self._file.group("lexicon"))

    @cached_property
    def state(self) -> Arrays | None:
        return self._file.group("state")

    @property
    def wv(self) -> Self:
        """The model itself, for code written for gensim's Word2Vec."""
        return self

    def __repr__(self) -> str:
        parts = [f"{len(self):,} words", f"{self.vector_size} dimensions"]
        if self.tokenizer:
            parts.append(f"{self.tokenizer} tokenizer")
        if vars(self).get("lexicon", "still in the file") is not None:
            parts.append("with a lexicon")
        return f"<lexcontrast.Model: {', '.join(parts)}>"

    def __getstate__(self) -> dict[str, Any]:
        # An open file cannot cross to another process, and caches are quicker made than sent.
        names = "index_to_key vectors counts tokenizer lexicon settings report state"
        return {name: getattr(self, name) for name in names.split()}

    def __sklearn_clone__(self) -> Self:
        # A parameter search would otherwise copy every vector for each fit.
        return self

    def opposites(self, word: str, topn: int = 10) -> Neighbours:
        """Related words on the other side of the contrast, best first, each with a score."""
        return find_opposites(self, self.lexicon, word, topn)

    def save(self, path: StrPath) -> None:
        """Write everything to one safetensors file, which `load` reads."""
        arrays: Arrays = {"vectors": self.vectors}
        if self.counts is not None:
            arrays["counts"] = self.counts
        lexicon = None if self.lexicon is None else self.lexicon.to_arrays()
        for group, members in {"lexicon": lexicon, "state": self.state}.items():
            arrays |= {f"{group}.{name}": array for name, array in (members or {}).items()}
        # Nothing waits in the old file now, and Windows cannot replace one that is open.
        vars(self).pop("_file", None)
        report = None if self.report is None else self.report.to_dict()
        metadata = {"tokenizer": self.tokenizer, "settings": self.settings, "report": report}
        write_model_file(path, self.index_to_key, arrays, metadata)

    def save_word2vec_format(
        self, fname: StrPath, *, binary: bool = False, write_header: bool = True
    ) -> None:
        """Export the vectors for other tools. Text with no header is GloVe's format."""
        from lexcontrast.formats.vector_writer import write_word2vec

        write_word2vec(fname, self.index_to_key, self.vectors, binary, write_header)

    def to_gensim(self) -> Any:
        """gensim's KeyedVectors over the same table of vectors."""
        with needs_extra("gensim"):
            from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.vector_size)
        keyed.index_to_key = list(self.index_to_key)
        keyed.key_to_index = dict(self.key_to_index)
        keyed.vectors = self.vectors
        keyed.next_index = len(self)
        counts = np.arange(len(self), 0, -1) if self.counts is None else self.counts.copy()
        keyed.expandos["count"] = counts
        return keyed

    @classmethod
    def from_gensim(cls, source: Any) -> Self:
        """A model over the vectors of gensim's KeyedVectors, Word2Vec or FastText."""
        keyed = getattr(source, "wv", source)
        # gensim allocates ahead, and leaves None in the places that it has not filled.
        used = len(keyed.key_to_index)
        # Words added after training have no counts.
        counts = keyed.expandos.get("count", ())
        return cls(
            [str(key) for key in keyed.index_to_key[:used]],
            keyed.vectors[:used],
            counts=counts[:used] if len(counts) >= used else None,
        )


def load(path: StrPath, mmap: bool = False, *, encoding: str | None = None) -> Model:
    """Read our own format, word2vec text or binary, GloVe or fastText .vec, compressed or not.

    With `mmap`, a model in our format stays on disk, read-only, and processes share its pages.
    `encoding` is that of the words in the other formats, if it is not UTF-8.
    """
    if Path(path).exists() and not Path(path).is_file():
        raise InputError(f"{path} is a folder or a pipe. Give the model's file.")
    with read_bytes(path) as stream:
        head = stream.read(16)
    if not is_model_file(head):
        from lexcontrast.formats.vector_reader import read_vectors

        return Model(*read_vectors(path, encoding))

    file = ModelFile(path, bool(mmap))
    with file.naming_damage():
        tokenizer, report = file.metadata["tokenizer"], file.metadata["report"]
        if tokenizer not in (None, *get_args(TokenizerName)):
            raise ValueError(f"it names an unknown tokenizer, {tokenizer!r}")
        if report is not None:
            from lexcontrast.report import TrainingReport

            report = TrainingReport.from_dict(report)
        model = Model(
            *file.words_and_vectors(),
            counts=file.array("counts") if "counts" in file else None,
            tokenizer=tokenizer,
            settings=file.metadata["settings"],
            report=report,
        )
    for group in ("lexicon", "state"):
        if file.names(group):
            # With the attribute gone, its property reads the file on first use.
            delattr(model, group)
            model._file = file
    return model


def as_model(source: object) -> Model:
    """A Model from a Model, a path, or gensim's KeyedVectors or Word2Vec."""
    if isinstance(source, Model):
        return source
    if isinstance(source, str | os.PathLike):
        return load(source)
    if hasattr(getattr(source, "wv", source), "expandos"):
        return Model.from_gensim(source)
    raise InputError(
        f"Expected a Model, a path or gensim's KeyedVectors, but got {type(source).__name__}."
    )
