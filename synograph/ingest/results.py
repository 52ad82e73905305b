"""What every reader yields: facts, and the lines that give none."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple, Self

from more_itertools import constrained_batches

from synograph.core.errors import InputError
from synograph.core.facts import MAX_NAME_BYTES, Fact
from synograph.core.files import private
from synograph.ingest.blocks import MAX_LINE, TOO_LONG

SHOWN_CHARACTERS = 1000


class Reject(NamedTuple):
    line: int | None  # unknown for a statement of a document
    reason: str
    text: str

    def __str__(self) -> str:
        place = f"line {self.line}" if self.line else repr(self.text[:80])
        return f"{place}: {self.reason}"


class RejectsFile(ExitStack):
    """A table that comes into being with its first row."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self._writer: Any = None

    def add(self, source: str, reject: Reject) -> None:
        try:
            if not self._writer:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                file = self.enter_context(
                    open(  # noqa: SIM115 (it is closed with this stack)
                        self.path,
                        "w",
                        encoding="utf-8",
                        errors="backslashreplace",
                        newline="",
                        opener=private,
                    )
                )
                self._writer = csv.writer(file, "excel-tab")
                self._writer.writerow(("source", *Reject._fields))
            self._writer.writerow(
                (source, reject.line, reject.reason, reject.text[:SHOWN_CHARACTERS])
            )
        except OSError as error:
            raise InputError(
                f"Cannot write rejects to {self.path}: {error.strerror}. Use --rejects FILE."
            ) from None


Parsed = tuple[Fact, int | None] | Reject  # a fact comes with its line

# No character takes more than four bytes, so most facts need no closer look.
SURELY_SHORT = MAX_NAME_BYTES // 4
BATCH_FACTS = 10_000


class Shape(NamedTuple):
    """How a file holds its facts. The default is that of RDF."""

    is_table: bool = False
    is_wide: bool = False  # each row is an entity, and each of the `columns` a property
    columns: tuple[str, ...] = ()
    is_partial: bool = False  # the user has chosen them
    id_column: str = ""  # without one, each subject is the position of its row
    id_header: str = ""  # as the file has it, perhaps empty
    graph: str = ""  # the id of the Neo4j database that it is

    @property
    def has_unnamed_rows(self) -> bool:
        return self.is_wide and not self.id_column


class ParseResult(NamedTuple):
    facts: Sequence[Fact]
    lines: Sequence[int | None]  # of the facts
    rejects: Sequence[Reject]
    passed_over: int = 0  # statements that were not parsed, since no filter would keep them
    shape: Shape = Shape()

    @classmethod
    def of(cls, parsed: Iterable[Parsed]) -> Self:
        facts, lines, rejects = [], [], []
        for each in parsed:
            if isinstance(each, Reject):
                rejects.append(each)
            else:
                facts.append(each[0])
                lines.append(each[1])
        return cls(facts, lines, rejects)

    def storable(self) -> Self:
        """With a reject in place of each fact that the store could not hold."""
        if all(len(fact[0]) + len(fact[1]) + len(fact[2]) < SURELY_SHORT for fact in self.facts):
            return self
        checked = self.of(map(_check, self.facts, self.lines))
        rejects = sorted([*self.rejects, *checked.rejects], key=lambda reject: reject.line or 0)
        return checked._replace(rejects=rejects, passed_over=self.passed_over, shape=self.shape)


def in_batches(parsed: Iterable[Parsed]) -> Iterator[ParseResult]:
    def size(each: Parsed) -> int:
        return len(each.text if isinstance(each, Reject) else each[0].lexical)

    batches = constrained_batches(parsed, MAX_LINE, BATCH_FACTS, size, strict=False)
    return map(ParseResult.of, batches)


def _check(fact: Fact, line: int | None) -> Parsed:
    names = (fact.subject, fact.property, fact.lexical if fact.is_iri else "")
    if any(len(name.encode()) > MAX_NAME_BYTES for name in names):
        reason = f"An IRI or name is longer than {MAX_NAME_BYTES:,} bytes"
    elif len(fact.lexical) > MAX_LINE:
        reason = f"The value is {TOO_LONG}"
    else:
        return fact, line
    return Reject(line, reason, " ".join(fact[:3]))
