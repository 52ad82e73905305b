"""Mine and publish every wanted property whose fingerprint has changed."""

from collections import Counter
from collections.abc import Collection, Generator, Iterable, Mapping, Sequence
from contextlib import closing, nullcontext
from copy import copy
from dataclasses import asdict, dataclass, replace
from functools import partial

from more_itertools import constrained_batches, map_reduce

from synograph.advice.ask import AdviceReport, consult
from synograph.advice.plan import MiningInput, likely_requests
from synograph.advice.storage import StoredLedger
from synograph.build import changes
from synograph.build.load import LoadReport
from synograph.build.option_effects import LexiconUse, lexicon_uses, note_changed_options
from synograph.build.plan import Planner
from synograph.build.pools import Pools
from synograph.build.schedule import mine_batches
from synograph.build.select import measure
from synograph.core.errors import ContradictionError
from synograph.core.garbage import fewer_collections
from synograph.core.progress import Progress
from synograph.core.properties import Property, PropertyName
from synograph.graph import properties, statistics
from synograph.graph.database import Database
from synograph.graph.lease import DryRun, Leased, lease
from synograph.graph.properties import itself
from synograph.graph.store_node import read_options, write_options
from synograph.mining.miner import Miner
from synograph.mining.options import BuildOptions, MiningSettings
from synograph.publish.differences import Change, Changes, Difference
from synograph.publish.write import MinedProperty, publish_each
from synograph.store.files import keep_files
from synograph.workspace import Workspace

# Small properties share their queries and their transaction.
VALUES_AT_ONCE = 5000
WITHDRAWN_AT_ONCE = 100


@dataclass(frozen=True)
class PropertyReport:
    iri: str
    values: int
    synsets: int


@dataclass(frozen=True)
class BuildReport:
    mined: list[PropertyReport]
    unchanged: list[str]  # IRIs
    withdrawn: list[str]  # IRIs that had synsets, and are no longer categorical or chosen
    changes: Changes
    differences: list[Difference] | None  # only of a dry run
    load: LoadReport | None = None
    advice: AdviceReport | None = None  # only if an adviser was named
    lexicons: Sequence[LexiconUse] = ()
    suggestions: int = 0  # that mining made in this build, before any decision
    requests_to_ask: int | None = None  # roughly, if no adviser has been asked yet


@fewer_collections()
def build(
    workspace: Workspace,
    database: Leased,
    given: BuildOptions,
    unset: Collection[str],
    again: bool,
    only: Collection[str] = (),
) -> BuildReport:
    """`given.properties` may name properties in any way, and limits this build to them.

    `only` limits it to some IRIs too, but without choosing them.
    """
    pools = Pools(database)
    measure(database, workspace.progress, also=pools.changing)
    named = [itself(database, name)[0] for name in given.properties]
    for property in named:
        if (mark := pools.marks.get(property.iri)) and not mark.categorical:
            raise ContradictionError(f"Undo {mark.citation()} to mine it.")
    models = workspace.read(MiningSettings).chosen()
    given = replace(given, properties=tuple(property.iri for property in named), models=models)
    remembered = BuildOptions(**read_options(database))
    options = remembered.updated(given, unset)
    if not only:
        database.at_once(partial(_remember, options, workspace.progress))
    miner = workspace.miner(options, database)

    wanted = {each.iri: each for each in _wanted(database, options, miner, pools)}
    fingerprints = properties.fingerprints(database)
    emptied = sorted((fingerprints.keys() | pools.changing) - wanted.keys())
    if limit := pools.with_families(given.properties or only):
        wanted = {iri: each for iri, each in wanted.items() if iri in limit}
        emptied = [iri for iri in emptied if iri in limit]
    note_changed_options(workspace.progress, remembered, options, len(wanted.keys() & fingerprints))
    planner = Planner(database, miner, pools, {} if again else fingerprints)
    # `only` is for a decision or an import, which apply what is stored and ask nothing.
    ledger, mining = StoredLedger(database), _mining(miner, wanted.values(), planner)
    advice = None if only else consult(workspace, ledger, mining)
    sizes = {iri: property.values for iri, property in wanted.items()}
    mined: set[str] = set()
    suggestions: list[int] = []

    def drafts() -> Generator[list[MinedProperty], None, None]:
        batches = _batches(sizes, emptied, pools)
        for batch in mine_batches(workspace, miner, planner, wanted, batches):
            mined.update(draft.property.iri for draft in batch if draft.fingerprint)
            suggestions.extend(draft.mined.count_suggestions() for draft in batch)
            yield batch

    synsets: Counter[str] = Counter()
    kinds: list[Change] = []
    differences: list[Difference] = []
    is_dry = isinstance(database, DryRun)
    with (
        nullcontext(differences.extend)
        if is_dry or only
        else changes.recording(database) as record,
        closing(drafts()) as drafted,  # a failure ends the workers at once
    ):
        for published in publish_each(database, drafted):
            synsets.update(synset.property.iri for synset in published.synsets)
            kinds += (difference.kind for difference in published.differences)
            record(published.differences)
    statistics.drop_empty_properties(database)
    could_ask = miner.scores_pairs and not (advice or only or ledger.advisers())
    sizes_now = (synsets[iri] or each.synset_count for iri, each in wanted.items())

    return BuildReport(
        [PropertyReport(iri, sizes[iri], synsets[iri]) for iri in sizes if iri in mined],
        sorted(sizes.keys() - mined),
        [iri for iri in emptied if iri in fingerprints and pools.of(iri)[0] not in sizes],
        Changes.of(kinds),
        sorted(differences, key=lambda each: each.property) if is_dry else None,
        advice=advice,
        suggestions=sum(suggestions),
        requests_to_ask=likely_requests(sizes_now) if could_ask else None,
        lexicons=[] if only else lexicon_uses(database, miner, sizes),
    )


def _remember(options: BuildOptions, progress: Progress, database: Database) -> None:
    keep_files(database, options, progress)
    write_options(database, asdict(options))


def _batches(sizes: Mapping[str, int], emptied: Sequence[str], pools: Pools) -> list[list[str]]:
    """IRIs that share their queries and their transaction. A family is never divided."""
    weights = {**sizes, **dict.fromkeys(emptied, VALUES_AT_ONCE // WITHDRAWN_AT_ONCE)}
    families = map_reduce(weights, lambda iri: pools.family(iri)[0])
    batches = constrained_batches(
        families.values(),
        VALUES_AT_ONCE,
        get_len=lambda family: sum(weights[iri] for iri in family),
        strict=False,
    )
    # The largest first, so that no worker is left with one at the end.
    iris = ([iri for family in batch for iri in family] for batch in batches)
    return sorted(iris, key=lambda batch: -max(map(weights.__getitem__, batch)))


def _wanted(
    database: Database, options: BuildOptions, miner: Miner, pools: Pools
) -> list[Property]:
    """A curator's mark counts for more than a pool or any option. A leader stands for its pool."""
    everything, _ = properties.page(database, None, None, "")
    sizes = {each.iri: each.values for each in everything}
    chosen = {*options.properties, *(each.iri for each in miner.selected(everything))}

    def is_wanted(iri: str) -> bool:
        if iri in pools.marks:
            return pools.marks[iri].categorical
        return options.all_properties or iri in chosen or iri in pools.named

    return [
        replace(each, values=sum(sizes.get(iri, 0) for iri in pools.of(each.iri)))
        for each in everything
        if pools.of(each.iri)[0] == each.iri and is_wanted(each.iri)
    ]


def mining_input(workspace: Workspace) -> MiningInput:
    """What a build would mine now."""
    database, miner = workspace.database(), workspace.miner()
    pools = Pools(database)
    wanted = _wanted(database, miner.options, miner, pools)
    return _mining(miner, wanted, Planner(database, miner, pools, {}))


def _mining(miner: Miner, wanted: Iterable[Property], planner: Planner) -> MiningInput:
    return MiningInput(miner, [PropertyName(p.iri, p.name) for p in wanted], planner.values)


def build_marked(
    workspace: Workspace, iris: Collection[str], progress: Progress | None = None
) -> None:
    """Follow new marks, pools, parts or advice, after any build that began before them."""
    if progress:  # a server shows it to the curator who waits
        workspace = copy(workspace)
        workspace.progress = progress
    with lease(workspace.writable(), workspace.progress) as database:
        build(workspace, database, BuildOptions(), (), again=False, only=iris)
