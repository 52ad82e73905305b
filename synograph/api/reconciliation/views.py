"""Synsets and properties as a reconciliation client is shown them."""

from html import escape
from importlib.metadata import version

from synograph.api.reconciliation.candidates import MAX_QUERIES, Candidate
from synograph.core.properties import PropertyName
from synograph.core.synsets import Synset
from synograph.export.filters import DEFAULT_BASE

DESCRIBED_MEMBERS = 5
PREVIEWED_MEMBERS = 50

Json = dict[str, object]

_PAGE = """<!doctype html>
<meta charset="utf-8">
<title>{label}</title>
<style>
  body {{ font: 13px/1.4 sans-serif; margin: 8px; overflow-wrap: anywhere }}
  td:first-child {{ color: #666; padding-right: 8px; text-align: right; white-space: nowrap }}
</style>
<p><b>{label}</b><br>{property}, confidence {confidence:.2f}</p>
<table>{rows}</table>
{more}
"""


def manifest(url: str, types: list[Json], *, private: bool) -> Json:
    preview = f"{url}/preview?id={{{{id}}}}"
    token = {"authentication": {"type": "apiKey", "in": "header", "name": "Authorization"}}
    return {
        "versions": ["0.2"],
        "name": "Synograph",
        "serviceVersion": version("synograph"),
        "identifierSpace": f"{DEFAULT_BASE}synset/",  # as in the SKOS export
        "schemaSpace": "http://www.w3.org/2004/02/skos/core#Concept",
        "defaultTypes": types,
        "batchSize": MAX_QUERIES,
        "view": {"url": preview},
        "preview": {"url": preview, "width": 400, "height": 200},
        "suggest": {
            kind: {"service_url": url, "service_path": f"/suggest/{kind}"}
            for kind in ("entity", "type")
        },
        **(token if private else {}),
    }


def as_type(property: PropertyName) -> Json:
    return {"id": property.iri, "name": property.name or property.iri}


def as_suggestion(synset: Synset) -> Json:
    return _entity(synset) | {"notable": [as_type(synset.property)]}


def as_candidate(candidate: Candidate) -> Json:
    synset, score, match = candidate
    verdict: Json = {"type": [as_type(synset.property)], "score": round(score, 1), "match": match}
    return _entity(synset) | verdict


def _entity(synset: Synset) -> Json:
    texts = ", ".join(member.text[:100] for member in synset.members[:DESCRIBED_MEMBERS])
    more = ", …" if len(synset.members) > DESCRIBED_MEMBERS else ""
    return {
        "id": synset.id,
        "name": synset.label or "(empty)",
        "description": f"{synset.property.name}: {texts}{more}",
    }


def preview_page(synset: Synset) -> str:
    shown, rest = synset.members[:PREVIEWED_MEMBERS], len(synset.members) - PREVIEWED_MEMBERS
    return _PAGE.format(
        label=escape(synset.label),
        property=escape(synset.property.name),
        confidence=synset.confidence,
        rows="".join(f"<tr><td>{each.count:,}<td>{escape(each.text)}" for each in shown),
        more=f"<p>and {rest:,} more</p>" if rest > 0 else "",
    )
