"""What a build's options did, for the user who would otherwise not see it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from more_itertools import chunked

from synograph.core.progress import Progress
from synograph.core.words import plural
from synograph.graph import properties
from synograph.graph.database import Database
from synograph.mining.miner import Miner
from synograph.mining.options import BuildOptions
from synograph.text.lexicon import index_of
from synograph.text.spelling import normalise

SELECTING = ("properties", "all_properties")  # these leave a mined property as it is
LONGEST_PHRASE = 4  # words
PROPERTIES_AT_ONCE = 20


def note_changed_options(
    progress: Progress, before: BuildOptions, after: BuildOptions, again: int
) -> None:
    """`again` counts the properties that this build wants and an earlier one has mined."""
    old, new = _settings(before), _settings(after)
    changed = [
        f"--{name.removesuffix('s').replace('_', '-')}"
        for name in new
        if name not in SELECTING and _plain(old.get(name, new[name])) != _plain(new[name])
    ]
    if changed and again:
        earlier = plural(again, "property is", "properties are")
        progress.note(
            f"This build differs from the last in {' and '.join(changed)}, so {earlier} mined "
            "again, and synsets may change. The store remembers the new setting."
        )


def _settings(options: BuildOptions) -> dict[str, object]:
    models = {} if options.fast else options.mining_settings().model_dump()
    return {name: value for name, value in vars(options).items() if name != "models"} | models


def _plain(option: object) -> object:
    """Without the differences that storing it makes, or that naming its default does."""
    return list(option) if isinstance(option, tuple) else None if option == "default" else option


@dataclass(frozen=True)
class LexiconUse:
    path: str
    groups: int
    touched: int  # groups with a term that is a mined value, or some words of one
    ambiguous: int  # terms that were left out, because they are mapped onto several


def lexicon_uses(database: Database, miner: Miner, iris: Collection[str]) -> list[LexiconUse]:
    if not (paths := miner.options.lexicons):
        return []
    lexicons = dict(zip(paths, miner.lexicons, strict=True))
    indexes = {path: index_of(lexicon, normalise) for path, lexicon in lexicons.items()}
    touched: dict[str, set[int]] = {path: set() for path in paths}
    for phrase in _phrases(database, iris):
        for path, index in indexes.items():
            touched[path].update(index(phrase))
    return [
        LexiconUse(path, len(lexicon.groups), len(touched[path]), lexicon.ambiguous)
        for path, lexicon in lexicons.items()
    ]


def _phrases(database: Database, iris: Collection[str]) -> Iterator[str]:
    for batch in chunked(iris, PROPERTIES_AT_ONCE):
        for values in properties.values(database, batch).values():
            for value in values:
                yield (norm := normalise(value.text))
                words = norm.split()
                for length in range(1, min(len(words), LONGEST_PHRASE + 1)):
                    yield from (
                        " ".join(words[at : at + length]) for at in range(len(words) - length + 1)
                    )
