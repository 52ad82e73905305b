"""Natural language inference with a cross-encoder."""

import json
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from synograph.core.errors import ModelError
from synograph.core.progress import SILENT, Progress
from synograph.models.batches import in_batches
from synograph.models.load import NO_KERNELS, load_model
from synograph.models.output_cache import OutputCache, Outputs

if TYPE_CHECKING:
    from sentence_transformers import CrossEncoder

BATCH_SIZE = 16  # a property has few pairs, so larger batches are padded more


class EntailmentModel:
    """Neither torch nor the model is loaded until a pair is missing from the cache."""

    def __init__(self, name: str, cache: Path, progress: Progress = SILENT) -> None:
        self._name = name
        self._progress = progress
        self._cache = OutputCache(cache, name)

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> Outputs:
        """For each of one or more pairs, the probability that its first text entails its second."""
        return self._cache.rows([json.dumps(pair) for pair in pairs], self._predict)[:, 0]

    def _predict(self, encoded: list[str]) -> Outputs:
        names = getattr(self._model.config, "id2label", {})
        labels = [label.lower() for _, label in sorted(names.items())]
        if "entailment" not in labels:
            raise ModelError(f"{self._name} is no entailment model: its labels are {labels}.")
        pairs: list[tuple[str, str]] = [tuple(json.loads(each)) for each in encoded]
        predict = partial(self._model.predict, apply_softmax=True, show_progress_bar=False)
        tokens = self._model.tokenizer(pairs, truncation=True)["input_ids"]
        rows = np.array(in_batches(pairs, tokens, BATCH_SIZE, predict), np.float32)
        return rows[:, [labels.index("entailment")]]

    @cached_property
    def _model(self) -> "CrossEncoder":
        return load_model(self._name, _load, self._progress)[1]


def _load(name: str, **source: Any) -> tuple[Any, "CrossEncoder"]:
    from sentence_transformers import CrossEncoder

    model: CrossEncoder = CrossEncoder(name, model_kwargs=dict(NO_KERNELS), **source)
    return model.tokenizer, model
