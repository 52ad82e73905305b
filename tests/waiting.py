import time


def wait_until(condition, seconds=120):
    """The limit only keeps a broken test from hanging: no result depends on it."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.05)
