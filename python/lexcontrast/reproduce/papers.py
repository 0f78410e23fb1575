"""The settings at which each paper is reproduced."""

from typing import Any

# The paper gives the first four. Its min_count, 50, was for 800M tokens.
MLCM_SETTINGS: dict[str, Any] = {
    "vector_size": 300,
    "window": 5,
    "negative": 10,
    "sample": 1e-3,
    "min_count": 10,
    "epochs": 3,
    "alpha": 0.025,
}

# The paper gives no settings but skip-gram. These are word2vec's own, at 200 dimensions.
COREF_SETTINGS: dict[str, Any] = {
    "vector_size": 200,
    "window": 5,
    "negative": 5,
    "sample": 1e-3,
    "min_count": 5,
    "epochs": 5,
    "alpha": 0.025,
}
