"""Fit the scorer to a store: to its curators' decisions, or anew to a file of labelled values."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from synograph.core.errors import InputError
from synograph.core.files import replacing
from synograph.decisions import storage
from synograph.decisions.constraints import Constraints
from synograph.graph import properties
from synograph.ingest.tables.named import read_table
from synograph.mining.examples import Answer, answered_pairs, by_labels
from synograph.mining.nodes import Node
from synograph.mining.scoring import fit
from synograph.workspace import Workspace

MIN_DECIDED_PAIRS = 20
MIN_LABELLED_PAIRS = 1000


@dataclass(frozen=True)
class RefitReport:
    """The candidate pairs that it learned from."""

    together: int
    apart: int


def refit(workspace: Workspace, output: Path, labels: Path | None) -> RefitReport:
    answers = dict(_labelled(workspace, labels) if labels else _decided(workspace))
    database, miner = workspace.database(), workspace.miner()
    examples: list[fit.Examples] = []
    with workspace.progress.task("Comparing values", len(answers)) as advance:
        for property in properties.page(database, None, None, "")[0]:
            if property.iri in answers:
                values = properties.values(database, [property.iri])[property.iri]
                analyses = miner.analyse(property, values)
                examples += (answered_pairs(each, answers[property.iri]) for each in analyses)
                advance(1)
    pairs, together = sum(len(e.same) for e in examples), sum(int(e.same.sum()) for e in examples)
    least = MIN_LABELLED_PAIRS if labels else MIN_DECIDED_PAIRS
    if pairs < least or together in (0, pairs):
        raise InputError(
            f"Fitting takes {least:,} candidate pairs with an answer, some together and some "
            f"apart. There are {together:,} together and {pairs - together:,} apart."
        )
    scorer = (fit.fit if labels else fit.corrected)(miner.scorer, examples)
    try:
        with replacing(output) as draft:
            draft.write_text(scorer.text(), encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from None
    return RefitReport(together, pairs - together)


def _decided(workspace: Workspace) -> Iterator[tuple[str, Answer]]:
    by_property = defaultdict(list)
    for decision in storage.listed(workspace.database()):
        by_property[decision.property].append(decision)
    for iri, decisions in by_property.items():
        yield iri, _by_constraints(Constraints(decisions))


def _by_constraints(constraints: Constraints) -> Answer:
    def answer(one: Node, other: Node) -> bool | None:
        ours, theirs = ([value.key for value in node.values] for node in (one, other))
        bound = {constraints.bound.part(key)[0] for key in ours}
        if any(constraints.bound.part(key)[0] in bound for key in theirs):
            return True
        return False if constraints.barrier(ours, theirs) else None

    return answer


def _labelled(workspace: Workspace, path: Path) -> Iterator[tuple[str, Answer]]:
    groups: dict[str, dict[str, tuple[str]]] = defaultdict(dict)
    for _, cells in read_table(path, ("property", "value", "group")):
        groups[cells["property"]][cells["value"]] = (cells["group"],)
    for name, own in groups.items():
        yield properties.require_property(workspace.database(), name).iri, by_labels(own)
