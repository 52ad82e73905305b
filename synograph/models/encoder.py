"""Sentence embeddings."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from synograph.core.progress import SILENT, Progress
from synograph.models.batches import in_batches
from synograph.models.load import NO_KERNELS, device_named, load_model
from synograph.models.output_cache import OutputCache, Outputs

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

BATCH_SIZE = 32
MAX_TOKENS = 48


class SentenceEncoder:
    """Neither torch nor the model is loaded until a text is missing from the cache."""

    def __init__(
        self, name: str, cache: Path, progress: Progress = SILENT, device: str | None = None
    ) -> None:
        self._name, self._device = name, device
        self._progress = progress
        self._cache = OutputCache(cache, name)

    def __call__(self, texts: Sequence[str]) -> Outputs:
        """One row of unit length for each of one or more texts."""
        return self._cache.rows(texts, self._encode)

    def _encode(self, texts: list[str]) -> Outputs:
        encode = partial(self._model.encode, normalize_embeddings=True, show_progress_bar=False)
        tokens = self._model.tokenizer(texts, truncation=True)["input_ids"]
        return np.array(in_batches(texts, tokens, BATCH_SIZE, encode), np.float32)

    @cached_property
    def _model(self) -> "SentenceTransformer":
        load = partial(_load, device=str(device_named(self._device)))
        return load_model(self._name, load, self._progress)[1]


def _load(name: str, **source: Any) -> tuple[Any, "SentenceTransformer"]:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name, model_kwargs=dict(NO_KERNELS), **source)
    model.max_seq_length = MAX_TOKENS
    return model.tokenizer, model
