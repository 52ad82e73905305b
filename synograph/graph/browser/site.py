"""Browser's own files and ours in one folder, which the local server serves in place of the jar.

Browser keeps its style and favourites in the web browser's storage, which only a page of the same
origin can fill. Our index.html is that page.
"""

import html
import json
from importlib.resources import files
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from filelock import FileLock

from synograph.core.digests import digest
from synograph.core.properties import PREFIXES
from synograph.graph.database import query

GROUP = "org.neo4j.client"  # of Browser's jar
ENTRANCE = "browser/synograph/"
FAVOURITES = (
    "property",
    "synset",
    "doubtful",
    "suggestions",
    "entities",
    "parts",
    "broader",
    "similes",
)


def favourites() -> dict[str, str]:
    """Browser takes the comment on each one's first line for its title."""
    prefixes = ", ".join(f"{prefix}: {iri!r}" for prefix, iri in PREFIXES.items())
    return {
        name: query(f"favourites/{name}").replace("$prefixes", f"{{{prefixes}}}")
        for name in FAVOURITES
    }


def droppable_files() -> dict[str, str]:
    """Those that any Browser takes in when they are dropped on it, by name."""
    scripts = {f"{name}.cypher": text for name, text in favourites().items()}
    return {"style.grass": _asset("style.grass"), **scripts}


def unpacked(jar: Path, cache: Path) -> Path:
    """A folder for the class path, made once for each version of the jar and of our files."""
    ours = _site_files()
    version = digest((jar.name, ours), 8)
    folder = cache / "browser" / version
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            with TemporaryDirectory(dir=folder.parent) as scratch, ZipFile(jar) as archive:
                draft = Path(scratch, version)
                archive.extractall(draft)
                (draft / ENTRANCE).mkdir()
                for name, text in ours.items():
                    (draft / ENTRANCE / name).write_text(text, encoding="utf-8")
                draft.rename(folder)
    return folder


def _site_files() -> dict[str, str]:
    scripts = {name: html.escape(text) for name, text in favourites().items()}
    return {
        **{name: _asset(name) for name in ("index.html", "enter.js", "style.grass")},
        "guide.html": Template(_asset("guide.html")).substitute(scripts),
        "favourites.json": json.dumps(favourites()),
    }


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
