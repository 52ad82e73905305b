"""What every format's lines come to, and the lexicon that they make."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from synograph.text.lexicon import Kind, Lexicon


class Rule(NamedTuple):
    terms: Sequence[str]
    targets: Sequence[str] = ()  # what each term is mapped onto; with none, the terms are equal


def lexicon_of(kind: Kind, rules: Iterable[Rule]) -> Lexicon:
    """A term with several targets has several meanings, so it joins none of them."""
    groups = []
    targets_of: dict[str, dict[str, None]] = defaultdict(dict)
    for rule in rules:
        terms, targets = _distinct(rule.terms), _distinct(rule.targets)
        if not targets or set(targets) == set(terms):
            groups.append(terms)
        else:
            for term in terms:
                targets_of[term].update(dict.fromkeys(targets))
    sources: dict[str, list[str]] = defaultdict(list)
    for term, (target, *others) in targets_of.items():
        if not others:
            sources[target].append(term)
    groups += (_distinct([target, *terms]) for target, terms in sources.items())
    mapped_away = {term for target, terms in sources.items() for term in terms if term != target}
    return Lexicon(
        kind,
        tuple(group for group in groups if len(group) > 1),
        preferred=frozenset(sources.keys() - mapped_away),
        ambiguous=sum(len(targets) > 1 for targets in targets_of.values()),
    )


def _distinct(terms: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, terms)))
