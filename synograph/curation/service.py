"""`Synograph.curation`: join, separate, label, reject a simile, undo, import and the rest."""

import getpass
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TextIO

from synograph.core.errors import InputError, NotFoundError
from synograph.core.properties import PropertyName, expand_prefix, not_mined
from synograph.core.synsets import Synset
from synograph.curation.background import BackgroundBuilds, Build
from synograph.curation.conflicts import DecisionPlan, settle
from synograph.curation.explain import Explanation
from synograph.curation.import_labels import Relabelling, read_rows
from synograph.curation.inspector import Inspector
from synograph.curation.jsonl import holds_decisions, read_decisions, write_decisions
from synograph.curation.review import Question
from synograph.curation.transaction import DecisionTransaction
from synograph.decisions import storage
from synograph.decisions.decision import CurationSettings, Decision
from synograph.decisions.kinds.members import Approve, Eject, Ignore, Join, Separate
from synograph.decisions.kinds.mining import Categorical, NotCategorical, Parts, Pooling
from synograph.decisions.kinds.similes import RejectSimile
from synograph.decisions.kinds.texts import Label, RejectExpression, Variant
from synograph.decisions.proposal import Proposal
from synograph.graph.database import Transaction
from synograph.graph.properties import itself, require_property
from synograph.graph.synsets import SynsetPageQuery, by_property
from synograph.similes.rejections import simile_word
from synograph.workspace import Workspace

P = ParamSpec("P")
Propose = Callable[[Proposal], list[Decision]]


@dataclass(frozen=True)
class ImportReport:
    added: int
    unchanged: int
    undone: int
    waiting: int  # of those added, how many name a value that is in no synset now
    made: list[Decision] = field(default_factory=list)  # those that a table's edits came to


@dataclass(frozen=True)
class Outcome:
    decision: Decision
    synsets: list[Synset]  # those that now hold the values that it names
    changed: list[Decision] = field(
        default_factory=list
    )  # made or undone; none if it stood already
    replaced: list[Decision] = field(default_factory=list)  # undone to make way


class Curation:
    """`Synograph.curation`. Each decision takes effect at once, and binds every later build.

    A value is named by its text, by its IRI, or as in N-Triples: `"Gift"@de`. A synset's id stands
    for its commonest value. Making a standing decision again changes nothing.
    """

    def __init__(self, workspace: Workspace, build: Build) -> None:
        self._build: Callable[[set[str]], None] = build
        self._background = BackgroundBuilds(build)
        self._replacing = False
        self._workspace = workspace
        self._inspector = Inspector(workspace)
        self._author = workspace.read(CurationSettings).author

    def signed(self, author: str) -> Self:
        """The same, with this author on its decisions."""
        signed = copy(self)
        signed._author = author
        return signed

    def replacing(self) -> Self:
        """The same, but a decision undoes those that it contradicts instead of being refused."""
        replacing = copy(self)
        replacing._replacing = True
        return replacing

    def explain(self, one: str, other: str, property: str) -> Explanation:
        """The path that joined two values, or what kept them apart."""
        return self._inspector.explain(one, other, property)

    def review(self, property: str) -> list[Question]:
        """Doubtful members and near-miss merges, those most worth a decision first."""
        return self._inspector.review(property)

    def join(self, one: str, other: str, property: str, *, more: Sequence[str] = ()) -> Outcome:
        """Keep two or `more` values together. Their synsets merge, as far as separations allow."""
        return self._decide(property, Join.propose, one, other, *_several(more))

    def separate(self, one: str, other: str, property: str) -> Outcome:
        """Keep two values apart. Their synset splits at the weakest link between them."""
        return self._decide(property, Separate.propose, one, other)

    def eject(self, value: str, property: str) -> Outcome:
        """Take one member out of its synset. From then on only a join gives it company."""
        return self._decide(property, Eject.propose, value)

    def label(self, value: str, label: str, property: str) -> Outcome:
        """Name the synset that has the value. Of several labels, the latest counts."""
        return self._decide(property, Label.propose, value, label)

    def approve(self, value: str, property: str, *, more: Sequence[str] = ()) -> Outcome:
        """Keep together all that are now in the value's synset, and likewise for each of `more`."""
        names = value, *_several(more)
        return self._decide_all(
            property, lambda proposal: [Approve.propose(proposal, name) for name in names]
        )

    def ignore(self, value: str, property: str) -> Outcome:
        """Set a junk value aside, as a placeholder of its own."""
        return self._decide(property, Ignore.propose, value)

    def add_variant(self, value: str, text: str, property: str) -> Outcome:
        """Give the value's synset an expression that the graph lacks."""
        return self._decide(property, Variant.propose, value, text)

    def reject_expression(self, text: str, property: str) -> Outcome:
        return self._decide(property, RejectExpression.propose, text)

    def mark(self, property: str, *, categorical: bool) -> Outcome:
        """Mine the property or withdraw its synsets, once any running build has ended."""
        return self._mined(
            self._decide(
                property,
                lambda proposal: proposal.make(Categorical if categorical else NotCategorical),
            )
        )

    def pool(self, *properties: str) -> Outcome:
        """Mine the properties as one, led by the first. Each name then gives the same synsets."""
        database = self._workspace.database()
        if len(properties) < 2:
            raise InputError("A pool needs two or more different properties.")
        first, *others = (itself(database, name)[0].iri for name in properties)
        pool = Pooling(property=first, others=tuple(others), author=self._signature())

        def work(transaction: Transaction) -> Outcome:
            return _enact(DecisionTransaction(transaction, [first]), DecisionPlan([pool], [], []))

        return self._mined(database.transact(work))

    def set_parts(self, value: str, parts: Sequence[str], property: str) -> Outcome:
        """Say what a value lists or, with no parts, that it is no list. It is mined again."""
        texts = _several(parts)
        return self._mined(self._decide(property, Parts.propose, value, texts))

    def reject_simile(self, tenor: str | None, attribute: str, vehicle: str) -> Outcome:
        """With no tenor, it is rejected for every tenor."""
        words = tuple(map(simile_word, (tenor or "", attribute, vehicle)))
        decision = RejectSimile(simile=words, author=self._signature())

        def work(transaction: Transaction) -> Outcome:
            change = DecisionTransaction(transaction, [decision.property])
            return _enact(change, DecisionPlan([decision], [], []))

        return self._workspace.database().transact(work)

    def undo(self, id: str, *, more: Sequence[str] = (), made_at: str | None = None) -> Outcome:
        """Ids come from what decisions say. `made_at` spares one that has since been made anew."""
        database = self._workspace.database()
        undone = []
        for each in dict.fromkeys((id, *_several(more))):
            decision = storage.by_id(database, each)
            if not decision or made_at not in (None, decision.time):
                when = f" of {made_at}" if decision else ""
                raise NotFoundError(
                    f"There is no decision {each!r}{when}. `synograph curate list` shows them."
                )
            undone.append(decision)
        iris = sorted({decision.property for decision in undone})
        synsets = database.transact(
            lambda transaction: DecisionTransaction(transaction, iris).enact([], undone)
        )
        self._follow(undone)
        return Outcome(undone[0], _holding(undone, synsets), undone)

    def decisions(self, property: str | None = None) -> list[Decision]:
        """The oldest first."""
        database = self._workspace.database()
        if property is None:
            return storage.listed(database)
        # Decisions outlast their property, which then answers only to its IRI.
        return storage.listed(database, expand_prefix(property)) or storage.listed(
            database, require_property(database, property).iri
        )

    def export(self, file: TextIO, property: str | None = None) -> None:
        write_decisions(self.decisions(property), file)

    def import_file(self, path: str | PathLike[str], *, replace: bool = False) -> ImportReport:
        """Add all of an export's decisions, or none. `replace` undoes those that it lacks.

        An exported table of synsets gives the decisions that its edited labels call for. For that,
        `replace` undoes the decisions that they contradict.
        """
        if not holds_decisions(Path(path)):
            return (self.replacing() if replace else self)._import_labels(Path(path))
        read = list(read_decisions(Path(path)))
        database = self._workspace.database(create=True)
        given = {decision.id: decision for decision in read}
        standing = {decision.id: decision for decision in storage.listed(database)}
        new = [decision for id, decision in given.items() if id not in standing]
        surplus = [decision for id, decision in standing.items() if replace and id not in given]

        def work(transaction: Transaction) -> set[str]:
            iris = sorted({decision.property for decision in (*new, *surplus)})
            synsets = DecisionTransaction(transaction, iris).enact(new, surplus)
            return {value.key for synset in synsets for value in synset.members}

        present = database.transact(work) if new or surplus else set()
        self._follow([*new, *surplus])
        waiting = sum(not present.issuperset(decision.value_keys()) for decision in new)
        return ImportReport(len(new), len(given) - len(new), len(surplus), waiting)

    def _import_labels(self, path: Path) -> ImportReport:
        database = self._workspace.database()
        tables = [
            (require_property(database, name), rows) for name, rows in read_rows(path).items()
        ]

        def work(transaction: Transaction) -> list[Outcome]:
            return [
                outcome
                for property, rows in sorted(tables, key=lambda each: each[0].iri)
                for outcome in self._relabel(
                    transaction, property, partial(Relabelling, path, rows)
                )
            ]

        outcomes = database.transact(work)
        made = [decision for outcome in outcomes for decision in outcome.changed]
        return ImportReport(len(made), 0, sum(len(each.replaced) for each in outcomes), 0, made)

    def _relabel(
        self,
        transaction: Transaction,
        property: PropertyName,
        match: Callable[[list[Synset]], Relabelling],
    ) -> Iterator[Outcome]:
        """In two steps, because which labels are needed shows only once the values have moved."""
        change = DecisionTransaction(transaction, [property.iri])
        if not change.synsets(property):
            raise not_mined(property.name)
        edits = match(change.synsets(property))
        if (moves := self._settled(change, property, edits.moves)).asked:
            yield _enact(change, moves)
            change = DecisionTransaction(transaction, [property.iri])
        propose = partial(edits.labels, synsets=change.synsets(property))
        if (labels := self._settled(change, property, propose)).asked:
            yield _enact(change, labels)

    def _decide(
        self,
        name: str,
        propose: Callable[Concatenate[Proposal, P], Decision],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Outcome:
        return self._decide_all(name, lambda proposal: [propose(proposal, *args, **kwargs)])

    def _decide_all(self, name: str, propose: Propose) -> Outcome:
        database = self._workspace.database()
        property = require_property(database, name)

        def work(transaction: Transaction) -> Outcome:
            change = DecisionTransaction(transaction, [property.iri])
            return _enact(change, self._settled(change, property, propose))

        return database.transact(work)

    def _settled(
        self, change: DecisionTransaction, property: PropertyName, propose: Propose
    ) -> DecisionPlan:
        values, author = change.values(property), self._signature()
        return settle(
            lambda standing: propose(Proposal(property.iri, values, standing, author)),
            change.standing[property.iri],
            self._replacing,
        )

    def _follow(self, changed: Sequence[Decision]) -> None:
        early = [decision for decision in changed if decision.calls_for_build]
        if iris := {iri for each in early for iri in each.properties()}:
            self._build(iris)

    def _mined(self, outcome: Outcome) -> Outcome:
        """The outcome once the property is mined again, if the decision needs that."""
        decision = outcome.decision
        self._follow([decision])
        if not decision.values:
            return outcome
        (synsets,) = by_property(self._workspace.database(), [SynsetPageQuery(decision.property)])
        return replace(outcome, synsets=_holding([decision], synsets))

    def _signature(self) -> str:
        return self._author or getpass.getuser()


def in_background(curation: Curation) -> tuple[Curation, BackgroundBuilds]:
    """The same, but it only starts the builds that its decisions call for. This is for a server."""
    background = copy(curation)
    background._build = curation._background.start
    return background, curation._background


def _enact(change: DecisionTransaction, settled: DecisionPlan) -> Outcome:
    leader = change.leaders[settled.asked[0].property]
    standing = {each.id: each for each in change.standing[leader]}
    asked = list({each.id: standing.get(each.id, each) for each in settled.asked}.values())
    new = [each for each in asked if each.id not in standing]
    remnants = [each for each in settled.remnants if each.id not in standing]
    synsets = change.enact([*remnants, *new], settled.replaced)
    return Outcome(asked[0], _holding(asked, synsets), new, settled.replaced)


def _holding(decisions: Sequence[Decision], synsets: Sequence[Synset]) -> list[Synset]:
    owners = {value.key: synset for synset in synsets for value in synset.members}
    # A decision about a pooled property names its values as the pool's leader has them.
    iris = sorted({synset.property.iri for synset in synsets})
    keys = (key for each in decisions for iri in iris for key in each.within(iri).value_keys())
    return list({owners[key].id: owners[key] for key in keys if key in owners}.values())


def _several(names: Sequence[str]) -> Sequence[str]:
    """A lone string is one name, not its letters."""
    return [names] if isinstance(names, str) else names
