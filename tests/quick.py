"""`pytest -p tests.quick` runs the tests that need no Neo4j, no model and no other program.

No list names them: any other test is skipped at the moment that it reaches for one of those.
"""

import platform
import subprocess
import sys

import pytest

from synograph.graph.local.java import Java


class WithoutModels:
    @staticmethod
    def find_spec(name, *_):
        if name in ("torch", "transformers", "sentence_transformers", "spacy"):
            pytest.skip("needs a model", allow_module_level=True)


def pytest_configure():
    sys.meta_path.insert(0, WithoutModels)
    platform.platform()  # runs uname once, so that no test is skipped for a library that asks


@pytest.fixture(scope="session", autouse=True)
def without_programs():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Java, "__init__", lambda *_: pytest.skip("needs Neo4j"))
        patch.setattr(subprocess.Popen, "__init__", lambda *_, **__: pytest.skip("runs a program"))
        yield


def pytest_collection_modifyitems(config, items):
    """Those that take the shared server are known beforehand."""
    config.hook.pytest_deselected(items=[item for item in items if "server" in item.fixturenames])
    items[:] = [item for item in items if "server" not in item.fixturenames]
