"""Decisions as JSON Lines: one to a line and in a fixed order, so that diffs and merges work."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, TextIO

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from synograph.core.errors import InputError
from synograph.core.facts import display_name
from synograph.core.files import read_text
from synograph.core.properties import expand_prefix
from synograph.decisions.decision import Decision, Term, oldest_first, timestamp
from synograph.decisions.kinds import KINDS
from synograph.similes.rejections import simile_word


class _Term(BaseModel, extra="forbid"):
    text: str = ""
    language: str = ""
    datatype: str = ""
    iri: str = ""


class _Line(BaseModel, extra="forbid"):
    property: str = ""
    kind: Literal[*KINDS]  # type: ignore[valid-type]
    values: list[_Term] = []
    text: str = ""
    simile: list[str] = []
    others: list[str] = []
    parts: list[str] = []
    author: str
    time: AwareDatetime = Field(ge=datetime(1970, 1, 1, tzinfo=UTC))


def write_decisions(decisions: Iterable[Decision], file: TextIO) -> None:
    for decision in sorted(decisions, key=lambda each: (each.property, oldest_first(each))):
        every = asdict(decision, dict_factory=_without_empty)
        fields = {name: every[name] for name in _Line.model_fields if name in every}
        file.write(json.dumps(fields, ensure_ascii=False) + "\n")


def holds_decisions(path: Path) -> bool:
    """Rather than a table. An export may be empty, or begin with the mark of a merge conflict."""
    if path.suffix.lower() in (".jsonl", ".json", ".ndjson"):
        return True
    try:
        return read_text(path).lstrip()[:1] in ("", "{", "<")
    except InputError:
        return False  # the table reader takes more kinds of file, and explains the rest


def read_decisions(path: Path) -> Iterator[Decision]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                yield _decision(_Line.model_validate_json(line))
        except ValidationError as error:
            first = error.errors()[0]
            place = "".join(f"{part}: " for part in first["loc"])
            raise InputError(f"{path}, line {number}: {place}{first['msg']}.") from None
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None


def _decision(line: _Line) -> Decision:
    terms = (
        Term(each.text or display_name(each.iri), each.language.lower(), each.datatype, each.iri)
        for each in line.values
    )
    return KINDS[line.kind](
        property=expand_prefix(line.property),
        values=tuple(terms),
        text=line.text.strip(),
        simile=tuple(map(simile_word, line.simile)),
        others=tuple(map(expand_prefix, line.others)),
        parts=tuple(map(str.strip, line.parts)),
        author=line.author,
        time=timestamp(line.time),
    )


def _without_empty(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in fields if value}
