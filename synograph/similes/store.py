"""Probes and their answers in the graph, as LIKE edges."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from more_itertools import partition

from synograph.graph.database import Database, Transaction
from synograph.similes.records import Answer, Probe, Simile
from synograph.similes.rejections import allowed, simile_word, spelled_out
from synograph.similes.stock import is_stock
from synograph.text.spelling import normalise

PROBES_FORGOTTEN_AT_ONCE = 200

SimilePosition = tuple[float, str, str]  # the negated score, the probe's key and the sentence


def read_answers(database: Database, probes: Sequence[Probe]) -> list[list[Answer] | None]:
    rows = database.read("similes/answers", keys=[probe.key for probe in probes])
    stored = {row["key"]: [Answer(*answer) for answer in row["answers"]] for row in rows}
    rejected = rows[0]["rejected"] if rows else []
    return [allowed(p, stored[p.key], rejected) if p.key in stored else None for p in probes]


def unanswered(database: Database, probes: Sequence[Probe]) -> list[Probe]:
    known = {row["key"] for row in database.read("similes/known", keys=[p.key for p in probes])}
    return [probe for probe in probes if probe.key not in known]


def add_answers(
    database: Database, answered: Mapping[Probe, Sequence[Answer]], request_limit: int | None = None
) -> None:
    """With a limit, the probes count as requests', and are dropped once there are that many."""
    requested = request_limit is not None
    rows = [_row(probe, answers) for probe, answers in answered.items()]

    def add(transaction: Transaction) -> None:
        transaction.run("similes/raise_revision")
        if not requested or transaction.run("similes/requested")[0]["probes"] < request_limit:
            transaction.run("similes/add", probes=rows, requested=requested)

    database.transact(add)


def forget(database: Database, kept_recipes: Collection[str]) -> int:
    """Delete the probes of every other recipe, and say how many they were."""

    def forget_some(transaction: Transaction) -> int:
        transaction.run("similes/raise_revision")
        limit = PROBES_FORGOTTEN_AT_ONCE
        (row,) = transaction.run("similes/forget", kept=list(kept_recipes), limit=limit)
        return int(row["probes"])

    return sum(iter(lambda: database.transact(forget_some), 0))


def _row(probe: Probe, answers: Sequence[Answer]) -> dict[str, Any]:
    def edge(answer: Answer) -> dict[str, Any]:
        attribute, vehicle = probe.question.completed(answer.word)
        return {**answer._asdict(), "attribute": attribute, "vehicle": vehicle}

    return {
        **probe.question._asdict(),
        "key": probe.key,
        "recipe": probe.recipe,
        "model": probe.model,
        "answers": list(map(edge, answers)),
    }


class SimilePageQuery(NamedTuple):
    size: int
    after: SimilePosition | None = None
    tenor: str | None = None
    attribute: str | None = None
    vehicle: str | None = None
    about: tuple[str, ...] | None = None  # any part may be any of these
    public: bool = False  # then nothing is shown that may be private to whoever typed it


class Page(NamedTuple):
    similes: list[tuple[SimilePosition, Simile]]
    total: int


def read_pages(
    database: Database,
    queries: Sequence[SimilePageQuery],
    recipes: list[str],
    in_dictionary: Callable[[str], bool],
) -> list[Page]:
    """Letter case is ignored. Offensive answers, and those of other recipes, are left out."""
    pages = [_parameters(index, query) for index, query in enumerate(queries)]
    filtered = [page for page in pages if page["words"] is not None]
    is_public = any(query.public for query in queries)
    common = _common_phrases(database, in_dictionary) if is_public else []
    wanted = {"recipes": recipes, "rejected": spelled_out(database), "common": common}
    rows = database.read("similes/list_about", pages=filtered, **wanted) if filtered else []
    by_index = {row["index"]: row for row in rows}
    for page in pages:
        if page["words"] is None:
            (by_index[page["index"]],) = database.read("similes/list_all", **wanted, **page)
    return [
        Page(list(map(_positioned, row["edges"])), row["total"])
        for _, row in sorted(by_index.items())
    ]


def _common_phrases(database: Database, in_dictionary: Callable[[str], bool]) -> list[str]:
    """Of all that questions have had, the words of a dictionary and the values of the graph."""
    (typed,) = database.read("similes/typed")[0]
    others, words = partition(in_dictionary, typed)
    rows = [[text, normalise(text)] for text in others]
    return ["", *words, *database.read("similes/among_values", rows=rows)[0]["texts"]]


def _parameters(index: int, query: SimilePageQuery) -> dict[str, Any]:
    # In the order of how few edges a word is likely to have: the search starts from the first.
    parts = {"tenor": query.tenor, "vehicle": query.vehicle, "attribute": query.attribute}
    given = [text for text in parts.values() if text is not None]
    words = query.about if query.about is not None else given[:1] or None
    return {
        "index": index,
        "size": query.size,
        "public": query.public,
        "after": query.after and list(query.after),
        "words": None if words is None else list(map(simile_word, words)),
        **{part: text and simile_word(text) for part, text in parts.items()},
    }


def _positioned(edge: dict[str, Any]) -> tuple[SimilePosition, Simile]:
    position = (-edge["score"], edge.pop("probe"), edge["sentence"])
    stock = is_stock(edge["attribute"], edge["vehicle"], edge["score"])
    return position, Simile(tenor=edge.pop("tenor") or None, stock=stock, **edge)
