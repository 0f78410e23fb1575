"""Pretrained models, by Hugging Face name or from a folder, through sentence-transformers.

Each runs on a GPU if the library finds one. Code that comes with a model is never run.
"""

import os
from typing import Any

from lexcontrast.errors import InputError, needs_extra


def load_encoder(name_or_folder: str | os.PathLike[str]) -> Any:
    """A `SentenceTransformer`, which gives a vector for a text."""
    with needs_extra("models"):
        from sentence_transformers import SentenceTransformer
    return _load(SentenceTransformer, name_or_folder)


def load_cross_encoder(name_or_folder: str | os.PathLike[str]) -> Any:
    """A `CrossEncoder`, which gives scores for a pair of texts."""
    with needs_extra("models"):
        from sentence_transformers import CrossEncoder
    return _load(CrossEncoder, name_or_folder)


def has_fast_bfloat16(model: Any) -> bool:
    """Whether the model's device has bfloat16 products. Emulated, they are slower than float32."""
    import torch

    if model.device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return model.device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def _load(model_class: Any, name_or_folder: str | os.PathLike[str]) -> Any:
    name = os.fspath(name_or_folder)
    try:
        return model_class(name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"Cannot load the model {name!r}. Give a name on Hugging Face, or the folder of a "
            f"saved model. ({cause})"
        ) from error
