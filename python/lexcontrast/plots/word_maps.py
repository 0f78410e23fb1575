"""Words laid out in the plane by t-SNE, with antonyms joined by lines."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from lexcontrast.errors import InputError, warn
from lexcontrast.files import StrPath, check_writable
from lexcontrast.lexicon import Lexicon, as_lexicon
from lexcontrast.model import Model, as_model
from lexcontrast.plots.canvas import picture
from lexcontrast.plots.labels import Floats, label_points

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_WORDS = 200
_MIN_WORDS = 3
_MAX_LABEL_LENGTH = 30
_PANELS_IN_A_ROW = 3


def word_map(
    models: Mapping[str, object],
    words: Iterable[str],
    path: StrPath,
    *,
    pairs: Iterable[tuple[str, str]] = (),
    highlight: Iterable[str] = (),
    seed: int = 0,
) -> Figure:
    """Draw a panel for each model, given by title, and save them as PNG, SVG or PDF.

    `pairs` are joined by lines, and the words in `highlight` get a marker of their own.
    A word that a model lacks is left out of its panel, with a warning.
    """
    wanted, joined, marked = _checked(words), list(pairs), set(highlight)
    if not models:
        raise InputError("There is no model to draw. Give at least one.")
    loaded = {title: as_model(model) for title, model in models.items()}
    check_writable(path, [source for model in loaded.values() for source in model.inputs])
    # The labels take about the same share of a panel, however many and long they are.
    side = max(5.0, 0.3 * math.sqrt(sum(len(_label(word)) + 2 for word in wanted)))
    columns = min(len(models), _PANELS_IN_A_ROW)
    rows = math.ceil(len(models) / columns)
    with picture(path, side * columns, side * rows) as figure:
        panels = []
        for number, (title, model) in enumerate(loaded.items(), 1):
            places = _layout(title, model, wanted, seed)
            axes = figure.add_subplot(rows, columns, number, title=title, xticks=[], yticks=[])
            _draw(axes, places, joined, marked)
            panels.append((axes, places))
        # Labels are placed by their size in pixels, so the panels must stop moving first.
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        for axes, places in panels:
            axes.set_autoscale_on(False)
            label_points(axes, np.array([*places.values()]), [*map(_label, places)])
    return figure


def antonym_map(
    models: Mapping[str, object],
    words: Iterable[str],
    path: StrPath,
    *,
    lexicon: Lexicon | StrPath | None = None,
    seed: int = 0,
) -> Figure:
    """A `word_map` that joins the antonyms of `lexicon`, or the models' own, or else WordNet's."""
    wanted = _checked(words)
    loaded = {title: as_model(model) for title, model in models.items()}
    if lexicon is None:
        lexicons = [model.lexicon for model in loaded.values() if model.lexicon]
    else:
        lexicons = [as_lexicon(lexicon)]
    pairs = {
        pair: None
        for listing in lexicons or [Lexicon.wordnet()]
        for pair in combinations(wanted, 2)
        if listing.relation(*pair) == "antonym"
    }
    return word_map(loaded, wanted, path, pairs=pairs, seed=seed)


def _checked(words: Iterable[str]) -> list[str]:
    distinct = list(dict.fromkeys(words.split() if isinstance(words, str) else words))
    if not _MIN_WORDS <= len(distinct) <= MAX_WORDS:
        raise InputError(f"A map takes {_MIN_WORDS} to {MAX_WORDS} words, not {len(distinct):,}.")
    return distinct


def _label(word: str) -> str:
    return word if len(word) <= _MAX_LABEL_LENGTH else word[: _MAX_LABEL_LENGTH - 1] + "…"


def _layout(title: str, model: Model, words: Sequence[str], seed: int) -> dict[str, Floats]:
    from sklearn.manifold import TSNE

    rows = {word: row for word in words if (row := model.find(word)) is not None}
    missing = ", ".join(word for word in words if word not in rows)
    if len(rows) < _MIN_WORDS:
        raise InputError(
            f"{title} lacks {missing}. A map takes at least {_MIN_WORDS} of its words."
        )
    if missing:
        warn(f"{title} lacks these words, so they are not drawn: {missing}")
    tsne = TSNE(
        metric="cosine",
        method="exact",
        # The default perplexity, 30, needs more than 30 points.
        perplexity=min(30, max(1.5, len(rows) / 4)),
        # With few points the default rate overshoots and flings single words far out.
        learning_rate=max(1, len(rows) / 12),
        init="random",
        random_state=seed,
    )
    points = tsne.fit_transform(np.asarray(model.vectors[list(rows.values())], dtype=np.float64))
    return dict(zip(rows, points, strict=True))


def _draw(
    axes: Axes, places: dict[str, Floats], pairs: list[tuple[str, str]], marked: set[str]
) -> None:
    # Lines fade as they multiply, so that they do not bury the labels.
    opacity = np.interp(len(pairs), (10, 100), (1, 0.3))
    for pair in pairs:
        if all(word in places for word in pair):
            ends = np.array([places[word] for word in pair])
            axes.plot(*ends.T, color="#7f9db9", linewidth=0.9, alpha=opacity, zorder=1)
    for word, (x, y) in places.items():
        marker, colour = ("^", "#d55e00") if word in marked else ("o", "#0072b2")
        axes.plot(x, y, marker=marker, color=colour, markersize=5, zorder=3)
    axes.margins(0.14)
