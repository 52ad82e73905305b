"""A synonym file for Solr, Elasticsearch and OpenSearch, without the terms that would spoil it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Self, TextIO
from unicodedata import ucd_3_2_0

import regex

from synograph.core.paths import reachable
from synograph.core.synsets import Synset, commonest_first
from synograph.export.filters import alphabetical

_GAPS = regex.compile(r"[\s\p{Cc}]+")
_WORD = regex.compile(
    r"[\p{Han}\p{Hiragana}]|[[\p{L}\p{M}\p{Nd}]--\p{Han}--\p{Hiragana}]+", regex.V1
)
_CODE = regex.compile(r"\W*(?:(?:\p{Latin}\W*){1,2}|(?:[\p{Lu}\d]\W*){1,5})")  # E, Fr, U.S.A., 12
_LETTERS_AND_DIGITS = frozenset({"Lu", "Ll", "Lt", "Lo", "Nd"})
_LETTERS_THAT_LUCENE_DROPS = "\u1885\u1886\u3006"  # benchmarks/export/solr.py tries every letter

_SPECIAL = re.compile(r"[\\,]|=(?=>)|^#")

Rule = dict[str, bool]  # its terms, the label first, and whether each is only generated


def analysed(term: str) -> str:
    """About what Lucene's standard analyser leaves of a term: A+ and a- are both "a".

    Empty unless every analyser leaves something. Each Lucene knows an older Unicode than Python
    does, so that takes a letter or digit of long standing.
    """
    searchable = any(
        ucd_3_2_0.category(each) in _LETTERS_AND_DIGITS and each not in _LETTERS_THAT_LUCENE_DROPS
        for each in term
    )
    return " ".join(_WORD.findall(term.lower())) if searchable else ""


@dataclass(frozen=True, eq=False, slots=True)
class SynsetTerms:
    """What a synonym file needs of a synset."""

    id: str
    broader: tuple[str, ...]  # ids
    scope: tuple[str, str]  # its property and language
    facts: int
    placeholder: bool
    names: frozenset[str]  # forms of its label and its commonest value, unless they are codes
    terms: dict[str, str]  # each to its analysed form; the label first, then the commonest
    generated: frozenset[str]  # those of the terms that no fact has

    @classmethod
    def of(cls, synset: Synset) -> Self:
        members = sorted(synset.members, key=commonest_first)
        observed = [_term(synset.label), *(_term(member.text) for member in members)]
        if len(members) == 1 and analysed(observed[0]) == analysed(observed[1]):
            del observed[1]  # a lone value and its tidied label are not worth a rule
        names = {analysed(synset.label): synset.label, members[0].norm: members[0].text}
        generated = [_term(expression.text) for expression in synset.expressions]
        return cls(
            synset.id,
            tuple(kind.of for kind in synset.broader),
            (synset.property.iri, synset.language),
            synset.count,
            synset.placeholder,
            frozenset(name for name, text in names.items() if name and not _CODE.fullmatch(text)),
            {term: analysed(term) for term in (*observed, *generated)},
            frozenset(generated).difference(observed),
        )

    def observed_forms(self) -> set[str]:
        return {form for term, form in self.terms.items() if form and term not in self.generated}


def ambiguous_forms(senses: Iterable[SynsetTerms]) -> set[str]:
    holders: dict[str, list[SynsetTerms]] = defaultdict(list)
    for sense in senses:
        for form in set(sense.terms.values()) - {""}:
            holders[form].append(sense)
    return {
        form
        for form, its in holders.items()
        if not all(_agree(form, one, other) for one, other in combinations(its, 2))
    }


def _agree(form: str, one: SynsetTerms, other: SynsetTerms) -> bool:
    """Whether there is a sign that a form means the same in two synsets. Having it is none."""
    if one.scope == other.scope or one.placeholder != other.placeholder:
        return False
    return bool(one.names & other.names or (one.observed_forms() & other.observed_forms()) - {form})


def _term(text: str) -> str:
    return _GAPS.sub(" ", text).strip()


@dataclass(frozen=True)
class LeftOut:
    """Terms that would have spoilt the file."""

    unsearchable: tuple[str, ...] = ()  # an analyser may reduce them to nothing
    ambiguous: tuple[str, ...] = ()


def write_solr(
    synsets: Iterable[Synset], file: TextIO, *, mapping: bool, narrower: bool = False
) -> LeftOut:
    """Holds every term before it writes, since the last property can make the first ambiguous."""
    senses = [SynsetTerms.of(synset) for synset in synsets]
    ambiguous = ambiguous_forms(senses)
    # "None" and "unknown" both stand for a missing value, but they are no synonyms in a query.
    meaningful = [sense for sense in senses if not sense.placeholder]
    rules = _rules(meaningful, unusable={"", *ambiguous})
    for rule in sorted(rules, key=lambda rule: alphabetical(next(iter(rule)))):
        _write_rule(file, rule, mapping)
    if narrower:
        file.writelines(sorted(_one_way_rules(meaningful, unusable={"", *ambiguous})))

    wanted = {pair for sense in meaningful if len(sense.terms) > 1 for pair in sense.terms.items()}
    ordered = sorted(wanted, key=lambda pair: alphabetical(pair[0]))
    left_out = LeftOut(
        unsearchable=tuple(term for term, form in ordered if not form),
        ambiguous=tuple(term for term, form in ordered if form in ambiguous),
    )
    for reason, terms in vars(left_out).items():
        file.writelines(f"# left out as {reason}: {term}\n" for term in terms)
    return left_out


def _rules(senses: Sequence[SynsetTerms], unusable: set[str]) -> list[Rule]:
    """Synsets of several properties that mean the same share a rule, so that no term has two."""
    rules: list[Rule] = []
    by_form: dict[str, Rule] = {}
    for sense in sorted(senses, key=lambda sense: -sense.facts):
        usable = {term: form for term, form in sense.terms.items() if form not in unusable}
        if usable.keys() <= sense.generated:
            continue
        rule = next((by_form[form] for form in usable.values() if form in by_form), None)
        if rule is None:
            rules.append(rule := {})
        for term, form in usable.items():
            owner = by_form.setdefault(form, rule)
            owner[term] = owner.get(term, True) and term in sense.generated
    return [rule for rule in rules if len(rule) > 1]


def _one_way_rules(senses: Sequence[SynsetTerms], unusable: set[str]) -> Iterator[str]:
    """A query for dog finds poodle, and not the reverse. Lucene adds up a term's rules."""
    usable = {
        s.id: [term for term, form in s.terms.items() if form not in unusable] for s in senses
    }
    above = {sense.id: sense.broader for sense in senses}
    kinds: dict[str, list[str]] = defaultdict(list)
    for id, terms in usable.items():
        for broad in reachable(above, id):
            kinds[broad] += terms
    for id, terms in kinds.items():
        if terms and (own := usable.get(id)):
            yield f"{_listed(own)} => {_listed([*own, *sorted(terms, key=alphabetical)])}\n"


def _write_rule(file: TextIO, rule: Rule, mapping: bool) -> None:
    label, *others = rule
    others.sort(key=alphabetical)
    if generated := [term for term in others if rule[term]]:
        file.write(f"# generated: {_listed(generated)}\n")
    # A mapping has its label on the left too. Otherwise "New York => New York City" would turn
    # "New York City" into "New York City City".
    target = f" => {_listed([label])}" if mapping else ""
    file.write(f"{_listed([label, *others])}{target}\n")


def _listed(terms: Iterable[str]) -> str:
    return ", ".join(_SPECIAL.sub(r"\\\g<0>", term) for term in terms)
