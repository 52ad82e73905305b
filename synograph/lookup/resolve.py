"""Map raw texts to a property's synsets."""

from collections.abc import Sequence

from synograph.core.properties import Property
from synograph.core.synsets import Synset
from synograph.graph.synsets import SynsetPageQuery, by_property
from synograph.lookup.cache import Cache
from synograph.mining.resolver import Match, Resolver
from synograph.workspace import Workspace


class Resolvers:
    """Safe to share between threads. It learns a property once for each of its versions."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._matchers: Cache[Resolver[Synset]] = Cache()

    def __call__(self, texts: Sequence[str], name: str) -> list[Match[Synset] | None]:
        return self.of(name)(texts)

    def of(self, name: str) -> Resolver[Synset]:
        return self._matchers.of_property(self._workspace.database(), name, self._learn)

    def _learn(self, property: Property) -> Resolver[Synset]:
        (synsets,) = by_property(self._workspace.database(), [SynsetPageQuery(property.iri)])
        return self._workspace.miner().resolver(property, synsets)
