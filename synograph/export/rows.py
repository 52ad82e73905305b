"""Synsets as rows: verbatim as TSV, as CSV that is safe in a spreadsheet, or as JSON Lines."""

import csv
import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TextIO

from synograph.core.spreadsheets import write_for_spreadsheet
from synograph.core.synsets import Synset, Value

HEADER = "property value synset label count language confidence text generated placeholder".split()

# JSON allows these unescaped, but some readers end a line at them.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def write_tsv(synsets: Iterable[Synset], file: TextIO) -> None:
    csv.writer(file, dialect="excel-tab").writerows(_rows(synsets))


def write_csv(synsets: Iterable[Synset], file: TextIO) -> None:
    """The label comes twice, so that an import can tell which ones were edited."""
    rows, label = _rows(synsets), HEADER.index("label")
    header = (*next(rows), "exported_label")
    write_for_spreadsheet(chain([header], ((*row, row[label]) for row in rows)), file)


def _rows(synsets: Iterable[Synset]) -> Iterator[tuple[object, ...]]:
    """`value` is the literal or the IRI as it was loaded; `text` differs from it for an IRI."""
    yield tuple(HEADER)
    for synset in synsets:
        id, label, confidence = synset.id, synset.label, synset.confidence
        for iri, value, count, language, text in _terms(synset):
            flags = (str(flag).lower() for flag in (not count, synset.placeholder))
            yield iri, value, id, label, count, language, confidence, text, *flags


def _terms(synset: Synset) -> Iterator[tuple[str, str, int, str, str]]:
    for member in synset.members:
        for iri, count in _counts(synset, member).items():
            yield iri, member.iri or member.text, count, member.language, member.text
    for each in synset.expressions:
        yield synset.property.iri, each.text, 0, synset.language, each.text


def _counts(synset: Synset, member: Value) -> dict[str, int]:
    """By property: in a pool, each keeps its own facts."""
    shares = {share.property: share.count for share in member.shares}
    return dict(sorted(shares.items())) or {synset.property.iri: member.count}


def write_jsonl(synsets: Iterable[Synset], file: TextIO) -> None:
    for synset in synsets:
        file.write(json.dumps(_record(synset), ensure_ascii=False).translate(_LINE_ENDS) + "\n")


def _record(synset: Synset) -> dict[str, object]:
    return {
        "property": synset.property.iri,
        "label": synset.label,
        "id": synset.id,
        "language": synset.language or None,
        "confidence": synset.confidence,
        "placeholder": synset.placeholder,
        "count": synset.count,
        "parts": synset.parts,
        "broader": [kind.of for kind in synset.broader],
        "members": [
            {
                "text": member.text,
                "count": member.count,
                "language": member.language or None,
                "iri": member.iri or None,
                "datatype": member.datatype or None,
                "properties": _counts(synset, member),
            }
            for member in synset.members
        ],
        "expressions": [
            {"text": each.text, "score": each.score, "origin": each.origin}
            for each in synset.expressions
        ],
    }
