"""The W3C's RDF 1.1 suites, which are not part of the project: see --w3c-suites."""

import tarfile

import pytest
from pyoxigraph import (
    BlankNode,
    CanonicalizationAlgorithm,
    Dataset,
    Literal,
    NamedNode,
    Quad,
    RdfFormat,
    parse,
)

from synograph import SynographError
from tests.ingest.reading import read

BASE = "file:///"
PUBLISHED = "https://w3c.github.io/rdf-tests/rdf/rdf11/rdf-turtle/"


@pytest.fixture(scope="module")
def suites(pytestconfig, tmp_path_factory):
    archive = pytestconfig.getoption("w3c_suites")
    if not archive.exists():
        pytest.skip(f"THE W3C SUITES DID NOT RUN: {archive} is missing. Name it with --w3c-suites.")
    folder = tmp_path_factory.mktemp("w3c")
    with tarfile.open(archive) as file:
        file.extractall(folder, filter="data")
    return folder


def cases(manifest):
    described = {}
    for quad in parse(path=manifest, format=RdfFormat.TURTLE, base_iri=BASE):
        field = quad.predicate.value.rpartition("#")[2]
        described.setdefault(quad.subject, {})[field] = quad.object.value.removeprefix(BASE)
    return [case for case in described.values() if "action" in case]


def graph(path):
    def node(name):
        if name.startswith("_:"):
            return BlankNode(name.encode().hex())
        return NamedNode(
            name.replace(f"{PUBLISHED}{path.stem}.ttl#", f"{BASE}#").replace(PUBLISHED, BASE)
        )

    def value(fact):
        return node(fact.lexical) if fact.is_iri else Literal(repr(fact[2:]))

    facts = read(path, strict=True).facts
    dataset = Dataset(Quad(node(fact.subject), node(fact.property), value(fact)) for fact in facts)
    dataset.canonicalize(CanonicalizationAlgorithm.UNSTABLE)
    return set(dataset)


def passes(case, folder):
    try:
        found = graph(folder / case["action"])
    except SynographError:
        return "Negative" in case["type"]
    expected = graph(folder / case["result"]) if "result" in case else found
    return "Negative" not in case["type"] and found == expected


@pytest.mark.parametrize("suite", ["rdf-n-triples", "rdf-n-quads", "rdf-turtle"])
def test_the_suite_passes_under_strict(suites, suite):
    manifest = next(suites.glob(f"**/{suite}/manifest.ttl"))
    found = cases(manifest)
    assert len(found) >= 70
    assert [case["action"] for case in found if not passes(case, manifest.parent)] == []
