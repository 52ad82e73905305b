"""Rebuild DATA/columns and DATA/tidy from public tables and the labels in public/."""

import argparse
import csv
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import TypeVar
from zipfile import BadZipFile, ZipFile

from more_itertools import map_reduce
from xopen import xopen

from benchmarks.mining.digests import HEADER, digest
from benchmarks.mining.gold import Labelled, read_gold
from synograph.core.errors import InputError, SynographError
from synograph.core.progress import SILENT
from synograph.ingest.blocks import Block
from synograph.ingest.options import ReadOptions
from synograph.ingest.sources import SourceFile, gather
from synograph.ingest.tables.rows import Row
from synograph.ingest.tables.table import open_table

PUBLIC = Path(__file__).with_name("public")
GITHUB = "https://raw.githubusercontent.com"
MOST_VALUES = 3000  # of one column
LEAST_FOUND = 0.9  # with fewer of its labelled values, this is not the column that was labelled
SEPARATORS = {".csv": ",", ".tsv": "\t"}
TIDY_HEADERS = ("Category_Set", "Category_Occurrences", "Entity_Number")

Item = TypeVar("Item")
Record = dict[str, str]
Lines = list[tuple[object, ...]]


class Rebuilder:
    """`prefix` is an address or a folder, with each file at REPOSITORY/COMMIT/PATH."""

    def __init__(self, prefix: str, public: Path = PUBLIC) -> None:
        self._prefix = prefix.rstrip("/")
        self._public = public
        self._sources = {each["source"]: each for each in self._records("sources.tsv")}
        self.left_out = 0

    def write(self, data: Path) -> None:
        values, labels = self._columns()
        _write(data / "columns/values.tsv.gz", HEADER[:3], values)
        _write(data / "columns/labels.tsv", HEADER, labels)
        header = ("column", *HEADER[1:])
        clean = [line[:3] for line in self._tidy("tidy")]
        _write(data / "tidy/values.tsv.gz", header[:3], clean)
        _write(data / "tidy/duplicates.tsv.gz", header, self._tidy("tidy_duplicates"))

    def _columns(self) -> tuple[Lines, Lines]:
        gold = read_gold(self._public / "labels.tsv")
        values: Lines = []
        labels: Lines = []
        by_source = map_reduce(self._records("columns.tsv"), lambda column: column["source"])
        for source, columns in by_source.items():
            rows = self._read(source, _rows)
            for column in columns if rows else ():
                name = column["property"]
                try:
                    counts = _count(rows, column)
                    labelled = _match(name, counts, gold[name])
                except InputError as error:
                    self._leave_out(name, error)
                    continue
                kept = dict(counts.most_common(MOST_VALUES))
                kept |= {each.text: each.count for each in labelled}
                values += [(name, *each) for each in kept.items()]
                labels += [(name, text, count, *passes) for text, count, passes in labelled]
        return values, labels

    def _tidy(self, source: str) -> Lines:
        names = [each["column"] for each in self._records("tidy.tsv") if each["source"] == source]
        tables = dict(self._read(source, partial(_tidy_tables, names)))
        for name in names if tables else ():
            if name not in tables:
                self._leave_out(name, "The archive lacks it.")
        return [line for name in names for line in tables.get(name, ())]

    def _read(self, source: str, read: Callable[[SourceFile], Iterable[Item]]) -> list[Item]:
        """Nothing if the file cannot be fetched or read."""
        address = "{0}/{repository}/{commit}/{path}".format(self._prefix, **self._sources[source])
        with TemporaryDirectory() as scratch:
            files = gather([address], Path(scratch), SILENT)
            try:
                return [item for file in files for item in read(file)]
            except (SynographError, BadZipFile) as error:
                self._leave_out(source, error)
                return []

    def _records(self, name: str) -> list[Record]:
        with (self._public / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))

    def _leave_out(self, name: str, cause: object) -> None:
        self.left_out += 1
        print(f"Left out {name}: {cause}", file=sys.stderr)


def _rows(file: SourceFile) -> list[Row]:
    # The values were labelled with U+FFFD for each byte that is not UTF-8.
    text = "" if file.binary_format else file.path.read_bytes().decode("utf-8-sig", "replace")
    options = ReadOptions(separator=SEPARATORS.get(file.suffix))
    table = open_table(iter([Block(text, 1)]), file, options, SILENT)
    return [row for row in table.rows if isinstance(row, Row)]


def _cells(rows: Sequence[Row], header: str) -> list[str]:
    """With their spaces, from below the first row that has the header. If twice, the last."""
    for index, row in enumerate(rows):
        places = {cell.casefold(): at for at, cell in enumerate(row.cells)}
        if (at := places.get(header.casefold())) is not None:
            return [each.written[at] if each.cell(at) else "" for each in rows[index + 1 :]]
    raise InputError(f"The table has no column {header!r}.")


def _count(rows: Sequence[Row], column: Record) -> Counter[str]:
    texts = _cells(rows, column["header"])
    weights = _cells(rows, column["counts"]) if column["counts"] else ["1"] * len(texts)
    counts: Counter[str] = Counter()
    for text, weight in list(zip(texts, weights, strict=True))[int(column["skip"]) :]:
        if text and weight.isdigit() and not {"\t", "\n"} & set(text):
            counts[text] += int(weight)
    return counts


def _match(name: str, counts: Counter[str], gold: Sequence[Labelled]) -> list[Labelled]:
    """The labels, with the table's values and counts in place of the digests and theirs."""
    texts = {digest(text): text for text in counts}
    found = {texts[each.text]: each for each in gold if each.text in texts}
    summary = f"{len(found)} of {len(gold)} labelled values found"
    if len(found) < LEAST_FOUND * len(gold):
        raise InputError(f"Only {summary}.")
    recounted = sum(counts[text] != each.count for text, each in found.items())
    print(f"{name}: {summary}, {recounted} with another count")
    return [Labelled(text, counts[text], each.passes) for text, each in found.items()]


def _tidy_tables(names: Sequence[str], file: SourceFile) -> Iterator[tuple[str, Lines]]:
    """The archive has a table for each column, named "SIZE DATA_SET COLUMN.csv"."""
    with ZipFile(file.path) as archive, TemporaryDirectory() as folder:
        for member in archive.namelist():
            size, *rest = PurePosixPath(member).stem.split(" ", 2)
            if size.isdigit() and (name := "set" + "/".join(rest)) in names:
                table = SourceFile(member, Path(archive.extract(member, folder)), member)
                yield name, _tidy_lines(name, _rows(table))


def _tidy_lines(name: str, rows: Sequence[Row]) -> Lines:
    cells = zip(*(_cells(rows, header) for header in TIDY_HEADERS), strict=True)
    by_text = {text: (count, f"e{entity}") for text, count, entity in cells if text}
    return [(name, text, count, group, group) for text, (count, group) in by_text.items()]


def _write(path: Path, header: Iterable[str], lines: Lines) -> None:
    if lines:
        path.parent.mkdir(parents=True, exist_ok=True)
        with xopen(path, "wt", encoding="utf-8", newline="") as file:
            file.writelines("\t".join(map(str, line)) + "\n" for line in [header, *lines])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--prefix", default=GITHUB, help=Rebuilder.__doc__)
    given = parser.parse_args()
    for folder in (given.data / "columns", given.data / "tidy"):
        if folder.exists():
            parser.error(f"{folder} exists. Remove it, or name another folder.")
    rebuilder = Rebuilder(given.prefix)
    rebuilder.write(given.data)
    if rebuilder.left_out:
        sys.exit(f"Files or columns left out: {rebuilder.left_out}.")


if __name__ == "__main__":
    main()
