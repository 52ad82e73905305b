"""The open questions about one language of a property: first ones, and confirmations."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from synograph.advice.blocks import COMMONEST, ROOM, filled, lay_out, places_of, together
from synograph.advice.known_pairs import known_values
from synograph.advice.questions import Block, Question
from synograph.core.digests import digest
from synograph.core.synsets import Value
from synograph.mining.advice import Advice
from synograph.mining.analysis import Analysis
from synograph.mining.consensus.consensus import MAX_LACKING, Claim, Consensus

# A longer value is left to the scorer. Shortened, two different ones could look the same.
MAX_CHARACTERS = 200
MIN_LONG_BLOCK = 20  # values; a shorter one is like a paper of the exam
MAX_SET_ASIDE = 2  # first answers about one value
CONFIRMATIONS_PER_ANSWER, SPARE_CONFIRMATIONS = 3, 2  # or an erratic model would never be done
RIVALS = 2  # the scorer's best candidates, shown beside a value on which the answers disagree


class Questioner:
    def __init__(
        self, iri: str, analysis: Analysis, advice: Advice, threshold: float, room: float = ROOM
    ) -> None:
        """`advice` has the answers that count as asked."""
        self._iri, self._analysis = iri, analysis
        self._advice = [
            each for each in advice if not analysis.positions.keys().isdisjoint(each.keys)
        ]
        self.consensus = Consensus(analysis, self._advice, threshold)
        self._shown = {key for ballot in self._advice for key in ballot.keys}
        self._faces = {}
        for rank, node in enumerate(analysis.nodes):
            # A node keeps the spelling that stood for it before, so that its votes are on one text.
            face = next((value for value in node.values if value.key in self._shown), node.head)
            if len(face.text) <= MAX_CHARACTERS and not node.placeholder:
                self._faces[rank] = Value(face.key, face.text, node.count)
        self._places = {rank: places_of(face, room) for rank, face in self._faces.items()}

    def questions(self) -> list[Question]:
        return [*self._confirmations(), *self._first_questions()]

    def _first_questions(self) -> Iterator[Question]:
        nodes, aside = self._analysis.nodes, self.consensus.set_aside
        spoilt = Counter(key for ballot in aside for key in ballot.subjects)
        asked = {key for ballot in self._advice if ballot not in aside for key in ballot.subjects}
        asked |= {key for key in spoilt if spoilt[key] >= MAX_SET_ASIDE}
        # If the spelling that was shown has gone, so have the votes on its node.
        asked &= self._shown
        new = {rank for rank in self._faces if asked.isdisjoint(v.key for v in nodes[rank].values)}
        for layout in lay_out(self._places, new, self._probabilities if new else {}):
            shown = [self._faces[rank] for rank in layout.shown]
            subjects = [value for rank in layout.subjects for value in nodes[rank].values]
            if len(shown) >= MIN_LONG_BLOCK:
                shown += known_values(shown, subjects[0].text)
            if any(value.key in spoilt for value in subjects):
                shown = shuffled(shown, len(aside))
            block = Block(self._iri, _keys(shown), _keys(subjects))
            yield self._question(block, shown, sum(value.count for value in subjects))

    def _confirmations(self) -> Iterator[Question]:
        """A claim is put in as many blocks as it lacks answers, so that one round can settle it."""
        given = sum(ballot.confirms for ballot in self._advice)
        if given >= CONFIRMATIONS_PER_ANSWER * (len(self._advice) - given) + SPARE_CONFIRMATIONS:
            return
        number = max((ballot.confirmation for ballot in self._advice), default=0)
        claims = [each for each in self.consensus.open if self._faces.keys() >= set(each.pair)]
        claims.sort(key=lambda claim: sorted(claim.pair))
        blocks = together((each.pair for each in claims if each.needs_common_company), self._places)
        for turn in range(MAX_LACKING):
            due = [each for each in claims if each.lacks - each.needs_common_company > turn]
            blocks += self._in_company(due[::-1] if turn else due)
        for ranks in blocks:
            number += 1
            shown = [self._faces[rank] for rank in ranks]
            weight, seed = sum(value.count for value in shown), (number, shown[0].text)
            shown = shuffled(shown + known_values(shown, seed), seed)
            yield self._question(Block(self._iri, _keys(shown), (), number), shown, weight)

    def _in_company(self, claims: Sequence[Claim]) -> Iterator[list[int]]:
        """Where the answers disagree, a value may belong with one that it has not yet met."""
        disputed = {node for claim in claims if claim.tally.nays for node in claim.pair}
        for ranks in together((claim.pair for claim in claims), self._places):
            own = [rank for rank in ranks if rank in disputed]
            rivals = [rival for rank in own for rival in self._candidates[rank][:RIVALS]]
            heads = map(self.consensus.head, [*rivals, *range(COMMONEST if own else 0)])
            yield filled(ranks, (head for head in heads if head in self._faces), self._places)

    @cached_property
    def _probabilities(self) -> dict[tuple[int, int], float]:
        return {pair: score.probability for pair, score in self._analysis.scored.items()}

    @cached_property
    def _candidates(self) -> dict[int, list[int]]:
        """The likeliest first."""
        found: dict[int, list[int]] = defaultdict(list)
        for one, other in sorted(self._probabilities, key=lambda p: (-self._probabilities[p], p)):
            found[one].append(other)
            found[other].append(one)
        return found

    def _question(self, block: Block, shown: Sequence[Value], weight: int) -> Question:
        return Question(block, self._analysis.knowledge.property_name, tuple(shown), weight)


def shuffled(values: Sequence[Value], seed: object) -> list[Value]:
    return sorted(values, key=lambda value: digest((seed, value.text)))


def _keys(values: Sequence[Value]) -> tuple[str, ...]:
    return tuple(value.key for value in values)
