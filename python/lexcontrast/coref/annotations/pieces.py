"""Words from subword pieces. Resolvers built on BERT and its kin count positions in pieces."""

from itertools import accumulate, groupby

_MARKERS = {"[CLS]", "[SEP]", "[PAD]", "<s>", "</s>", "<pad>"}
_CONTINUES = "##"
_STARTS_WORD, _STARTS_WORD_IN_BYTES = "\u2581", "\u0120"

# RoBERTa's pieces are bytes. Those that print stand for themselves, and the rest follow from 256.
_PRINTING = [*range(33, 127), *range(161, 173), *range(174, 256)]
_BYTE_OF = {byte: byte for byte in _PRINTING} | dict(
    enumerate(sorted(set(range(256)) - set(_PRINTING)), 256)
)


def implied_word_numbers(segments: list[list[str]]) -> list[int] | None:
    """Each piece's word, if the segments are BERT's input, where `##` continues a word."""
    if not segments or any(pieces[:1] + pieces[-1:] != ["[CLS]", "[SEP]"] for pieces in segments):
        return None
    return [*accumulate(int(not p.startswith(_CONTINUES)) for pieces in segments for p in pieces)]


def join_pieces(
    pieces: list[str], word_numbers: list[int], sentence_numbers: list[int]
) -> tuple[list[list[str]], list[tuple[int, int]]]:
    """The sentences of words, and the span of words that each piece covers: one, or else none."""
    in_bytes = any(piece.startswith(_STARTS_WORD_IN_BYTES) for piece in pieces)
    kept = [place for place, piece in enumerate(pieces) if piece not in _MARKERS]
    words = [list(places) for _, places in groupby(kept, word_numbers.__getitem__)]
    sentences = [
        [_word([pieces[place] for place in places], in_bytes) for places in sentence]
        for _, sentence in groupby(words, lambda places: sentence_numbers[places[0]])
    ]
    word_of = {place: number for number, places in enumerate(words) for place in places}
    spans, end = [], 0
    for place in range(len(pieces)):
        start, end = (word_of[place], word_of[place] + 1) if place in word_of else (end, end)
        spans.append((start, end))
    return sentences, spans


def _word(pieces: list[str], in_bytes: bool) -> str:
    word = "".join([pieces[0], *(piece.removeprefix(_CONTINUES) for piece in pieces[1:])])
    if in_bytes:
        word = word.translate(_BYTE_OF).encode("latin-1", "replace").decode(errors="replace")
    return word.replace(_STARTS_WORD, " ").strip()
