"""What becomes of each value of the properties that have categories."""

from collections.abc import Callable, Mapping, Sequence

from synograph.advice.ask import AdviceReport
from synograph.advice.categories import Advised, Misfits
from synograph.core.facts import Fact
from synograph.core.progress import Progress
from synograph.core.synsets import Synset
from synograph.mining.miner import Miner
from synograph.normalize.categories.fit import Fit, Fitting
from synograph.normalize.columns import Column
from synograph.normalize.replacements import PLACEHOLDER, Found, Matches, Outcome, reads_as_iri

Ask = Callable[[Sequence[Misfits]], tuple[list[dict[str, Advised]], AdviceReport | None]]

MISFIT = Outcome((), "no category", 0.0)


def categorise(
    miner: Miner,
    ask: Ask,
    progress: Progress,
    listed: Sequence[tuple[Column, Matches]],
    min_confidence: float,
    parts: bool,
    roll_up: bool,
) -> tuple[dict[Fact, Outcome], AdviceReport | None]:
    """An IRI, a typed literal and a synset of placeholders get no outcome here."""
    columns = [column for column, _ in listed]
    matched = {value for _, matches in listed for value in matches.sure}
    pieces = [_pieces(column, matches.sure, parts) for column, matches in listed]
    with progress.task("Fitting the categories"):
        fittings = [
            Fitting(miner, each.property, each.categories, each.synsets, _texts(each, own))
            for each, own in zip(columns, pieces, strict=True)
        ]
    advice, report = ask([each.misfits() for each in fittings])
    outcomes = {}
    for column, own, fitting, advised in zip(columns, pieces, fittings, advice, strict=True):
        fitting.take_advice(advised, column.decisions)
        if roll_up:
            fitting.roll_up(column.synsets)
        for value, texts in own.items():
            fits = [fit for text in texts if (fit := fitting.fits.get(text))]
            if len(fits) == len(texts):
                outcomes[value] = _outcome(fits, min_confidence)
            elif not fitting.placeholders.issuperset(texts):
                outcomes[value] = MISFIT
            elif value not in matched:
                outcomes[value] = Outcome((value.lexical,), PLACEHOLDER, 1.0)
    return outcomes, report


Pieces = dict[Fact, dict[str, Synset | None]]  # a value's own text, or those of its parts


def _pieces(column: Column, matches: Mapping[Fact, Found], parts: bool) -> Pieces:
    by_id = {synset.id: synset for synset in column.synsets}
    pieces: Pieces = {}
    for value in column.values:
        if value.datatype or reads_as_iri(value):
            continue
        found, text = matches.get(value), value.lexical.strip()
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
