"""Run a model over many inputs with little padding."""

from collections.abc import Callable, Iterable, Sequence, Sized
from typing import TypeVar

from more_itertools import sliced

Input = TypeVar("Input")
Output = TypeVar("Output")


def in_batches(
    inputs: Sequence[Input],
    tokens: Sequence[Sized],
    size: int,
    run: Callable[[list[Input]], Iterable[Output]],
) -> list[Output]:
    """An output for each input, in their order. Inputs with about as many tokens share a batch.

    sentence-transformers sorts by characters, which pads codes and names by half again.
    """
    by_length = sorted(range(len(inputs)), key=lambda index: len(tokens[index]))
    outputs: dict[int, Output] = {}
    for batch in sliced(by_length, size):
        outputs.update(zip(batch, run([inputs[index] for index in batch]), strict=True))
    return [outputs[index] for index in range(len(inputs))]
