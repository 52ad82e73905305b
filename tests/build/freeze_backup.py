"""Write the frozen backup of the present format, until a release has that format.

python -m tests.build.freeze_backup STORE

STORE is a new folder, or a store whose contents may be lost.
"""

import gzip
import sys
import tempfile
from pathlib import Path

from synograph import Synograph
from synograph.graph.store_node import FORMAT
from tests.conftest import connected
from tests.facts import write_facts

FILES = {
    "courts.csv": "surface,lit\nGrass,yes\nGrass ,no\nLawn,no\nClay,yes\nGrass/Clay,yes\n",
    "airports.csv": "code,size\nAMS,large\nGRQ,small\n",
    "runways.csv": "code,size\nAMS,large\n",
    "synonyms.txt": "lawn, sward => grass\n",
}


def fill(graph, folder):
    """Something of each kind that this format was the first to store."""
    for name, text in FILES.items():
        (folder / name).write_text(text)
    graph.load(write_facts(folder / "colours.nt", colour={"Red": 2, "red": 1}))
    lexicons = [folder / "synonyms.txt"]
    graph.build(
        *sorted(folder.glob("*.csv")), wide=True, lexicons=lexicons, all_properties=True, fast=True
    )
    graph.curation.signed("curator").label("Clay", "Red clay", "surface")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Synograph(sys.argv[1], encoder="google/bert_uncased_L-2_H-128_A-2") as graph,
    ):
        graph.db.start()
        with connected(graph) as server:
            server.empty()
        fill(graph, Path(folder))
        graph.db.backup(Path(folder, "backup"))
        text = (
            gzip.decompress(Path(folder, "backup").read_bytes()).decode().replace(folder, "/data")
        )
        Path(__file__).with_name(f"backup-format-{FORMAT}.jsonl").write_text(text, encoding="utf-8")
