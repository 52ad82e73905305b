"""`Synograph.curation`: join, separate, label, reject a simile, undo, import and the rest."""

import getpass
from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TextIO

from more_itertools import always_iterable

from synograph.core.errors import NotFoundError
from synograph.core.properties import PropertyName, expand_prefix
from synograph.core.synsets import Synset
from synograph.curation.explain import Explanation
from synograph.curation.import_labels import import_labels
from synograph.curation.import_suggestions import holds_suggestions, import_suggestions
from synograph.curation.inspector import Inspector
from synograph.curation.jsonl import holds_decisions, read_decisions, write_decisions
from synograph.curation.review import Question
from synograph.curation.transaction import DecisionTransaction, Outcome, Propose, holding
from synograph.decisions import storage
from synograph.decisions.decision import CurationSettings, Decision
from synograph.decisions.kinds.hierarchy import Broader, NotBroader
from synograph.decisions.kinds.members import Approve, Eject, Ignore, Join, Separate
from synograph.decisions.kinds.mining import Categorical, NotCategorical, Parts, Pooling
from synograph.decisions.kinds.similes import RejectSimile
from synograph.decisions.kinds.texts import Label, RejectExpression, Variant
from synograph.decisions.proposal import Curator, Proposal
from synograph.graph.database import Transaction
from synograph.graph.properties import itself, require_property
from synograph.graph.synsets import SynsetPageQuery, by_property
from synograph.workspace import Workspace

P = ParamSpec("P")


@dataclass(frozen=True)
class ImportReport:
    added: int
    unchanged: int
    undone: int
    waiting: int  # of those added, how many name a value that is in no synset now
    made: list[Decision] = field(default_factory=list)  # those that a table's edits came to
    outdated: int = 0  # a table's rows that were not edited, and whose values have other labels now


class Curation:
    """`Synograph.curation`. Each decision takes effect at once, and binds every later build.

    A value is named by its text, by its IRI, or as in N-Triples: `"Gift"@de`. A synset's id stands
    for its commonest value. Making a standing decision again changes nothing.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._inspector = Inspector(workspace)
        self._curator = Curator(workspace.read(CurationSettings).author or "")

    def signed(self, author: str) -> Self:
        """Return the same, with this author on its decisions.

        >>> graph.curation.signed("editor").ignore("?", "frequencyOfPublication")
        """
        return self._as(self._curator._replace(name=author))

    def replacing(self) -> Self:
        """Return the same, but a decision replaces those that it contradicts.

        >>> graph.curation.replacing().separate("Grey", "Gray", "colourName").replaced
        """
        return self._as(self._curator._replace(is_replacing=True))

    def once(self, request_id: str) -> Self:
        """Return the same, for one decision. A repeat with this id only tells its outcome again.

        >>> graph.curation.once("form 17").eject("Annual", "frequencyOfPublication")
        """
        return self._as(self._curator._replace(request_id=request_id))

    def explain(self, one: str, other: str, property: str) -> Explanation:
        """Return the path that joined two values, or what kept them apart.

        >>> graph.curation.explain("Eagles", "Eagle", "mascot").summary
        '"Eagles" and "Eagle" are both in the synset "Eagles".'
        """
        return self._inspector.explain(one, other, property)

    def review(self, property: str) -> list[Question]:
        """Return doubtful members and suggestions, those most worth a decision first.

        >>> for question in graph.curation.review("runwaySurface"):
        ...     print(question.value.text, question.other.text, question.together)
        """
        return self._inspector.review(property)

    def join(
        self,
        one: str,
        other: str,
        property: str,
        *,
        more: Sequence[str] = (),
        versions: Collection[str] = (),
    ) -> Outcome:
        """Keep two or `more` values together. Their synsets merge, as far as separations allow.

        With the `versions` of the synsets, it is refused if their members have changed.

        >>> (merged,) = graph.curation.join("Eagles", "Golden Eagles", "mascot").synsets
        """
        names = one, other, *always_iterable(more)
        return self._decide_all(property, lambda each: [Join.propose(each, *names)], versions)

    def separate(self, one: str, other: str, property: str) -> Outcome:
        """Keep two values apart. Their synset splits at the weakest link between them.

        >>> grey, gray = graph.curation.separate("Grey", "Gray", "colourName").synsets
        """
        return self._decide(property, Separate.propose, one, other)

    def broader(self, narrow: str, broad: str, property: str) -> Outcome:
        """Say that the synset of `narrow` is a kind of that of `broad`.

        >>> graph.curation.broader("Golden Eagles", "Eagles", "mascot")
        """
        return self._decide(property, Broader.propose, narrow, broad)

    def not_broader(self, narrow: str, broad: str, property: str) -> Outcome:
        """Say that it is no kind of it, directly or through other synsets.

        >>> graph.curation.not_broader("Golden Eagles", "Eagles", "mascot")
        """
        return self._decide(property, NotBroader.propose, narrow, broad)

    def eject(self, value: str, property: str) -> Outcome:
        """Take one member out of its synset. From then on only a join gives it company.

        >>> graph.curation.eject("The Wolves", "mascot")
        """
        return self._decide(property, Eject.propose, value)

    def label(self, value: str, label: str, property: str) -> Outcome:
        """Name the synset that has the value. Of several labels, the latest counts.

        >>> graph.curation.label("Wolves", "Wolf", "mascot").namesakes
        """
        return self._decide(property, Label.propose, value, label)

    def approve(
        self, value: str, property: str, *, more: Sequence[str] = (), versions: Collection[str] = ()
    ) -> Outcome:
        """Keep together all that are now in the value's synset, and likewise for each of `more`.

        With the `versions` of the synsets, it is refused if their members have changed.

        >>> (wolves,) = graph.lookup("Wolves", "mascot")
        >>> graph.curation.approve(wolves.id, "mascot", versions=[wolves.version])
        """
        names = value, *always_iterable(more)
        return self._decide_all(
            property, lambda each: [Approve.propose(each, name) for name in names], versions
        )

    def ignore(self, value: str, property: str) -> Outcome:
        """Set a junk value aside, as a placeholder of its own.

        >>> graph.curation.ignore("20px France", "country")
        """
        return self._decide(property, Ignore.propose, value)

    def add_variant(self, value: str, text: str, property: str) -> Outcome:
        """Give the value's synset an expression that the graph lacks.

        >>> graph.curation.add_variant("Asphalt", "Blacktop", "runwaySurface")
        """
        return self._decide(property, Variant.propose, value, text)

    def reject_expression(self, text: str, property: str) -> Outcome:
        """Remove a generated expression, and keep it away.

        >>> graph.curation.reject_expression("Blacktop", "runwaySurface")
        """
        return self._decide(property, RejectExpression.propose, text)

    def mark(self, property: str, *, categorical: bool) -> Outcome:
        """Mine the property or withdraw its synsets, once any running build has ended.

        A property that is marked as not categorical leaves its pool.

        >>> graph.curation.mark("mascot", categorical=False)
        """
        kind = Categorical if categorical else NotCategorical
        return self._decide(property, kind.propose, self._property(property).iri)

    def pool(self, *properties: str) -> Outcome:
        """Mine the properties as one, led by the first. Each name then gives the same synsets.

        >>> graph.curation.pool("runwaySurface", "surface")
        """
        iris = [self._property(name).iri for name in properties]
        marks = storage.of_kind(self._workspace.database(), NotCategorical)
        return self._decide(next(iter(properties), None), Pooling.propose, iris, marks)

    def set_parts(self, value: str, parts: Sequence[str], property: str) -> Outcome:
        """Say what a value lists or, with no parts, that it is no list. It is mined again.

        >>> graph.curation.set_parts("White/Blue", ["White", "Blue"], "colourName")
        """
        outcome = self._decide(property, Parts.propose, value, list(always_iterable(parts)))
        return replace(outcome, synsets=holding([outcome.decision], self._synsets(property)))

    def reject_simile(self, tenor: str | None, attribute: str, vehicle: str) -> Outcome:
        """Never give this simile. With no tenor, it is rejected for every tenor.

        >>> graph.curation.reject_simile(None, "cold", "fish")
        """
        return self._decide(None, RejectSimile.propose, tenor or "", attribute, vehicle)

    def undo(self, id: str, *, more: Sequence[str] = (), made_at: str | None = None) -> Outcome:
        """Take decisions back, and bring back those that they replaced.

        Ids come from what decisions say, so `made_at` spares one that has since been made anew.

        >>> decision = graph.curation.eject("The Wolves", "mascot").decision
        >>> graph.curation.undo(decision.id, made_at=decision.time)
        """

        def work(transaction: Transaction) -> Outcome:
            ids = list(dict.fromkeys((id, *always_iterable(more))))
            found = [_standing(transaction, each, made_at) for each in ids]
            involved = (each for decision in found for each in (decision, *decision.replaced))
            change = DecisionTransaction(transaction, _properties(involved))
            # Read again under the locks: of two that undo it at once, one finds it gone.
            return change.undo([_standing(transaction, each, made_at) for each in ids])

        outcome = self._workspace.writable().transact(work)
        self._follow(outcome.changed)
        return outcome

    def decisions(self, property: str | None = None) -> list[Decision]:
        """Return the standing decisions of one property or of all, the oldest first.

        >>> [decision.summary() for decision in graph.curation.decisions("mascot")]
        []
        """
        database = self._workspace.database()
        if property is None:
            return storage.listed(database)
        # Decisions outlast their property, which then answers only to its IRI.
        return storage.listed(database, expand_prefix(property)) or storage.listed(
            database, require_property(database, property).iri
        )

    def export(self, file: TextIO, property: str | None = None) -> None:
        """Write the decisions as JSON Lines.

        >>> with open("decisions.jsonl", "w", encoding="utf-8") as file:
        ...     graph.curation.export(file)
        """
        write_decisions(self.decisions(property), file)

    def import_file(self, path: str | PathLike[str], *, replace: bool = False) -> ImportReport:
        """Add all of an export's decisions, or none. `replace` undoes those that it lacks.

        An exported table of synsets gives the decisions that its edited labels call for, and a
        table of suggestions those of its answers. `replace` then lets them overrule others.

        >>> graph.curation.import_file("decisions.jsonl").added
        """
        if not holds_decisions(Path(path)):
            return (self.replacing() if replace else self)._import_table(Path(path))
        given = {decision.id: decision for decision in read_decisions(Path(path))}
        database = self._workspace.writable(create=True)
        standing = {decision.id: decision for decision in storage.listed(database)}
        new = [decision for id, decision in given.items() if id not in standing]
        surplus = [decision for id, decision in standing.items() if replace and id not in given]

        def work(transaction: Transaction) -> int:
            change = DecisionTransaction(transaction, _properties([*new, *surplus]))
            synsets = change.enact(new, surplus)
            present = {value.key for synset in synsets for value in synset.members}
            return sum(not present.issuperset(change.keys(each)) for each in new)

        waiting = database.transact(work) if new or surplus else 0
        self._follow([*new, *surplus])
        return ImportReport(len(new), len(given) - len(new), len(surplus), waiting)

    def _import_table(self, path: Path) -> ImportReport:
        curator = self._signed_curator()._replace(request_id="")  # it decides more than once
        database = self._workspace.writable()
        if holds_suggestions(path):
            outcomes, outdated = import_suggestions(database, path, curator), 0
        else:
            outcomes, outdated = import_labels(database, path, curator)
        made = [decision for outcome in outcomes for decision in outcome.changed]
        undone = sum(len(outcome.replaced) for outcome in outcomes)
        return ImportReport(len(made), 0, undone, 0, made, outdated)

    def _decide(
        self,
        name: str | None,
        propose: Callable[Concatenate[Proposal, P], Decision],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Outcome:
        return self._decide_all(name, lambda proposal: [propose(proposal, *args, **kwargs)])

    def _decide_all(
        self, name: str | None, propose: Propose, versions: Collection[str] = ()
    ) -> Outcome:
        property = PropertyName("", "") if name is None else self._property(name)

        def checked(proposal: Proposal) -> list[Decision]:
            proposal.values.require(list(always_iterable(versions)))
            return propose(proposal)

        def work(transaction: Transaction) -> Outcome | None:
            change = DecisionTransaction(transaction, [property.iri])
            return change.decide(property, checked, self._signed_curator())

        outcome = self._workspace.writable().transact(work)
        assert outcome  # something was proposed
        self._follow([outcome.decision])
        return outcome

    def _follow(self, changed: Iterable[Decision]) -> None:
        if iris := _properties(each for each in changed if each.calls_for_build):
            self._build(iris)

    def _build(self, iris: set[str]) -> None:
        from synograph.build.build import build_marked  # late: few decisions call for it

        build_marked(self._workspace, iris)

    def _property(self, name: str) -> PropertyName:
        return itself(self._workspace.database(), name)[0]

    def _synsets(self, name: str) -> list[Synset]:
        database = self._workspace.database()
        return by_property(database, [SynsetPageQuery(require_property(database, name).iri)])[0]

    def _as(self, curator: Curator) -> Self:
        other = copy(self)
        other._curator = curator
        return other

    def _signed_curator(self) -> Curator:
        return self._curator._replace(name=self._curator.name or getpass.getuser())


def _properties(decisions: Iterable[Decision]) -> set[str]:
    return {iri for decision in decisions for iri in decision.properties()}


def _standing(transaction: Transaction, id: str, made_at: str | None) -> Decision:
    decision = storage.by_id(transaction, id)
    if not decision or made_at not in (None, decision.time):
        when = f" of {made_at}" if decision else ""
        raise NotFoundError(
            f"There is no decision {id!r}{when}. `synograph curate list` shows them."
        )
    return decision
