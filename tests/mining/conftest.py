from functools import partial

import pytest

from benchmarks.mining.fit import local_miner
from synograph.core.progress import SILENT
from synograph.workspace import Workspace
from tests.mining.mined import AnalysedTexts, MinedTexts


@pytest.fixture(scope="session")
def analyse():
    """The rewrites, vetoes and scores, which need no database."""
    return partial(AnalysedTexts, local_miner(fast=True))


@pytest.fixture(scope="session")
def workspace(server):
    workspace = Workspace({"store": server.store}, SILENT)
    yield workspace
    workspace.close()


@pytest.fixture(scope="session")
def mine(workspace):
    return partial(MinedTexts, workspace)
