"""Asking an entailment model many short questions, fast."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from lexcontrast.errors import InputError
from lexcontrast.files import StrPath
from lexcontrast.norms import Floats
from lexcontrast.pretrained import has_fast_bfloat16, load_cross_encoder

# Two framed words take 11 to 15 tokens. A pair that needs more than this is not asked about.
_MOST_TOKENS = 64
# On a processor, the activations of one batch should stay in the cache.
_TOKENS_PER_BATCH, _TOKENS_PER_GPU_BATCH = 768, 32_768


class EntailmentModel:
    """A natural language inference model, by Hugging Face name or from a folder."""

    def __init__(self, name_or_folder: StrPath) -> None:
        encoder = load_cross_encoder(name_or_folder)
        self._tokenizer, self._network = encoder.tokenizer, encoder.model.eval()
        self._columns = _label_columns(self._network.config.id2label, name_or_folder)
        if has_fast_bfloat16(self._network):
            self._network.bfloat16()
        self._distances = None
        config = self._network.config
        if config.model_type == "deberta-v2" and config.relative_attention:
            self._distances = self._network.base_model.encoder.rel_embeddings.weight.data

    def ask(self, premises: Sequence[str], hypotheses: Sequence[str]) -> Floats:
        """The probability that each premise entails its hypothesis, and that it contradicts it."""
        import torch

        answers = np.zeros((len(premises), 2), np.float32)
        if not premises:
            return answers
        encoded = self._tokenizer(list(premises), list(hypotheses))
        # A batch of one length needs no padding.
        by_length = defaultdict(list)
        for place, ids in enumerate(encoded["input_ids"]):
            if len(ids) <= _MOST_TOKENS:
                by_length[len(ids)].append(place)
        device = self._network.device
        tokens = _TOKENS_PER_BATCH if device.type == "cpu" else _TOKENS_PER_GPU_BATCH
        for length, places in by_length.items():
            self._keep_distances_below(length)
            step = tokens // length
            for start in range(0, len(places), step):
                batch = places[start : start + step]
                inputs = {
                    name: torch.tensor([rows[place] for place in batch], device=device)
                    for name, rows in encoded.items()
                }
                with torch.inference_mode():
                    logits = self._network(**inputs).logits
                answers[batch] = logits.float().softmax(1)[:, self._columns].cpu().numpy()
        return answers

    def _keep_distances_below(self, length: int) -> None:
        """DeBERTa scores each token against 512 distances, and then keeps the few that occur.

        On a short input that is most of its work. Cutting its table changes no answer.
        """
        if self._distances is None:
            return
        encoder, middle = self._network.base_model.encoder, len(self._distances) // 2
        span = min(length, middle)
        encoder.rel_embeddings.weight.data = self._distances[middle - span : middle + span]
        for layer in encoder.layer:
            layer.attention.self.pos_ebd_size = span


def _label_columns(labels: dict[int, Any], name: StrPath) -> list[int]:
    """Where the model puts entailment and contradiction. Each model has an order of its own."""
    columns = {str(label).lower(): column for column, label in labels.items()}
    if not {"entailment", "contradiction"} <= columns.keys():
        raise InputError(
            f"{name} cannot be the judge: its labels are {', '.join(map(str, labels.values()))}. "
            "Give an entailment (NLI) model, whose config.json names 'entailment' and "
            "'contradiction' in id2label."
        )
    return [columns["entailment"], columns["contradiction"]]
