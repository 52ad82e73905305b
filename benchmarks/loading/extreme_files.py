"""Measure the time and memory that files of an extreme shape take, each in a process of its own.

python -m benchmarks.loading.extreme_files
"""

import multiprocessing
import resource
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from openpyxl import Workbook, load_workbook

from tests.ingest.reading import line, read
from tests.normalize.rewriting import rewrite

FAR_CELL = Path("tests/normalize/damaged/farcell.xlsx")


def clean(path: Path) -> None:
    rewrite(path.name, path.read_bytes(), {"old": "new"}, wide=True)


def clean_beside(path: Path) -> None:
    names = {fact.property for fact in read(path, wide=True).facts}
    rewrite(path.name, path.read_bytes(), {}, names, wide=True)


def load_and_save(path: Path) -> None:
    load_workbook(path).save(path.with_stem("saved"))


def measured(work: Callable[[Path], object], path: Path) -> str:
    start = time.process_time()
    work(path)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    return f"{time.process_time() - start:.1f} s of CPU, {megabytes:,.0f} MB"


def with_long_line(path: Path, good: str) -> Path:
    with path.open("w") as file:
        file.writelines([good, *["x" * 10**6] * 1000, "\n", good])
    return path


def large_workbook(path: Path) -> Path:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.append(["id", "kind", "count", "grade", "share"])
    for n in range(100_000):
        sheet.append([f"r{n}", "other" if n % 3 else "old", n, "abcd"[n % 4], n / 7])
    workbook.save(path)
    return path


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large = large_workbook(folder / "large.xlsx")
        cases = {
            "Read a table with a line of 1 GB": (read, with_long_line(folder / "a.csv", "a,p,b\n")),
            "Read N-Triples with such a line": (read, with_long_line(folder / "a.nt", line("b"))),
            "Add a column to 60 rows, with an empty cell at Z1048576": (clean_beside, FAR_CELL),
            "Clean a workbook of 500,000 cells": (clean, large),
            "Baseline: load and save it with openpyxl": (load_and_save, large),
        }
        for title, case in cases.items():
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                print(f"{title}: {process.submit(measured, *case).result()}")


if __name__ == "__main__":
    main()
