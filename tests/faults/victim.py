"""The command line, which sends SIGKILL to itself or to its server at an exact point.

python -m tests.faults.victim command|server|nobody POINT TIMES ARGUMENT...

A point is the name of a query, which has then run in a transaction that is still open, or the
first word of a task, which has then begun.
"""

import itertools
import sys
import threading
import time

import psutil

from synograph import Synograph
from synograph.build import build, first_load
from synograph.cli.main import main
from synograph.cli.output import ConsoleProgress
from synograph.graph import facts
from synograph.graph.database import Transaction
from synograph.graph.local.java import wait_for_end

ADMIN_TOOL = "admin"  # a further point: the importer has begun to write


def kill(target):
    process = psutil.Process(None if target == "command" else Synograph().db.status().pid)
    process.kill()
    wait_for_end(process)


def call_after(owner, method, listener):
    original = getattr(owner, method)

    def calling(self, name, /, *arguments, **keywords):
        result = original(self, name, *arguments, **keywords)
        listener(name.split()[0])
        return result

    setattr(owner, method, calling)


def watch_importer(listener):
    written = Synograph()._workspace.settings.store / "neo4j" / "staging" / "data" / "databases"
    while not written.exists():
        time.sleep(0.01)
    listener(ADMIN_TOOL)


if __name__ == "__main__":
    target, point, times, *arguments = sys.argv[1:]
    passes = itertools.count(1)

    def reach(name):
        if name == point and next(passes) == int(times) and target != "nobody":
            kill(target)

    # A small graph goes the ways of a large one: the importer, and many transactions a stage.
    first_load.MIN_IMPORTED_FACTS, facts.BATCH_ROWS, build.VALUES_AT_ONCE = 0, 10, 1
    call_after(Transaction, "run", reach)
    call_after(ConsoleProgress, "task", reach)
    if point == ADMIN_TOOL:
        threading.Thread(target=watch_importer, args=[reach], daemon=True).start()
    main(arguments)
