import loky
import pytest

from benchmarks.mining.columns import WRITTEN, read_written
from benchmarks.mining.fit import local_miner
from synograph import Synograph, miner_config
from synograph.build import schedule
from synograph.core.errors import ModelError
from synograph.mining.options import MiningSettings
from synograph.models.encoder import SentenceEncoder
from synograph.workers import processes
from synograph.workers.tasks import WorkerError
from tests.conftest import EXAMPLE
from tests.facts import contents, groups, write_facts


@pytest.fixture(autouse=True)
def several_tasks_for_each_property(monkeypatch):
    monkeypatch.setattr(schedule, "VALUES_PER_SLICE", 10)
    monkeypatch.setattr(schedule, "VALUES_PER_TASK", 1)


def test_workers_mine_what_one_process_does(synograph, server, where, tmp_path, monkeypatch):
    """The lexicon travels with the tasks. The low threshold needs Louvain."""
    lexicon = tmp_path / "synonyms.txt"
    lexicon.write_text("eagles, otters\n")
    synograph.build(EXAMPLE, fast=True, lexicons=[lexicon], threshold=0.05)
    assert any({"Eagles", "Otters"} <= group for group in groups(synograph, "mascot"))
    before = contents(server)

    monkeypatch.setattr(schedule, "score", lambda *_: pytest.fail("No worker mined it."))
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
    monkeypatch.setattr(miner_config, "model_identity", lambda name: "another version")
    with pytest.raises(WorkerError, match="lacks a model's folder"):
        build(str(tmp_path / "broken"))


def test_the_scores_do_not_depend_on_the_slices():
    miner = local_miner(fast=True)
    for column in list(read_written(WRITTEN / "typed.txt"))[:8]:
        whole, sliced = (miner.analyse(column.property, column.values)[0] for _ in range(2))
        sliced.adopt([sliced.score_slice(number, 3) for number in (2, 0, 1)])
        assert sliced.scored == whole.scored
        assert miner.group(sliced).groups == miner.group(whole).groups


def test_a_containers_memory_bounds_the_workers(monkeypatch, tmp_path):
    monkeypatch.setattr(processes, "CGROUP", tmp_path)
    (tmp_path / "memory.stat").write_text("anon 600\nfile 300\n")
    (tmp_path / "memory.max").write_text("max\n")
    assert processes.affordable(300) == loky.cpu_count()
    (tmp_path / "memory.max").write_text("1000\n")
    assert processes.affordable(300) == 1


def test_a_device_that_is_not_there_is_named(tmp_path):
    with pytest.raises(ModelError, match="Cannot use the device cuda:99"):
        SentenceEncoder(MiningSettings().encoder, tmp_path, device="cuda:99")(["Grass"])
