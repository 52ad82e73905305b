"""What becomes of each value of the properties that have categories."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from synograph.advice.ask import AdviceReport
from synograph.advice.categories import ask_for_categories
from synograph.core.facts import Fact
from synograph.core.properties import Property
from synograph.core.synsets import Synset
from synograph.decisions.storage import binding
from synograph.normalize.categories.fit import Fit, Fitting
from synograph.normalize.replacements import PLACEHOLDER, Found, Outcome, reads_as_iri
from synograph.workspace import Workspace

MISFIT = Outcome((), "no category", 0.0)


class Column(NamedTuple):
    property: Property
    categories: Sequence[str]
    synsets: Sequence[Synset]
    values: Counter[Fact]
    matches: Mapping[Fact, Found]


def categorise(
    workspace: Workspace, columns: Sequence[Column], min_confidence: float, parts: bool
) -> tuple[dict[Fact, Outcome], AdviceReport | None]:
    """An IRI, a typed literal and a synset of placeholders get no outcome here."""
    miner = workspace.miner()
    pieces = [_pieces(column, parts) for column in columns]
    with workspace.progress.task("Fitting the categories"):
        fittings = [
            Fitting(miner, each.property, each.categories, each.synsets, _texts(each, own))
            for each, own in zip(columns, pieces, strict=True)
        ]
    advice, report = ask_for_categories(workspace, [each.misfits() for each in fittings])
    outcomes = {}
    for column, own, fitting, advised in zip(columns, pieces, fittings, advice, strict=True):
        leader = column.synsets[0].property.iri if column.synsets else column.property.iri
        fitting.take_advice(advised, binding(workspace.database(), [leader])[leader])
        for value, texts in own.items():
            fits = [fit for text in texts if (fit := fitting.fits.get(text))]
            if len(fits) == len(texts):
                outcomes[value] = _outcome(fits, min_confidence)
            elif not fitting.placeholders.issuperset(texts):
                outcomes[value] = MISFIT
            elif value not in column.matches:
                outcomes[value] = Outcome((value.lexical,), PLACEHOLDER, 1.0)
    return outcomes, report


Pieces = dict[Fact, dict[str, Synset | None]]  # a value's own text, or those of its parts


def _pieces(column: Column, parts: bool) -> Pieces:
    by_id = {synset.id: synset for synset in column.synsets}
    pieces: Pieces = {}
    for value in column.values:
        if value.datatype or reads_as_iri(value):
            continue
        found, text = column.matches.get(value), value.lexical.strip()
        if found and parts and found.synset.parts and text not in column.categories:
            pieces[value] = {by_id[id].label: by_id[id] for id in found.synset.parts}
        else:
            pieces[value] = {text: by_id.get(found.synset.id) if found else None}
    return pieces


def _texts(column: Column, pieces: Pieces) -> dict[str, tuple[int, Synset | None]]:
    texts: dict[str, tuple[int, Synset | None]] = {}
    for value, own in pieces.items():
        for text, synset in own.items():
            texts[text] = texts.get(text, (0, None))[0] + column.values[value], synset
    return texts


def _outcome(fits: Sequence[Fit], min_confidence: float) -> Outcome:
    categories = tuple(dict.fromkeys(fit.category for fit in fits))
    confidence = round(min(fit.confidence for fit in fits), 3)
    reason = "parts" if fits[1:] else fits[0].reason
    return Outcome(categories, reason, confidence) if confidence >= min_confidence else MISFIT
