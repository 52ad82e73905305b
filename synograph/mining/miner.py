"""All that decides how a store is mined: the method, its knowledge, its models and its Louvain."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from synograph.core.digests import digest
from synograph.core.properties import Property, PropertyName
from synograph.core.synsets import Group, Value
from synograph.mining.advice import NO_ADVICE, Advice
from synograph.mining.analysis import Analysis, Models
from synograph.mining.grouping.clusters import Cluster
from synograph.mining.knowledge import Knowledge, Thesaurus, is_english, split_by_language
from synograph.mining.options import FAST_THRESHOLD, THRESHOLD, BuildOptions
from synograph.mining.pieces import top_by_pcp
from synograph.mining.pipeline import VERSION, Mined, mine
from synograph.mining.resolver import Resolver
from synograph.mining.scoring.model import Scorer
from synograph.mining.sem4sap import mine_as_published
from synograph.text.dictionary import Dictionary
from synograph.text.lexicon import Lexicon
from synograph.text.standard_names import StandardNames

G = TypeVar("G", bound=Group)


@dataclass(frozen=True, kw_only=True)
class Miner:
    options: BuildOptions
    scorer: Scorer
    lexicons: Sequence[Lexicon]
    dictionary: Callable[[], Dictionary]  # English, opened when first needed
    standards: StandardNames
    english: Models
    multilingual: Models
    model_identities: object
    cluster: Cluster

    @property
    def as_published(self) -> bool:
        return self.options.method == "sem4sap"

    @property
    def threshold(self) -> float:
        return self.options.threshold or (FAST_THRESHOLD if self.options.fast else THRESHOLD)

    def selected(self, properties: Sequence[Property]) -> Sequence[Property]:
        """Those that the method takes for categorical."""
        if self.as_published:
            return top_by_pcp(properties)
        return [property for property in properties if property.categorical]

    def fingerprint(self, values: Sequence[Value], advice: Advice = NO_ADVICE) -> str:
        """Equal for two builds when they have the same values, counts, advice and miner."""
        counted = sorted((each.key, each.text, each.count) for each in values)
        said = (advice.same, sorted(advice.different), advice.unsure, sorted(advice.labels.items()))
        return digest((self.identity, counted, list(map(list, said)), sorted(advice.placeholders)))

    def analyse(self, property: PropertyName, values: Sequence[Value]) -> list[Analysis]:
        """One for each language."""
        counted = [each if each.count else replace(each, count=1) for each in values]
        return [
            Analysis(
                part,
                self.knowledge(property, language),
                self.scorer,
                None if self.options.fast else self.models(language),
            )
            for language, part in split_by_language(counted).items()
        ]

    def mine(
        self, property: PropertyName, values: Sequence[Value], advice: Advice = NO_ADVICE
    ) -> Mined:
        whole = Mined([], [])
        for analysis in self.analyse(property, values):
            if self.as_published:
                encode = self.models(analysis.knowledge.language).encode
                mined = mine_as_published(analysis, self.cluster, encode)
            else:
                mined = mine(analysis, self.threshold, self.cluster, advice)
            whole.groups.extend(mined.groups)
            whole.links.extend(mined.links)
        return whole

    def resolver(self, property: PropertyName, groups: Sequence[G]) -> Resolver[G]:
        members = [member for group in groups for member in group.members]
        threshold = self.options.threshold or FAST_THRESHOLD  # it uses no neural model
        return Resolver(groups, self.analyse(property, members), threshold)

    def knowledge(self, property: PropertyName, language: str) -> Knowledge:
        return Knowledge.of(property.name, language, self._english, self._thesaurus, self.standards)

    def models(self, language: str) -> Models:
        return self.english if is_english(language) else self.multilingual

    @cached_property
    def identity(self) -> str:
        models = None if self.options.fast and not self.as_published else self.model_identities
        knowledge = self.standards.identity, sorted(map(digest, self.lexicons))
        return digest(
            (VERSION, self.as_published, self.threshold, self.scorer.identity, models, knowledge)
        )

    @cached_property
    def _english(self) -> Dictionary:
        return self.dictionary()

    @cached_property
    def _thesaurus(self) -> Thesaurus:
        return Thesaurus(self.lexicons)
