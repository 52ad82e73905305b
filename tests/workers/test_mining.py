import pytest

from synograph import Synograph
from synograph.build import schedule
from synograph.core.errors import ModelError
from synograph.workers.tasks import WorkerError
from tests.conftest import EXAMPLE
from tests.facts import contents, groups, write_facts


@pytest.fixture(autouse=True)
def a_task_for_each_property(monkeypatch):
    monkeypatch.setattr(schedule, "VALUES_PER_TASK", 1)


def test_workers_mine_what_one_process_does(synograph, server, where, tmp_path, monkeypatch):
    """The lexicon travels with the tasks. The low threshold needs Louvain."""
    lexicon = tmp_path / "synonyms.txt"
    lexicon.write_text("eagles, otters\n")
    synograph.build(EXAMPLE, fast=True, lexicons=[lexicon], threshold=0.05)
    assert any({"Eagles", "Otters"} <= group for group in groups(synograph, "mascot"))
    before = contents(server)

    monkeypatch.setattr(schedule, "mine_here", lambda *_: pytest.fail("No worker mined it."))
    with Synograph(server.store, **where) as spread:
        assert len(spread.build(again=True).mined) > 2
    assert contents(server) == before


def test_a_worker_without_the_model_says_so(synograph, server, cluster, tmp_path, monkeypatch):
    synograph.load(write_facts(tmp_path / "facts.nt", surface={"Grass": 20, "Sand": 9}))
    (tmp_path / "broken").mkdir()

    def build(encoder):
        with Synograph(server.store, scheduler=cluster, encoder=encoder) as spread:
            spread.build()

    with pytest.raises(ModelError, match=r"In the worker on .*broken"):
        build(str(tmp_path / "broken"))
    monkeypatch.chdir(tmp_path)  # where the workers are not
    with pytest.raises(WorkerError, match="lacks a model's folder"):
        build("broken")
