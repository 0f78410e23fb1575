"""A lexicon's links as a table, which `reading` gives back whole."""

import numpy as np

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath, content_suffix
from lexcontrast.files.rows import write_rows
from lexcontrast.lexicon.links import Kind, Links, Source


def check_table_name(path: StrPath) -> None:
    if content_suffix(path) not in (".csv", ".tsv"):
        raise InputError(f"{path}: a lexicon is written as a table. End its name in .csv or .tsv.")


def write_links(path: StrPath, links: Links) -> None:
    """Sorted by word, and then from the strongest link to the weakest."""
    check_table_name(path)
    ranks = np.empty(len(links.words), np.intp)
    ranks[sorted(range(len(ranks)), key=links.words.__getitem__)] = range(len(ranks))
    links = links.select(np.lexsort((-links.strengths, ranks[links.ends[:, 0]])))
    kinds, sources = ([member.name.lower() for member in names] for names in (Kind, Source))
    columns: dict[str, list[str] | list[float]] = {
        "word": [links.words[at] for at in links.ends[:, 0].tolist()],
        "related": [links.words[at] for at in links.ends[:, 1].tolist()],
        "relation": [kinds[kind] for kind in links.kinds.tolist()],
        # By way of text, so that 0.3 is not written as 0.30000001192092896.
        "strength": links.strengths.astype(str).astype(float).tolist(),
        "source": [sources[source] for source in links.sources.tolist()],
    }
    if links.language:
        columns["language"] = [links.language] * len(links)
    write_rows(path, [list(columns), *zip(*columns.values(), strict=True)])
