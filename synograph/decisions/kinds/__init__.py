"""Each kind of decision is one class, with its form, its checks, its summary and its effect.

A new kind is a class and a line below. Storage, JSON Lines and GraphQL's `DecisionKind` follow.
"""

from synograph.decisions.decision import Decision
from synograph.decisions.kinds.hierarchy import Broader, NotBroader
from synograph.decisions.kinds.members import Approve, Eject, Ignore, Join, Separate
from synograph.decisions.kinds.mining import Categorical, NotCategorical, Parts, Pooling
from synograph.decisions.kinds.similes import RejectSimile
from synograph.decisions.kinds.texts import Label, RejectExpression, Variant

KINDS: dict[str, type[Decision]] = {
    each.kind: each
    for each in (
        Join,
        Separate,
        Eject,
        Label,
        Approve,
        Ignore,
        Variant,
        RejectExpression,
        RejectSimile,
        Categorical,
        NotCategorical,
        Pooling,
        Parts,
        Broader,
        NotBroader,
    )
}
