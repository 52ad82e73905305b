"""What a command writes: results on stdout or in a file, and progress on stderr."""

import dataclasses
import io
import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click
from rich.cells import cell_len
from xopen import xopen

from synograph.core.errors import InputError
from synograph.core.files import replacing
from synograph.core.progress import Advance, Progress

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress as Bars

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


SECONDS_BETWEEN_LINES = 10


def print_json(result: object) -> None:
    click.echo(json.dumps(result, default=dataclasses.asdict, ensure_ascii=False, indent=2))


def printable(text: str) -> str:
    """Show a value's control characters as escapes, so that it cannot drive the terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str | float]]) -> None:
    """One line a row and nothing cut, so that grep works on it. Numbers align to the right."""
    table = list(rows)
    lines = [list(header), *([_cell(value) for value in row] for row in table)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    is_text = [isinstance(value, str) for value in (table[0] if table else header)]
    for line in lines:
        cells = (
            cell + " " * (width - cell_len(cell)) if text else cell.rjust(width)
            for cell, width, text in zip(line, widths, is_text, strict=True)
        )
        click.echo("  ".join(cells).rstrip())


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return printable(value)
    return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"


@contextmanager
def open_output(path: Path | None, origin: Path | None = None) -> Iterator[TextIO]:
    """UTF-8 with line ends as written. A file is replaced only once the new one is complete."""
    if path is None:
        stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", newline="")
        try:
            yield stdout
        finally:
            stdout.detach()
        return
    is_stream = path.exists() and not path.is_file()  # a pipe or a device
    try:
        with (
            nullcontext(path) if is_stream else replacing(path, origin) as draft,
            xopen(draft, "wt", threads=0, encoding="utf-8", newline="") as file,
        ):
            yield file
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


class ConsoleProgress(Progress):
    """Imports rich only once there is something to say."""

    @cached_property
    def _console(self) -> "Console":
        from rich.console import Console

        return Console(stderr=True, markup=False, highlight=False, emoji=False)

    @cached_property
    def _bars(self) -> "Bars":
        from rich import progress as bars

        return bars.Progress(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.TaskProgressColumn(),
            bars.TimeElapsedColumn(),
            bars.TimeRemainingColumn(),
            console=self._console,
            transient=True,
            redirect_stdout=False,
        )

    def note(self, message: str) -> None:
        self._console.print(message, soft_wrap=True)

    @contextmanager
    def task(self, title: str, total: float | None = None) -> Iterator[Advance]:
        if not self._console.is_terminal:
            yield self._lines(title, total)
            return
        task = self._bars.add_task(title, total=total)
        self._bars.start()
        try:
            yield lambda amount: self._bars.advance(task, amount)
        finally:
            self._bars.remove_task(task)
            if not self._bars.tasks:
                self._bars.stop()

    def _lines(self, title: str, total: float | None) -> Advance:
        self.note(f"{title}...")
        done, last_line = 0.0, time.monotonic()

        def advance(amount: float) -> None:
            nonlocal done, last_line
            done += amount
            if time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
                last_line = time.monotonic()
                self.note(f"{title}: {done / total:.0%}" if total else f"{title}: {done:,.0f}")

        return advance
