"""All that decides how a store is mined: the method, its knowledge, its models and its Louvain."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import ClassVar, TypeVar

from synograph.core.digests import digest
from synograph.core.garbage import fewer_collections
from synograph.core.progress import Advance
from synograph.core.properties import Property, PropertyName
from synograph.core.synsets import Group, Value
from synograph.mining.advice import NO_ADVICE, Advice
from synograph.mining.analysis import Analysis, Encoder
from synograph.mining.grouping.clusters import Cluster
from synograph.mining.knowledge import Knowledge, SameAs, Thesaurus, is_english, split_by_language
from synograph.mining.options import THRESHOLD, BuildOptions
from synograph.mining.pipeline import VERSION, Mined, mine
from synograph.mining.resolver import Analyser, Resolver
from synograph.mining.scoring.model import Scorer
from synograph.text.dictionary import Dictionary
from synograph.text.lexicon import Lexicon
from synograph.text.standard_names import StandardNames

G = TypeVar("G", bound=Group)


@dataclass(frozen=True, kw_only=True)
class Miner:
    """The default method. That of the paper is `sem4sap.Sem4sapMiner`."""

    splits_lists: ClassVar[bool] = True
    scores_pairs: ClassVar[bool] = True  # which vetoes, suggestions and advice all depend on

    options: BuildOptions
    scorer: Scorer
    lexicons: Sequence[Lexicon]
    dictionary: Callable[[], Dictionary]  # English, opened when first needed
    standards: StandardNames
    english: Encoder
    multilingual: Encoder
    model_identities: object
    cluster: Cluster

    @property
    def threshold(self) -> float:
        return self.options.threshold or THRESHOLD

    @property
    def embeds(self) -> bool:
        return not self.options.fast

    def selected(self, properties: Sequence[Property]) -> Sequence[Property]:
        """Those that the method takes for categorical."""
        return [property for property in properties if property.categorical]

    def fingerprint(self, values: Sequence[Value], advice: Advice = NO_ADVICE) -> str:
        """Equal for two builds when they have the same values, counts, advice and miner."""
        counted = sorted((each.key, each.text, each.count) for each in values)
        return digest((self.identity, counted, sorted(map(tuple, advice))))

    def analyse(
        self, property: PropertyName, values: Sequence[Value], same_as: SameAs = ()
    ) -> list[Analysis]:
        """One for each language."""
        counted = [each if each.count else replace(each, count=1) for each in values]
        return [
            Analysis(
                part,
                self.knowledge(property, language, same_as),
                self.scorer,
                self.encoder(language) if self.embeds else None,
            )
            for language, part in split_by_language(counted).items()
        ]

    def mine(
        self,
        property: PropertyName,
        values: Sequence[Value],
        advice: Advice = NO_ADVICE,
        advance: Advance = lambda values: None,
    ) -> Mined:
        with fewer_collections():
            analyses = self.analyse(property, values)
            for analysis in analyses if self.scores_pairs else ():
                analysis.adopt([analysis.score_slice(0, 1, advance)])
            return Mined.joined(self.group(analysis, advice) for analysis in analyses)

    def group(self, analysis: Analysis, advice: Advice = NO_ADVICE) -> Mined:
        return mine(analysis, self.threshold, self.cluster, advice)

    def resolver(self, property: PropertyName, groups: Sequence[G]) -> Resolver[G]:
        return Resolver(groups, partial(self.analyser, property))

    def analyser(self, property: PropertyName) -> Analyser:
        return Analyser(partial(self.analyse, property), self.threshold)

    def knowledge(self, property: PropertyName, language: str, same_as: SameAs = ()) -> Knowledge:
        sources = self._english, self._thesaurus, self.standards
        return Knowledge.of(property.name, language, *sources, same_as)

    def encoder(self, language: str) -> Encoder:
        return self.english if is_english(language) else self.multilingual

    @cached_property
    def identity(self) -> str:
        models = self.model_identities if self.embeds else None
        knowledge = self.standards.identity, sorted(map(digest, self.lexicons))
        method = VERSION, type(self).__name__, self.threshold
        return digest((method, self.scorer.identity, models, knowledge))

    @cached_property
    def _english(self) -> Dictionary:
        return self.dictionary()

    @cached_property
    def _thesaurus(self) -> Thesaurus:
        return Thesaurus(self.lexicons)
