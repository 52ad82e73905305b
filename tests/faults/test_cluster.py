"""Workers in a network namespace of their own, from which Neo4j cannot be reached."""

import os
import subprocess
import threading

import pytest
from distributed import Client

from synograph import Progress, Synograph
from synograph.build import schedule
from synograph.core.settings import Settings
from tests.conftest import EXAMPLE
from tests.facts import contents
from tests.workers import chores
from tests.workers.conftest import joined, running_scheduler

pytestmark = pytest.mark.faults

NEAR, FAR = "198.18.77.1", "198.18.77.2"  # of the range that is kept for testing networks


@pytest.fixture
def namespace():
    name = f"syno{os.getpid()}"
    if os.geteuid():
        pytest.skip("only root can make a network namespace")
    subprocess.run(["ip", "netns", "add", name], check=True)
    try:
        for command in (
            f"link add {name} type veth peer name far netns {name}",
            f"address add {NEAR}/30 dev {name}",
            f"link set {name} up",
            f"-n {name} address add {FAR}/30 dev far",
            f"-n {name} link set far up",
            f"-n {name} link set lo up",
        ):
            subprocess.run(["ip", *command.split()], check=True)
        yield ["ip", "netns", "exec", name]
    finally:
        subprocess.run(["ip", "netns", "delete", name], check=True)


class KillingAWorker(Progress):
    """When one first says that it loads a model, which is in the middle of a task."""

    def __init__(self, address):
        self.address, self.killed = address, threading.Event()

    def note(self, message):
        if message.startswith("Loading") and not self.killed.is_set():
            self.killed.set()
            with Client(self.address, set_as_default=False) as client:
                busy = next(worker for worker, tasks in client.processing().items() if tasks)
                client.run(chores.die, None, workers=[busy], on_error="ignore")


def test_distant_workers_mine_the_same_though_one_is_killed(
    namespace, synograph, server, tmp_path, monkeypatch
):
    monkeypatch.setattr(schedule, "VALUES_PER_TASK", 1)
    synograph.build(EXAMPLE)
    before = contents(server)
    cache = tmp_path / "cache"  # with no outputs of the models, so that the workers run them
    cache.mkdir()
    for each in Settings.read().cache.iterdir():
        if each.name != "model-outputs":
            (cache / each.name).symlink_to(each)
    within = [*namespace, "env", f"SYNOGRAPH_CACHE={cache}"]
    with (
        running_scheduler(tmp_path, host=NEAR) as (address, _),
        joined(address, 2, host=FAR, within=within),
    ):
        progress = KillingAWorker(address)
        with Synograph(server.store, scheduler=address, progress=progress) as spread:
            assert spread.build(again=True).mined
    assert progress.killed.is_set()
    assert contents(server) == before
