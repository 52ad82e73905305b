"""Ask which of the user's categories a value means, where nothing else could tell.

The questions are those of a build, with categories among the values. Their answers are stored
under a name of their own, so that no build takes a category for a value.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from more_itertools import constrained_batches, partition

from synograph.advice.ask import AdviceReport, put
from synograph.advice.blocks import SIZE, places_of
from synograph.advice.known_pairs import known_values
from synograph.advice.ledger import Ledger
from synograph.advice.plan import counted, in_order
from synograph.advice.questioner import MAX_CHARACTERS, shuffled
from synograph.advice.questions import Block, Question
from synograph.advice.storage import CATEGORIES
from synograph.core.digests import digest
from synograph.core.synsets import Value
from synograph.mining.advice import Advice
from synograph.mining.consensus.consensus import MAX_CONFIRMATIONS, MIN_COMMON_FACTS
from synograph.mining.consensus.standards import USUAL
from synograph.mining.consensus.votes import Tally, Vote, Votes
from synograph.workspace import Workspace

CATEGORIES_IN_BLOCK = 60


class Misfits(NamedTuple):
    """Of one property."""

    iri: str
    name: str  # in plain words
    categories: Sequence[str]
    counts: Mapping[str, int]  # of the texts that have no category yet


class Advised(NamedTuple):
    category: str
    models: list[str]


def ask_for_categories(
    workspace: Workspace, ledger: Ledger, misfits: Sequence[Misfits], spent: int = 0
) -> tuple[list[dict[str, Advised]], AdviceReport | None]:
    """For each property, by text. Stored answers count with or without an adviser."""
    report = put(workspace, ledger, lambda model: _Plan(ledger, misfits, model), spent)
    return [_Sorting(about, _advice(ledger, about)).agreed() for about in misfits], report


class _Plan:
    def __init__(self, ledger: Ledger, misfits: Sequence[Misfits], model: str) -> None:
        self._ledger, self._misfits, self._model = ledger, misfits, model
        self.set_aside: dict[str, int] = {}

    def questions(self, room: float, only: Collection[str] | None) -> list[Question]:
        questions: list[Question] = []
        for about in self._misfits:
            if only is None or about.iri + CATEGORIES in only:
                advice = counted(_advice(self._ledger, about), self._model)
                self.set_aside[about.iri] = sum(ballot.rash for ballot in advice)
                sorting = _Sorting(about, advice)
                questions += (*sorting.first_questions(room), *sorting.confirmations(room))
        return in_order(questions)


class _Sorting:
    """What the answers say of one property's texts."""

    def __init__(self, about: Misfits, advice: Advice) -> None:
        self._about, self._advice = about, advice
        ranked = sorted(about.counts, key=lambda text: (-about.counts[text], text))
        self._categories = [Value(digest(text), text, 1) for text in about.categories]
        self._subjects = [
            Value(digest(text), text, about.counts[text])
            for text in ranked
            if len(text) <= MAX_CHARACTERS
        ]
        values = self._categories + self._subjects
        positions = {value.key: at for at, value in enumerate(values)}
        votes = Votes([Vote(b, positions) for b in advice if b.trusted and not b.rash])
        self._claims: dict[Value, dict[Value, Tally]] = defaultdict(dict)
        for subject in self._subjects:
            at = positions[subject.key]
            groups = (group for vote in votes.on(at) for group in vote.groups if at in group)
            for category in sorted({n for g in groups for n in g if n < len(self._categories)}):
                self._claims[subject][values[category]] = votes.tally([at], [category])

    def agreed(self) -> dict[str, Advised]:
        """A text for which two categories are confirmed gets neither."""
        found = {}
        for subject, claims in self._claims.items():
            confirmed = [
                Advised(category.text, sorted({vote.ballot.model for vote in tally.ayes}))
                for category, tally in claims.items()
                if not USUAL.lacks(tally)
            ]
            if len(confirmed) == 1:
                found[subject.text] = confirmed[0]
        return found

    def first_questions(self, room: float) -> Iterator[Question]:
        """Each text meets every category once."""
        met: dict[str, set[str]] = defaultdict(set)
        for ballot in self._advice:
            for key in ballot.subjects:
                met[key].update(ballot.keys)
        for categories in _batches(self._categories, CATEGORIES_IN_BLOCK, room):
            keys = {each.key for each in categories}
            unasked = [value for value in self._subjects if not keys <= met[value.key]]
            for subjects in _beside(categories, unasked, room):
                yield self._question([*categories, *subjects], subjects, 0)

    def confirmations(self, room: float) -> Iterator[Question]:
        """Each text is shown again with the categories that it was put with, and their company."""
        confirming = [set(ballot.keys) for ballot in self._advice if ballot.confirms]
        number = max((ballot.confirmation for ballot in self._advice), default=0)

        def is_open(subject: Value, category: Value) -> bool:
            tally = self._claims[subject].get(category)
            if tally is None or USUAL.lacks(tally) != 1:
                return False
            return (
                sum({subject.key, category.key} <= keys for keys in confirming) < MAX_CONFIRMATIONS
            )

        for categories in _batches(self._categories, CATEGORIES_IN_BLOCK, room):
            due = [each for each in self._claims if any(is_open(each, c) for c in categories)]
            # Any rare text may be an instruction, so the common ones are confirmed without them.
            sets = map(list, partition(lambda each: each.count < MIN_COMMON_FACTS, due))
            for subjects in (own for each in sets for own in _beside(categories, each, room)):
                number += 1
                shown = [*categories, *subjects]
                yield self._question(
                    shuffled(shown + known_values(shown, number), number), subjects, number
                )

    def _question(self, shown: list[Value], subjects: Sequence[Value], number: int) -> Question:
        keys, own = (tuple(value.key for value in values) for values in (shown, subjects))
        block = Block(self._about.iri + CATEGORIES, keys, () if number else own, number)
        return Question(block, self._about.name, tuple(shown), sum(v.count for v in subjects))


def _advice(ledger: Ledger, about: Misfits) -> Advice:
    name = about.iri + CATEGORIES
    return ledger.advice_on({name: ()})[name]


def _beside(
    categories: Sequence[Value], subjects: Sequence[Value], room: float
) -> Iterator[tuple[Value, ...]]:
    return _batches(subjects, SIZE - sum(places_of(each, room) for each in categories), room)


def _batches(values: Sequence[Value], places: float, room: float) -> Iterator[tuple[Value, ...]]:
    def tenths(value: Value) -> int:
        return round(10 * places_of(value, room))

    return constrained_batches(values, max(1, round(10 * places)), get_len=tenths, strict=False)
