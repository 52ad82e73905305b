"""Write labels into a property graph: beside each value, or over it."""

import pickle
import secrets
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import IO, Any, NamedTuple

from more_itertools import chunked

from synograph.core.elements import CLEAN_SUFFIX, LABELS, TYPES, Edit, property_name
from synograph.core.errors import InputError, StoreError
from synograph.core.facts import Fact
from synograph.graph.backup import new_file
from synograph.graph.user_graph import UserGraph
from synograph.normalize.writers.neo4j.renames import HEADING, renaming
from synograph.normalize.writers.neo4j.report import GraphReport
from synograph.normalize.writers.neo4j.undo import EDITS_AT_ONCE, save_undo
from synograph.normalize.writers.writer import PART_SEPARATOR, Replacements, Written
from synograph.workspace import Workspace

NOT_TEXT = False  # in place of a date, a number or the like, which an undo file might not hold


class Held(NamedTuple):
    """What one element had under one key, when it was read."""

    is_node: bool
    id: str
    key: str
    properties: tuple[str, ...]  # one for each of its labels
    value: str | list[str]
    clean: Any  # under the clean key


class Planned(NamedTuple):
    property: str
    edit: Edit | None  # none if an earlier run has made it
    replaced: list[Fact]
    overwrites: bool


class GraphWriter:
    def __init__(
        self,
        workspace: Workspace,
        graph: UserGraph,
        iris: Collection[str],
        spool: IO[bytes],
        *,
        force: bool,
    ) -> None:
        """Only the `iris` match, since `person` is not `Person`. `spool` keeps what was read."""
        self._workspace, self._graph, self._iris = workspace, graph, iris
        self._spool, self._force = spool, force
        self._names: Counter[Fact] = Counter()  # labels and types
        self._deciding: dict[tuple[str, ...], str] = {}
        self.properties: Collection[str] = ()
        self.report = GraphReport()

    def values(self, wanted: Callable[[str], bool]) -> Counter[Fact]:
        """Of a node's labels, the one with the most values of a key decides that key."""
        counts: Counter[tuple[tuple[str, ...], str]] = Counter()
        with self._workspace.progress.task(f"Reading {self._graph.address}"):
            for page in chunked(self._read(set(filter(wanted, self._iris))), EDITS_AT_ONCE):
                pickle.dump(page, self._spool)
                counts.update((each.properties, item) for each in page for item in _items(each))
        sizes: Counter[str] = Counter()
        for (properties, _), count in counts.items():
            sizes.update(dict.fromkeys(properties, count))
        self._deciding = {own: max(own, key=lambda name: (sizes[name], name)) for own, _ in counts}
        values = Counter(self._names)
        for (properties, item), count in counts.items():
            values[Fact("", self._deciding[properties], item)] += count
        self.properties = {value.property for value in values}
        return values

    def write(self, replacements: Replacements, beside: Collection[str] = ()) -> Written:
        def planned() -> Iterator[Planned]:
            return self._planned(replacements, beside)

        undo = self._protect(planned, beside)
        replaced: Counter[Fact] = Counter()
        outdated = 0
        with self._workspace.progress.task("Writing") as advance:
            for page in chunked(planned(), EDITS_AT_ONCE):
                made = self._change([each.edit for each in page if each.edit], undo)
                for each in page:
                    if each.edit is None or next(made):
                        replaced.update(each.replaced)
                    else:
                        outdated += len(each.replaced)
                advance(len(page))
        self.report = GraphReport(outdated, undo, self._renames(replacements))
        return Written(replaced)

    def _read(self, wanted: set[str]) -> Iterator[Held]:
        @cache
        def properties(names: tuple[str, ...], key: str) -> tuple[str, ...]:
            return tuple(sorted(wanted & {property_name(name, key) for name in names or ("",)}))

        for is_node, naming in ((True, LABELS), (False, TYPES)) if wanted else ():
            for id, names, pairs in self._graph.elements(wanted, of_nodes=is_node, with_clean=True):
                if naming in wanted:
                    self._names.update(Fact("", naming, name) for name in names)
                has = dict(pairs)
                for key, value in pairs:
                    if (own := properties(tuple(names), key)) and _is_text(value):
                        clean = has.get(key + CLEAN_SUFFIX)
                        held = Held(is_node, id, key, own, value, _portable(clean))
                        if _items(held):
                            yield held

    def _spooled(self) -> Iterator[Held]:
        end = self._spool.seek(0, 2)
        self._spool.seek(0)
        while self._spool.tell() < end:
            yield from pickle.load(self._spool)

    def _planned(self, replacements: Replacements, beside: Collection[str]) -> Iterator[Planned]:
        for held in self._spooled():
            is_node, id, key, properties, value, clean = held
            property = self._deciding[properties]
            facts = [Fact("", property, item) for item in _items(held, with_blank=True)]
            texts = [text for fact in facts for text in replacements.get(fact, [fact.lexical])]
            new = PART_SEPARATOR.join(texts) if isinstance(value, str) else texts
            replaced = [fact for fact in facts if fact in replacements]
            if property in beside:
                copy = key + CLEAN_SUFFIX
                edit = Edit(is_node, id, {key: value, copy: clean}, {copy: new})
                is_done = new == clean
                overwrites = clean is not None and not is_done
                yield Planned(property, None if is_done else edit, replaced, overwrites)
            elif replaced:
                yield Planned(property, Edit(is_node, id, {key: value}, {key: new}), replaced, True)

    def _protect(
        self, planned: Callable[[], Iterator[Planned]], beside: Collection[str]
    ) -> str | None:
        """Save what is the user's and would be overwritten. Returns the file, if there is any.

        The store remembers which clean keys are Synograph's, and so may be written again.
        """
        workspace, graph = self._workspace, self._graph
        store = workspace.writable() if beside else workspace.database()
        ours = {name for (name,) in store.read("cleaned/of_graph", graph=graph.id) if beside}

        def losing() -> Iterator[Planned]:
            return (each for each in planned() if each.overwrites and each.property not in ours)

        file = None
        for each in losing() if beside else ():
            is_text = each.edit and NOT_TEXT not in each.edit.expected.values()
            if not (self._force and is_text):
                raise InputError(
                    f"The graph has other values under {each.property}{CLEAN_SUFFIX}, and nothing "
                    "was changed. Choose other properties with --property"
                    + (", or give --force to overwrite them." if is_text else ".")
                )
        if next(losing(), None):
            file = new_file(workspace.settings.store, f"undo-{secrets.token_hex(2)}")
            save_undo(file, graph, (each.edit for each in losing() if each.edit))
            # Now, since an interruption would leave no summary.
            workspace.progress.note(f"Saved the values that will be overwritten in {file}")
        if cleaned := sorted(set(beside) - ours - {LABELS, TYPES}):
            store.write("cleaned/add", graph=graph.id, properties=cleaned)
        return str(file) if file else None

    def _change(self, edits: Sequence[Edit], undo: str | None) -> Iterator[bool]:
        """Whether each was made."""
        try:
            made = self._graph.change(edits) if edits else set()
        except StoreError as error:
            way_back = f", or undo it with --undo {undo}" if undo else ""
            raise type(error)(
                f"{error} Some values may have been written. Run the command again{way_back}"
            ) from error
        return (place in made for place in range(len(edits)))

    def _renames(self, replacements: Replacements) -> str:
        statements = "".join(
            renaming(name.property, name.lexical, replacements[name][0])
            for name in sorted(self._names)
            if len(replacements.get(name, ())) == 1
        )
        return statements and HEADING + statements


def _portable(value: Any) -> Any:
    return value if value is None or _is_text(value) else NOT_TEXT


def _is_text(value: Any) -> bool:
    return all(isinstance(each, str) for each in (value if isinstance(value, list) else [value]))


def _items(held: Held, *, with_blank: bool = False) -> list[str]:
    items = [held.value] if isinstance(held.value, str) else held.value
    return [item for item in items if with_blank or item.strip()]
