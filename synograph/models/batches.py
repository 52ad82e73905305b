"""Run a model over many inputs with little padding."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from more_itertools import chunked
from numpy.typing import ArrayLike

from synograph.models.output_cache import Outputs

Input = TypeVar("Input", str, tuple[str, str])


def in_batches(
    inputs: Sequence[Input], tokenizer: Any, size: int, run: Callable[[list[Input]], ArrayLike]
) -> Outputs:
    """A row for each input, in their order. Inputs with about as many tokens share a batch.

    sentence-transformers sorts by characters, which pads codes and names by half again.
    """
    tokens = tokenizer(list(inputs), truncation=True)["input_ids"]
    order = np.argsort(list(map(len, tokens)), kind="stable")
    rows = [run([inputs[index] for index in batch]) for batch in chunked(order, size)]
    return np.concatenate(rows, dtype=np.float32)[np.argsort(order)]
