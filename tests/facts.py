"""Write small N-Triples files from counts of values."""

import json
from urllib.parse import quote

ONTOLOGY = "http://example.org/ontology/"


def triples(**properties):
    """`colour={"Red": 3}` gives three facts. A value's subjects are the same in every call."""
    return [
        f"<http://example.org/{quote(text[:50], safe='')}/{number}> <{ONTOLOGY}{name}> "
        f"{json.dumps(text, ensure_ascii=False)}@en .\n"
        for name, counts in properties.items()
        for text, count in counts.items()
        for number in range(count)
    ]


def write_facts(path, **properties):
    path.write_text("".join(triples(**properties)), encoding="utf-8")
    return path


def texts(synset):
    return [member.text for member in synset.members]


def groups(synograph, *properties):
    return {frozenset(texts(synset)) for synset in synograph.synsets(*properties)}


def contents(server):
    """All nodes and edges, comparable between stores. Revisions and changes are only history."""

    def described(node):
        fields = {name: value for name, value in node.items() if "revision" not in name.lower()}
        return repr((sorted(node.labels), sorted(fields.items())))

    nodes = [described(node) for (node,) in server.cypher("MATCH (n:!SynographChange) RETURN n")]
    edges = [
        repr((described(start), edge.type, sorted(edge.items()), described(end)))
        for start, edge, end in server.cypher("MATCH (start)-[edge]->(end) RETURN start, edge, end")
    ]
    return sorted(nodes + edges)
