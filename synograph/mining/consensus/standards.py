"""How much agreement a claim needs."""

from typing import NamedTuple

from synograph.mining.consensus.votes import Tally


class Standard(NamedTuple):
    answers: int  # that agree, and are independent
    odds: int  # answers for, to each one against

    def lacks(self, tally: Tally) -> int:
        """How many more confirmations would meet it.

        First answers show the common values in one order, so together they count as one.
        """
        confirming = sum(vote.ballot.confirms for vote in tally.ayes)
        independent = confirming + (len(tally.ayes) > confirming)
        return max(0, self.answers - independent, self.odds * len(tally.nays) - len(tally.ayes))


SUPPORTED = Standard(1, 1)  # the scorer is sure of it too
USUAL = Standard(2, 2)
STRONGEST = Standard(3, 4)  # against a veto, or about two common values
