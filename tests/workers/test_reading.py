from synograph.ingest import blocks, rdf
from synograph.workers.pool import Workers
from synograph.workers.settings import WorkerSettings
from tests.ingest.reading import line, read


def test_workers_read_what_one_process_does(where, tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 200)
    monkeypatch.setattr(rdf, "BLOCK", 200)
    lines = [*map(line, range(60)), "_:b <urn:q> _:c .\n", "<urn:cut\n", *map(line, range(20))]
    turtle = ['@prefix u: <urn:> .\nu:s u:p "late" ;\n', ' u:q "x" ;\n' * 40, ' u:p "last" .\n']
    (tmp_path / "a.ttl").write_text("".join(lines + turtle))
    (tmp_path / "b.nt").write_text("".join(lines))
    files = tmp_path / "a.ttl", tmp_path / "b.nt"
    with Workers(WorkerSettings(**where)) as workers:
        for options in ({}, {"only": ["urn:p"]}):
            reading = read(*files, spread=workers.map, **options)
            assert reading == read(*files, **options)
            assert list(reading.rejects) == [62] and {"late", "last"} < set(reading.values)
