"""`pytest -p tests.quick` runs the tests that need no Neo4j, no model and no other program.

No list names them: any other test is skipped at the moment that it reaches for one of those.
"""

import platform
import sys
import threading

import pytest

from synograph.graph.local.java import Java

MODEL_LIBRARIES = ("torch", "transformers", "sentence_transformers", "spacy")


def skip(reason):
    # Any other thread would die of it, and leave its test waiting.
    if threading.current_thread() is threading.main_thread():
        pytest.skip(reason, allow_module_level=True)


def watch(event, arguments):
    if event == "import" and arguments[0].partition(".")[0] in MODEL_LIBRARIES:
        skip("needs a model")
    elif event == "subprocess.Popen":
        skip("runs another program")


def pytest_configure():
    platform.platform()  # runs uname once, so that no test is skipped for a library that asks
    sys.addaudithook(watch)
    Java.__init__ = lambda *_: pytest.skip("needs Neo4j")  # before it downloads the jars


def pytest_collection_modifyitems(config, items):
    """Those that take the shared server are known beforehand."""
    config.hook.pytest_deselected(items=[item for item in items if "server" in item.fixturenames])
    items[:] = [item for item in items if "server" not in item.fixturenames]
