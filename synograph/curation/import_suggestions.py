"""Turn the answers in a table of suggestions into decisions: yes joins, and no separates."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from more_itertools import map_reduce, unique_everseen

from synograph.core.errors import InputError, NotFoundError
from synograph.core.properties import PropertyName
from synograph.core.spreadsheets import plain_cell
from synograph.core.synsets import Value
from synograph.curation.transaction import DecisionTransaction, Outcome
from synograph.decisions.decision import Decision, quoted
from synograph.decisions.kinds.members import Join, Separate
from synograph.decisions.kinds.texts import Variant
from synograph.decisions.proposal import Curator, Proposal
from synograph.graph.database import Database, Transaction
from synograph.graph.properties import require_property
from synograph.ingest.tables.headers import HEADER_SEARCH_ROWS
from synograph.ingest.tables.named import NamedRow, read_rows, read_table

COLUMNS = ("property", "value", "suggestion", "accept")
ANSWERS = dict.fromkeys(("yes", "y", "x", "true", "1"), True)
ANSWERS |= dict.fromkeys(("no", "n", "false", "0"), False)


class Answer(NamedTuple):
    place: str  # for messages
    property: str
    value: str
    suggestion: str
    accept: bool


def holds_suggestions(path: Path) -> bool:
    rows = read_rows(path)[:HEADER_SEARCH_ROWS]
    return any({"suggestion", "accept"} <= {c.casefold() for c in row.cells} for row in rows)


def answers_in(name: str, rows: Iterable[NamedRow]) -> list[Answer]:
    """A row with nothing under `accept` stays an open question."""
    answers = []
    for line, cells in rows:
        if said := cells["accept"].casefold():
            place = f"{name}, line {line}"
            if said not in ANSWERS:
                raise InputError(f"{place}: write yes or no under `accept`, not {said!r}.")
            property, value, suggestion = (plain_cell(cells[each]) for each in COLUMNS[:3])
            answers.append(Answer(place, property, value, suggestion, ANSWERS[said]))
    if not answers:
        raise InputError(f"No row of {name} is answered. Write yes or no in the column `accept`.")
    return answers


def import_suggestions(database: Database, path: Path, curator: Curator) -> list[Outcome]:
    """All of the answers or none."""
    answers = answers_in(str(path), read_table(path, COLUMNS))
    leaders = {name: require_property(database, name) for name in {a.property for a in answers}}
    by_leader = map_reduce(answers, lambda answer: leaders[answer.property].iri)

    def work(transaction: Transaction) -> Iterator[Outcome | None]:
        for iri, own in sorted(by_leader.items()):
            property = PropertyName(iri, leaders[own[0].property].name)
            change = DecisionTransaction(transaction, [iri])
            yield change.decide(property, partial(Answering.all, own), curator)

    return database.transact(lambda transaction: list(filter(None, work(transaction))))


class Answering:
    """For one property. A cell of the table names a value, or else a synset by its label."""

    def __init__(self, proposal: Proposal) -> None:
        self._proposal = proposal
        synsets = proposal.values.synsets.values()
        self._labelled = map_reduce(synsets, lambda s: plain_cell(s.label), lambda s: s.members[0])
        members = (value for synset in synsets for value in synset.members)
        self._written = map_reduce(members, lambda value: plain_cell(value.iri or value.text))

    @classmethod
    def all(
        cls, answers: Sequence[Answer], proposal: Proposal, *, skip_absent: bool = False
    ) -> list[Decision]:
        """With `skip_absent`, an answer whose suggestion the property lacks is passed over."""
        answering, decisions = cls(proposal), []
        for answer in answers:
            with suppress(*[NotFoundError] * skip_absent):
                try:
                    decisions += answering._decisions(answer)
                except InputError as error:
                    raise type(error)(f"{answer.place}: {error}") from None
        return list(unique_everseen(decisions, lambda decision: decision.id))

    def _decisions(self, answer: Answer) -> list[Decision]:
        proposal = self._proposal
        value, target = self._find(answer.value), self._find(answer.suggestion)
        if not target:
            raise NotFoundError(f"There is no value {quoted(answer.suggestion)}. Was it changed?")
        if not answer.accept:
            return [proposal.make(Separate, value or Value("", answer.value, 0), target)]
        if not value:
            return [Variant.propose(proposal, target.key, answer.value)]
        return [] if value == target else [Join.propose(proposal, value.key, target.key)]

    def _find(self, text: str) -> Value | None:
        found = self._written.get(text) or self._labelled.get(text, [])
        if len({self._proposal.values.owners[value.key].id for value in found}) > 1:
            raise InputError(f"Several synsets have {quoted(text)}. Use `synograph curate join`.")
        return next(iter(found), None)
