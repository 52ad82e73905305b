"""Reading a property graph, beside a bare streamed MATCH of the same nodes.

python -m benchmarks.loading.graph [--nodes N]
"""

import argparse
import os
import resource
import tempfile
from functools import partial
from pathlib import Path

from more_itertools import consume
from neo4j import Driver, GraphDatabase

from benchmarks.loading.runs import cost_of, new_store
from synograph import Synograph
from synograph.core.progress import SILENT
from synograph.core.settings import SourceSettings
from synograph.graph.stage import packed
from synograph.graph.user_graph import open_graph
from synograph.ingest.options import ReadOptions
from synograph.ingest.reader import FactReader
from synograph.ingest.results import RejectsFile
from synograph.store.scratch import scratch_stage

NODES = """
    UNWIND range(1, $nodes) AS n
    CALL (n) {
      CREATE (:Person {
        name: 'Person ' + n, city: 'City ' + n % 500, job: 'Job ' + n % 40, age: n % 90
      })
    } IN TRANSACTIONS OF 20000 ROWS
"""


def bare(driver: Driver) -> None:
    """`RETURN n` would be slower, since the driver then keeps every node."""
    with driver.session() as session:
        consume(session.run("MATCH (n) RETURN elementId(n), labels(n), properties(n)"))


def read(address: str, login: SourceSettings) -> None:
    """As a load does before it writes: to facts that are distinct, and on the stage."""
    with (
        tempfile.TemporaryDirectory() as folder,
        scratch_stage(Path(folder)) as stage,
        open_graph(address, login, SILENT) as graph,
    ):
        reader = FactReader(ReadOptions(), RejectsFile(Path(os.devnull)), SILENT, packed)
        stage.fill((1, batch) for _, batch in reader.batches([], [graph]))
        print(f"{reader.read:,} facts")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=1_000_000)
    nodes = parser.parse_args().nodes
    with new_store(started=True) as home:
        status = Synograph(home).db.status()
        login = SourceSettings.read(source_password=status.password)
        with GraphDatabase.driver(status.uri, auth=(status.username, status.password)) as driver:
            with driver.session() as session:
                session.run("MATCH (n) DELETE n").consume()  # it is to hold no store
                session.run(NODES, nodes=nodes).consume()
            baseline = cost_of(partial(bare, driver), home)
        ours = cost_of(partial(read, status.uri, login), home)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    for name, theirs, own in zip(baseline._fields, baseline, ours, strict=True):
        print(f"{name}: MATCH {theirs:.1f}, Synograph {own:.1f}, {own / theirs:.2f} times")
    print(f"{megabytes:,.0f} MB at the peak")


if __name__ == "__main__":
    main()
