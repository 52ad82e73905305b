"""Bring a store of an earlier format up to this one.

A format has its indexes in `cypher/migrations`, and here whatever converts the data before it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from more_itertools import sliced

from synograph.core.digests import digest
from synograph.core.progress import Progress
from synograph.graph import backup
from synograph.graph.database import Database
from synograph.graph.lease import Leased, lease
from synograph.graph.norms import renew_norms
from synograph.graph.store_node import FORMAT, create_indexes, stored_format
from synograph.store.files import keep_remembered_files
from synograph.store.tables import find_tables
from synograph.text.spelling import normalise

# Version 0.1 found Chinese vehicles with other patterns. Each of its recipes, and today's.
CHINESE_RECIPES = {"f4c9eb5b2efaa761": "88e7349e16e6bbd5", "3ab3306b01c5d544": "2ca9702bd9720a09"}
PROBES_AT_ONCE = 200


@dataclass(frozen=True)
class UpgradeReport:
    before: int  # the store's format
    after: int
    backup: str | None  # of the store as it was; none if it needed no upgrade


def upgrade(
    database: Database, store: Path, progress: Progress, file: Path | None = None
) -> UpgradeReport:
    """The backup goes to `file`, or else into the store's folder."""
    with lease(database, progress) as leased:
        if (before := stored_format(leased)) == FORMAT:
            return UpgradeReport(before, FORMAT, None)
        file = file or backup.new_file(store, f"format-{before}")
        backup.check_target(file)
        backup.save(leased, file, progress)
        with progress.task(f"Upgrading the store to format {FORMAT}"):
            for format in range(before + 1, FORMAT + 1):
                create_indexes(leased, format)
            convert(leased, before)
            leased.write("store/set_format", format=FORMAT)
    progress.note(f"The store now has format {FORMAT}. A backup of format {before} is in {file}")
    return UpgradeReport(before, FORMAT, str(file))


def convert(database: Leased, before: int) -> None:
    """Turn data of that format into today's: in an upgrade, a restore or a dry run."""
    for format in range(before + 1, FORMAT + 1):
        for conversion in CONVERSIONS[format]:
            conversion(database)


def _renew_norms(database: Leased) -> None:
    renew_norms(database, normalise)


def _caption_no_tenor(database: Leased) -> None:
    database.write("upgrade/caption_no_tenor")


def _keep_chinese_vehicles(database: Leased) -> None:
    """They are filed under today's recipe, so that they still answer their questions."""
    rows = []
    for key, former, *words in database.read(
        "upgrade/probes_of_recipes", recipes=[*CHINESE_RECIPES]
    ):
        recipe = CHINESE_RECIPES[former]
        new_key = digest((recipe, "generate", "zh", *words))
        rows.append({"former": key, "key": new_key, "recipe": recipe})
    for some in sliced(rows, PROBES_AT_ONCE):
        database.write("upgrade/move_probes", rows=some)


# Each can be repeated, since an interrupted upgrade starts again.
CONVERSIONS: dict[int, Sequence[Callable[[Leased], None]]] = {
    2: (_renew_norms, _caption_no_tenor),
    3: (_renew_norms, _keep_chinese_vehicles, find_tables, keep_remembered_files),
}
