"""Decide what names a table's rows: their position, running numbers, or keys that others share."""

import re

from synograph.build.options import LoadOptions
from synograph.build.sources.identify import Table
from synograph.core.errors import InputError
from synograph.graph.sources import Naming
from synograph.graph.stage import Stage

# Numbers run if they have few gaps, and either start near 1 or have no name but "id" or the like.
# Years and postal codes do neither.
MIN_NUMBERS = 0.9  # share of the ids; a last row may say "Total"
MIN_DENSITY = 0.1
MAX_FIRST_NUMBER = 10
PLAIN_ID = re.compile(
    r"[\W_]*(row|record)?[\W_]*(id|n[or]?|num(ber)?|index|序号|编号)?[\W_]*", re.I
)

NUMBERS = r"""
    SELECT count(*), count(number), min(number), max(number) FROM (
        SELECT DISTINCT subject,
            try_cast(regexp_extract(subject, '^(\d{1,15})(\.0)?$', 1) AS BIGINT) AS number
        FROM table_cells
    )
"""


def naming_of(table: Table, stage: Stage, options: LoadOptions) -> tuple[Naming, str]:
    """With the prefix of its entities. A known source keeps both, since its entities must last."""
    shape, known, prefix = table.origin.shape, table.known, f"{table.name}#"
    if shape.has_unnamed_rows:
        return "position", (known and known.prefix) or prefix
    if options.shared_ids or not shape.is_wide:
        if known and known.prefix and not options.replace:
            raise InputError(
                f"The rows of the source {known.name!r} are named like {known.prefix}1. Give "
                "--replace to name them by their ids alone, or --source with another name."
            )
        return "key", ""
    if known and not (known.naming == "position" and options.replace):
        return known.naming, known.prefix
    return ("number", prefix) if _has_running_numbers(stage, shape.id_header) else ("key", "")


def _has_running_numbers(stage: Stage, header: str) -> bool:
    ((ids, numbers, first, last),) = stage.rows(NUMBERS)
    if not numbers or numbers < max(MIN_NUMBERS * ids - 1, MIN_DENSITY * (last - first)):
        return False
    return first <= MAX_FIRST_NUMBER or bool(PLAIN_ID.fullmatch(header))
