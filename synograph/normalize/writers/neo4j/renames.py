"""The Cypher that renames a label or a relationship type. It is printed, and never run."""

import re

from synograph.core.elements import LABELS

HEADING = """\
// These statements rename labels and relationship types. Nothing has been run.
// Read them first: indexes, constraints and your own queries keep the old names.
"""
LABEL = "MATCH (n:{old}) SET n:{new} REMOVE n:{old};\n"
TYPE = (
    "MATCH (a)-[old:{old}]->(b) CREATE (a)-[new:{new}]->(b) SET new = properties(old) DELETE old;\n"
)

# Cypher decodes \uXXXX before it looks for the closing backtick.
_NEEDS_ESCAPE = re.compile(r"[\\\x00-\x1f\x7f-\x9f]")


def renaming(property: str, old: str, new: str) -> str:
    return (LABEL if property == LABELS else TYPE).format(old=quoted(old), new=quoted(new))


def quoted(name: str) -> str:
    escaped = _NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04X}", name)
    return f"`{escaped.replace('`', '``')}`"
