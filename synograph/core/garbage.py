"""Python's collector of cycles, which is tuned for programs that make few objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_AT_ONCE = 100_000


@contextmanager
def fewer_collections() -> Iterator[None]:
    """For work that makes millions of small objects, of which the usual ones take a fifth."""
    before = gc.get_threshold()
    gc.set_threshold(OBJECTS_AT_ONCE)
    try:
        yield
    finally:
        if before[0] != OBJECTS_AT_ONCE:  # or another thread will set it back
            gc.set_threshold(*before)
