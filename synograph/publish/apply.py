"""From what was mined and what was decided, to what is published."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from more_itertools import map_reduce
from rapidfuzz.distance import Indel

from synograph.core.partition import Partition
from synograph.core.paths import Edge, surest_tree
from synograph.core.synsets import Expression, Group, Link, Value, best_first, commonest_first
from synograph.decisions.constraints import Constraints
from synograph.decisions.decision import DECIDED, Decision, Term, oldest_first
from synograph.mining.grouping.labels import Confidence, make_group
from synograph.mining.pipeline import Mined
from synograph.text.spelling import normalise


class Curated(NamedTuple):
    groups: list[Group]
    links: list[Link]
    overridden: list[Group]  # the mined groups that are not among `groups`


def apply_decisions(mined: Mined, decisions: Sequence[Decision]) -> Curated:
    """A decision has no effect on a value that is absent, but still binds others through it."""
    if not decisions:
        return Curated(mined.groups, mined.links, [])
    decisions = sorted(decisions, key=oldest_first)
    constraints = Constraints(decisions)
    labels = list(_passed_on(constraints.labels, mined.groups, constraints))
    variants = list(_passed_on(constraints.variants, mined.groups, constraints))
    values = {value.key: value for group in mined.groups for value in group.members}
    wishes = list(_variants_now_observed(variants, values, constraints))
    decided = list(dict.fromkeys([*_bond_links(constraints, values), *wishes]))

    named = {key for decision in (*decisions, *labels, *variants) for key in decision.value_keys()}
    named.update(key for wish in wishes for key in (wish.source, wish.target))
    touched: list[Group] = []
    groups: list[Group] = []
    for group in mined.groups:
        (touched if any(each.key in named for each in group.members) else groups).append(group)

    parts = regroup(touched, mined.links, wishes, constraints)
    bridges = _bridges(touched, mined.links, constraints)
    confidence = Confidence([*mined.links, *decided, *bridges])
    groups += _described(parts, touched, confidence, {link.source for link in decided}, constraints)
    groups = list(map(DecidedTexts(labels, variants, constraints.rejected), groups))
    kept = set(groups)
    overridden = [group for group in mined.groups if group not in kept]
    return Curated(groups, mined.links + decided, overridden)


def without_decisions(curated: Curated) -> Mined:
    """What `apply_decisions` started from, so that they can change without mining again."""
    keys = {value.key for group in curated.overridden for value in group.members}
    untouched = [group for group in curated.groups if group.members[0].key not in keys]
    links = [link for link in curated.links if link.reasons != (DECIDED,)]
    return Mined(untouched + curated.overridden, links)


def _passed_on(
    names: Sequence[Decision], groups: Sequence[Group], constraints: Constraints
) -> Iterator[Decision]:
    """A label or variant stays with the synset when the value that it names is later taken out."""
    mined_with = {
        value.key: group.members
        for group in groups
        for value in group.members
        if value.key in constraints.ignored
    }

    def heir(key: str) -> Term | None:
        staying = (
            Term.of(value)
            for value in mined_with.get(key, ())
            if value.key not in constraints.detached and not constraints.barrier([key], [value.key])
        )
        return next(staying, None)

    def passed_on(name: Decision, since: str) -> Decision | None:
        (key,) = name.value_keys()
        later = (each for each in constraints.departures.get(key, ()) if each.time > since)
        if not (departure := next(later, None)):
            return name
        term = departure.heir or heir(key)
        return passed_on(name.about(term), departure.time) if term else None

    return filter(None, (passed_on(name, name.time) for name in names))


def _described(
    parts: Sequence[Sequence[Value]],
    origins: Sequence[Group],
    confidence: Confidence,
    relinked: Collection[str],
    constraints: Constraints,
) -> Iterator[Group]:
    origin_of = {value.key: group for group in origins for value in group.members}
    for part, expressions in zip(parts, inherited_expressions(origins, parts), strict=True):
        head = min(part, key=commonest_first)
        origin = origin_of[head.key]
        group = make_group(part, origin.language, confidence)
        if head.key in constraints.ignored:
            yield replace(group, placeholder=True)
        else:
            if group.members == origin.members:
                is_relinked = any(value.key in relinked for value in part)
                group = replace(origin, confidence=group.confidence) if is_relinked else origin
            yield replace(
                group,
                placeholder=origin.placeholder and head.key not in constraints.detached,
                expressions=expressions,
            )


def _bridges(
    groups: Sequence[Group], links: Sequence[Link], constraints: Constraints
) -> Iterator[Link]:
    """Members that a detached value linked stay together, and are as sure as that path was."""
    leaving = map_reduce(links, lambda link: link.source)
    for group in groups:
        keys = dict.fromkeys(value.key for value in group.members)
        held = [key for key in keys if key not in constraints.detached]
        if 1 < len(held) < len(keys):
            inner = (link for key in keys for link in leaving.get(key, ()) if link.target in keys)
            edges = [Edge(link.source, link.target, link.weight, None) for link in inner]
            sureness = {held[0]: 1.0}
            for edge in surest_tree(edges, held[0]):
                sureness[edge.other] = sureness[edge.one] * edge.weight
                yield Link(edge.other, held[0], sureness[edge.other], ())


def _bond_links(constraints: Constraints, values: Mapping[str, Value]) -> Iterator[Link]:
    """One for each bond between present values, and then for the chains through absent ones."""
    linked: Partition[str] = Partition()
    for one, other, *_ in constraints.bonds:
        if one in values and other in values:
            linked.join(one, other)
            yield _link(values[one], values[other])
    for part in constraints.bound.parts():
        present = sorted((values[key] for key in part if key in values), key=commonest_first)
        for value in present[1:]:
            if not linked.together(value.key, present[0].key):
                linked.join(value.key, present[0].key)
                yield _link(value, present[0])


def _variants_now_observed(
    variants: Sequence[Decision], values: Mapping[str, Value], constraints: Constraints
) -> Iterator[Link]:
    """A variant that has since become a value joins the synset that it was added to."""
    anchors: dict[str, list[str]] = defaultdict(list)
    for variant in variants:
        anchors[variant.text.casefold()] += variant.value_keys()
    for key in sorted(values.keys() - constraints.detached.keys()) if anchors else ():
        for anchor in anchors.get(values[key].text.casefold(), ()):
            if anchor in values and anchor != key:
                yield _link(values[key], values[anchor])


def _link(one: Value, other: Value) -> Link:
    commoner, rarer = sorted((one, other), key=commonest_first)
    return Link(rarer.key, commoner.key, 1.0, (DECIDED,))


def regroup(
    groups: Sequence[Group],
    links: Sequence[Link],
    wishes: Sequence[Link],
    constraints: Constraints,
) -> list[list[Value]]:
    """Bonds come first, then `wishes`, then mined links from the strongest down.

    A tie that would cross a barrier is skipped, so a separation cuts a chain at its weakest link.
    """
    parts = constraints.partition()
    ties = [(wish.source, wish.target) for wish in wishes]
    for one, other in (*ties, *_mined_ties(groups, links, constraints)):
        parts.join_unless(one, other, constraints.barrier)

    members: dict[str, list[Value]] = defaultdict(list)
    for group in groups:
        for value in group.members:
            members[parts.part(value.key)[0]].append(value)
    return list(members.values())


def _mined_ties(
    groups: Sequence[Group], links: Sequence[Link], constraints: Constraints
) -> Iterator[tuple[str, str]]:
    held = [
        [value for value in group.members if value.key not in constraints.detached]
        for group in sorted(groups, key=lambda group: commonest_first(group.members[0]))
    ]
    owners = {value.key: index for index, values in enumerate(held) for value in values}
    counts = {value.key: value.count for values in held for value in values}
    inner = [each for each in links if owners.get(each.source, -1) == owners.get(each.target)]
    inner.sort(key=lambda each: (-each.weight, -counts[each.source], each.source, each.target))
    linked: Partition[str] = Partition()
    for link in inner:
        linked.join(link.source, link.target)
        yield link.source, link.target
    # Those that only a detached value linked to the rest stay in the group: just it was to go.
    for values in held:
        for value in values[1:]:
            if not linked.together(value.key, values[0].key):
                linked.join(value.key, values[0].key)
                yield value.key, values[0].key


class DecidedTexts:
    """Gives a group its latest label and its variants, and takes rejected expressions away."""

    def __init__(
        self, labels: Sequence[Decision], variants: Sequence[Decision], rejected: Collection[str]
    ) -> None:
        self._labels: dict[str, list[Decision]] = defaultdict(list)
        self._variants: dict[str, list[Expression]] = defaultdict(list)
        self._rejected = rejected
        for label in labels:
            self._labels[label.value_keys()[0]].append(label)
        for each in variants:
            variant = Expression(each.text, 1.0, f"added by {each.author}", normalise(each.text))
            self._variants[each.value_keys()[0]].append(variant)
        self._claimed = {each.norm for variants in self._variants.values() for each in variants}

    def __call__(self, group: Group) -> Group:
        labels = [each for value in group.members for each in self._labels.get(value.key, ())]
        variants = [each for value in group.members for each in self._variants.get(value.key, ())]
        if not (labels or variants or group.expressions):
            return group
        observed = {value.text.casefold() for value in group.members}
        expressions = [each for each in variants if each.text.casefold() not in observed] + [
            each
            for each in group.expressions
            if each.text.casefold() not in self._rejected and each.norm not in self._claimed
        ]
        return replace(
            group,
            label=max(labels, key=oldest_first).text if labels else group.label,
            expressions=tuple(sorted(expressions, key=best_first)),
        )


def inherited_expressions(
    origins: Sequence[Group], parts: Sequence[Sequence[Value]]
) -> list[tuple[Expression, ...]]:
    """For each part, the expressions that follow its members out of their mined groups."""
    positions = {value.key: index for index, part in enumerate(parts) for value in part}
    inherited: list[list[Expression]] = [[] for _ in parts]
    for group in origins:
        for expression in group.expressions:
            inherited[positions[_source(expression, group.members).key]].append(expression)
    return [tuple(sorted(expressions, key=best_first)) for expressions in inherited]


def _source(expression: Expression, members: Sequence[Value]) -> Value:
    """The member that it was made from or, if that is unknown, the one that it is most like."""
    return max(
        members,
        key=lambda value: (
            value.key == expression.source,
            Indel.normalized_similarity(value.norm, expression.norm),
        ),
    )
