import gzip
from zipfile import ZipFile

import pytest

from benchmarks.mining.digests import digest
from benchmarks.mining.gold import read_gold
from benchmarks.mining.rebuild import PUBLIC, Rebuilder

SURVEY = (
    b'\xef\xbb\xbfid,Pet,Note,Note\r\n,Response,,\r\n1,Cat ,x,"a, b"\r\n2,Cat,,"two\r\nlines"\r\n'
    b"3,Cat,,Z\xfcrich\r\n4, ,,\r\n5,Dog\r\n"
)
ENTITIES = (
    "Category_Set,Category_Occurrences,Total_Examples,Entity_Number\nYear,9,12,1\nyr,3,12,1\n"
)


def table(*lines):
    return "".join("\t".join(map(str, line)) + "\n" for line in lines)


@pytest.fixture
def rebuilt(tmp_path):
    """Rebuilds with the given labels, each a property and a value."""
    files, public = tmp_path / "us/data/c0", tmp_path / "public"
    files.mkdir(parents=True)
    public.mkdir()
    (files / "a survey.csv").write_bytes(SURVEY)
    (files / "sex.tsv").write_text(table(("sex", "reps"), ("", 70), ("m", 5), ("male", 20)))
    with ZipFile(files / "all.zip", "w") as archive:
        for name in ("d/2 7 pay unit.csv", "d/2 8 other.csv", "__MACOSX/d/._2 7 pay unit.csv"):
            archive.writestr(name, ENTITIES)
    paths = {"s": "a survey.csv", "c": "sex.tsv", "tidy": "all.zip", "tidy_duplicates": "all.zip"}
    sources = [(source, "us/data", "c0", path) for source, path in paths.items()]
    columns = [("s/pet", "s", "Pet", "", 1), ("s/note", "s", "Note", "", 1)]
    columns += [("c/sex", "c", "sex", "reps", 0)]
    tidy = [("set8/other", "tidy"), ("set7/pay unit", "tidy_duplicates")]
    (public / "sources.tsv").write_text(table(("source", "repository", "commit", "path"), *sources))
    (public / "columns.tsv").write_text(
        table(("property", "source", "header", "counts", "skip"), *columns)
    )
    (public / "tidy.tsv").write_text(table(("column", "source"), *tidy))

    def rebuild(*labels):
        lines = [(name, digest(text), 1, "g1", "g2") for name, text in labels]
        (public / "labels.tsv").write_text(
            table(("property", "value", "count", "group_a", "group_b"), *lines)
        )
        rebuilder = Rebuilder(str(tmp_path), public)
        rebuilder.write(tmp_path / "out")
        return rebuilder.left_out

    return rebuild


def body(path):
    return gzip.decompress(path.read_bytes()).decode().partition("\n")[2]


def test_values_come_back_as_written_with_their_counts_and_labels(rebuilt, tmp_path):
    assert rebuilt(("s/pet", "Cat "), ("s/note", "Z\ufffdrich"), ("c/sex", "m")) == 0
    out = tmp_path / "out"
    assert body(out / "columns/values.tsv.gz") == table(
        *[("s/pet", "Cat", 2), ("s/pet", "Cat ", 1), ("s/pet", "Dog", 1)],
        *[("s/note", "a, b", 1), ("s/note", "Z\ufffdrich", 1)],
        *[("c/sex", "male", 20), ("c/sex", "m", 5)],
    )
    assert read_gold(out / "columns/labels.tsv")["c/sex"] == [("m", 5, ("g1", "g2"))]
    assert body(out / "tidy/values.tsv.gz") == "set8/other\tYear\t9\nset8/other\tyr\t3\n"
    assert body(out / "tidy/duplicates.tsv.gz").endswith("set7/pay unit\tyr\t3\te1\te1\n")


def test_a_missing_file_and_a_column_of_other_values_are_left_out(rebuilt, tmp_path, capsys):
    (tmp_path / "us/data/c0/sex.tsv").unlink()
    assert rebuilt(("s/pet", "Cat"), ("s/note", "x"), ("c/sex", "m")) == 2
    assert list(read_gold(tmp_path / "out/columns/labels.tsv")) == ["s/pet"]
    assert "Left out s/note: Only 0 of 1 labelled values found." in capsys.readouterr().err


def test_every_column_of_the_manifest_has_labels_and_a_source():
    labelled = read_gold(PUBLIC / "labels.tsv")
    sources, columns = (
        [line.split("\t") for line in (PUBLIC / name).read_text("utf-8").splitlines()[1:]]
        for name in ("sources.tsv", "columns.tsv")
    )
    assert {name for name, *_ in columns} <= labelled.keys()
    assert {source for _, source, *_ in columns} <= {source for source, *_ in sources}
