"""This starts a second server, beside the shared one."""

from synograph import Progress, Synograph
from synograph.core.facts import RDFS_LABEL
from tests.conftest import connected
from tests.facts import contents, write_facts

AWKWARD = rf"""
_:a <urn:p> _:b .
<urn:s> <urn:p> "" .
<urn:s> <urn:p> " padded " .
<urn:s> <urn:p> "\"quoted\", with\r\nlines and a backslash\\" .
<urn:s> <urn:p> "\\\"\t\u0000;😀" .
<urn:s> <urn:p> "{"long " * 400_000}" .
<urn:s> <urn:p> "1937-0-0"^^<http://www.w3.org/2001/XMLSchema#date> .
<urn:s> <urn:p> <http://x.org/resource/AC/DC_%28band%29> .
<urn:s> <urn:p> <http://x.org/Q1> .
<urn:s> <urn:p> "http://x.org/Q1" .
<http://x.org/Q1> <{RDFS_LABEL}> "Rouge"@fr .
<http://x.org/Q1> <{RDFS_LABEL}> "Red"@en .
<http://x.org/Q1> <{RDFS_LABEL}> "Red"@en .
"""


class Stages(Progress):
    def __init__(self):
        self.titles = []

    def task(self, title, total=None):
        self.titles.append(title)
        return super().task(title, total)


def test_the_importer_gives_the_graph_that_bolt_does_and_only_a_new_store(
    synograph, server, tmp_path, monkeypatch
):
    dump = tmp_path / "a.nt"
    dump.write_text(AWKWARD, encoding="utf-8")
    poll, airports, runways = (tmp_path / f"{name}.csv" for name in ("poll", "airports", "runways"))
    poll.write_text("ride,when; why\n" + "".join(f"bus ,day {n}\n" for n in range(12)))
    airports.write_text("code,size\nAMS,large\nGRQ,small\n")
    runways.write_text("code,size,surface\nAMS,large,asphalt\n")
    files = dump, poll, airports, runways
    expected = synograph.load(*files, wide=True)
    monkeypatch.setattr("synograph.build.first_load.MIN_IMPORTED_FACTS", 0)
    stages = Stages()
    with Synograph(tmp_path / 'a, "b" [c]', progress=stages, heap="512MiB") as second:
        try:
            assert second.load(*files, wide=True) == expected
            assert second.db.status().uri != server.status.uri
            with connected(second) as imported:
                assert contents(imported) == contents(server)
            assert second.load(write_facts(tmp_path / "b.nt", colour={"Red": 2})).loaded == 2
            assert second.property("urn:p") == synograph.property("urn:p")
            assert stages.titles.count("Importing") == 1
        finally:
            second.db.stop()
