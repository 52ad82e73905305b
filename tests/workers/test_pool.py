import os
import shutil
import socket
import subprocess
import sys
from itertools import count, islice

import psutil
import pytest

from synograph.core.errors import InputError, NotFoundError
from synograph.workers import cluster as cluster_module
from synograph.workers.pool import Workers
from synograph.workers.settings import WorkerSettings
from synograph.workers.tasks import WorkerError
from tests.workers import chores
from tests.workers.conftest import ROOT, joined, running_scheduler


def workers(answer=None, **settings):
    return Workers(WorkerSettings.read(**settings), answer=answer)


def test_results_questions_and_errors_come_back(where):
    def answer(question):
        if question < 0:
            raise NotFoundError("No such number.")
        return question + 1

    with workers(answer, **where) as pool:
        naps = [0.5, 0, 0.01, 0, 0]
        results = list(pool.map(chores.nap, naps))
        assert [seconds for seconds, _ in results] == naps
        assert os.getpid() not in {pid for _, pid in results}
        assert sorted(pool.map(chores.twice_the_answer, range(6), ordered=False)) == [
            *range(2, 14, 2)
        ]
        with pytest.raises(NotFoundError, match="No such number"):
            list(pool.map(chores.twice_the_answer, [-1]))
        with pytest.raises(InputError, match="Line 3"):
            list(pool.map(chores.refuse, ["Line 3 is bad."]))
        # Tasks are made only as they are needed.
        assert list(islice(pool.map(abs, count(-3)), 2)) == [3, 2]


def test_little_work_stays_in_this_process():
    with workers() as pool:
        assert list(pool.map(chores.nap, [0, 0], worth=3)) == [(0, os.getpid())] * 2
    with workers(workers=1) as pool:
        assert list(pool.map(chores.die, range(9), here=str)) == list("012345678")


def test_a_worker_that_is_killed_costs_only_time(where, tmp_path):
    paths = [tmp_path / name for name in "abcdef"]
    for path in {*paths} - {paths[2]}:
        path.touch()
    with workers(**where) as pool:
        assert list(pool.map(chores.die_once, paths)) == list("abcdef")


def test_a_task_that_kills_every_worker_is_given_up():
    with workers(workers=2) as pool, pytest.raises(WorkerError, match="memory"):
        list(pool.map(chores.die, [1, 2]))


def test_workers_end_with_a_command_that_is_killed(tmp_path):
    """Its script has no guard for `__main__`, and needs none."""
    (tmp_path / "script.py").write_text(
        "from tests.workers.test_pool import chores, workers\n"
        "for _, pid in workers(workers=2).map(chores.nap, [0, 600, 600]): print(pid, flush=True)"
    )
    command = [sys.executable, tmp_path / "script.py"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as script:
        worker = psutil.Process(int(script.stdout.readline()))
        script.kill()
        assert script.stdout.read() == b""  # ends once no process holds it open
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


def test_a_cluster_that_cannot_do_the_work_says_why(tmp_path, monkeypatch):
    def fails(address, cause):
        with workers(scheduler=address) as pool, pytest.raises(WorkerError, match=cause):
            list(pool.map(abs, [1]))

    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 2)
    monkeypatch.setattr(cluster_module, "FIRST_WORKER_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        fails(f"tcp://127.0.0.1:{unused.getsockname()[1]}", "No Dask scheduler answers")
    fails("nonsense://", "No Dask scheduler answers")

    code = shutil.copytree(ROOT / "synograph", tmp_path / "code" / "synograph")
    (code / "newer.py").write_text("VERSION = 2")
    (code / "workers" / "tasks.py").rename(tmp_path / "tasks.py")
    with running_scheduler(tmp_path) as (address, _):
        fails(address, "has no worker")
        with joined(address, folder=code.parent):
            fails(address, "cannot run Synograph")
            (tmp_path / "tasks.py").rename(code / "workers" / "tasks.py")
            fails(address, "Install the same")


def test_a_scheduler_that_stops_ends_the_work(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 2)
    with (
        running_scheduler(tmp_path) as (address, scheduler),
        joined(address),
        workers(scheduler=address) as pool,
    ):
        results = pool.map(chores.nap, [0, 600, 600, 600])
        next(results)
        scheduler.kill()
        with pytest.raises(WorkerError, match="is gone"):
            list(results)
