"""What only the cleaning of a graph has to report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GraphReport:
    outdated: int = 0  # values that changed after they were read, and were left alone
    undo: str | None = None  # the file that brings back what was overwritten
    cypher: str = ""  # that would rename labels and relationship types; it has not been run
