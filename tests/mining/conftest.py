from functools import partial

import pytest

from synograph.core.progress import SILENT
from synograph.mining.options import BuildOptions
from synograph.workspace import Workspace
from tests.mining.mined import AnalysedTexts, MinedTexts


@pytest.fixture(scope="session")
def analyse(tmp_path_factory):
    """The rewrites, vetoes and scores, which need no database."""
    workspace = Workspace({"store": tmp_path_factory.mktemp("never made")}, SILENT)
    miner = workspace.miner(BuildOptions(fast=True))
    return partial(AnalysedTexts, miner)


@pytest.fixture(scope="session")
def workspace(server):
    workspace = Workspace({"store": server.store}, SILENT)
    yield workspace
    workspace.close()


@pytest.fixture(scope="session")
def mine(workspace):
    return partial(MinedTexts, workspace)
