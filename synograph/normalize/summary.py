"""What a normalization changed, what it left open, and what it did not look at, in words."""

from collections.abc import Iterator, Sequence

from more_itertools import map_reduce

from synograph.core.words import plural
from synograph.normalize.normalize import NormalizeReport
from synograph.normalize.writers.neo4j.report import GraphReport

SHOWN = 5  # of each list


def summary(report: NormalizeReport, all_changes: str, all_suggestions: str) -> list[str]:
    """The two texts say where the whole lists are."""
    ordered = sorted(report.changes, key=lambda change: -change.count)
    made = [
        (c.count, f"{c.value[:60]!r} -> {c.label[:60]!r}  ({c.reason})") for c in ordered if c.label
    ]
    misfits = [(change.count, repr(change.value[:60])) for change in ordered if not change.label]
    lines = [
        f"Replaced {plural(report.replaced, 'value')}: {report.kept:,} needed no change, "
        f"and {report.unmatched:,} matched no {'category or ' * bool(misfits)}synset.",
        *_first(made, all_changes),
    ]
    if misfits:
        lines += ["These fit no category, and were left:", *_first(misfits, all_changes)]
    if suggested := [
        (s.count, f"{s.value[:60]!r} -> {s.suggestion[:60]!r}?  ({_cut(s.probability)})")
        for s in report.suggestions
    ]:
        lines += [f"Left {plural(len(suggested), 'suggestion')} to confirm, {all_suggestions}:"]
        lines += _first(suggested)
    if report.placeholders:
        left = plural(report.placeholders, "placeholder")
        lines.append(f"Left {left} for a missing value; --placeholders unifies them.")
    if report.skipped:
        left = plural(report.skipped, "value")
        lines.append(f"Left {left} whose cell cannot take the label, as a formula cannot.")
    lines += _of_graph(report.graph) if report.graph else ()
    for why, names in map_reduce(report.passed_over, report.passed_over.__getitem__).items():
        more = f" and {len(names) - SHOWN:,} more" if names[SHOWN:] else ""
        lines.append(f"Did not look at {', '.join(map(repr, names[:SHOWN]))}{more}: {why}.")
    if report.lost:
        lines.append(f"The result differs from the source in {' and '.join(report.lost)}.")
    if report.unreadable:
        lines.append(f"Copied {plural(report.unreadable, 'line')} that could not be read.")
    return lines


def _of_graph(report: GraphReport) -> Iterator[str]:
    if report.outdated:
        yield f"Left {plural(report.outdated, 'value')} that changed after the graph was read."
    if report.cypher:
        yield "No label or type was renamed. The output has the Cypher that would do it."
    if report.undo:
        yield f"`synograph normalize ADDRESS --undo {report.undo}` undoes this."


def _cut(probability: float) -> str:
    """Rounded, a suggestion could seem to have reached the threshold."""
    return f"{probability:.3f}"[:-1]


def _first(entries: Sequence[tuple[int, str]], whole: str = "") -> list[str]:
    lines = [f"{count:>8,}  {text}" for count, text in entries[:SHOWN]]
    if entries[SHOWN:] and whole:
        lines.append(f"{'':>8}  {len(entries) - SHOWN:,} more are {whole}")
    return lines
