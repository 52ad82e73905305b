"""The synonyms to train on. A group is a sequence of expressions, the commonest first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import regex
from wordfreq import get_frequency_dict

from synograph.core.errors import InputError
from synograph.core.synsets import Synset
from synograph.ingest.lexicons import read_lexicon
from synograph.lookup.reader import Reader
from synograph.text.wordnet import FILE_SUFFIXES, WordNet, load_wordnet
from synograph.workspace import Workspace

Synonyms = dict[str, list[str]]  # from a commonest expression to the others

HAN = regex.compile(r"\p{Han}")


def synset_groups(synsets: Iterable[Synset], *, expansions: bool) -> Iterator[list[str]]:
    """Placeholders are left out: "unknown" and "none" are not synonyms in a sentence."""
    for synset in sorted(synsets, key=lambda synset: -synset.count):
        if not synset.placeholder:
            generated = [expression.text for expression in synset.expressions if expansions]
            yield [member.text for member in synset.members] + generated


def lexicon_groups(groups: Iterable[Sequence[str]]) -> Iterator[list[str]]:
    """A lexicon has no counts, so the language's own stand in. Ties keep the file's order."""
    return (sorted(group, key=frequency, reverse=True) for group in groups)


def wordnet_groups(wordnet: WordNet) -> Iterator[list[str]]:
    """The words that share their commonest sense, in their commonest part of speech."""
    by_sense: dict[object, list[str]] = {}
    for lemma in sorted({lemma for pos in FILE_SUFFIXES for lemma in wordnet.lemmas(pos)}):
        if frequency(lemma):
            parts = (pos for pos in FILE_SUFFIXES if wordnet.is_lemma(lemma, pos))
            usual = max(parts, key=lambda pos: wordnet.frequency(lemma, pos))
            by_sense.setdefault(wordnet.senses(lemma, usual)[0], []).append(lemma)
    return lexicon_groups(by_sense.values())


def collect_synonyms(groups: Iterable[Sequence[str]]) -> Synonyms:
    """An expression stays with the first group that has it, so none is pulled two ways.

    A later group with the same commonest expression adds its others to that first one.
    """
    synonyms: Synonyms = {}
    pulled: set[str] = set()
    for group in groups:
        free = [text for text in dict.fromkeys(group) if text not in pulled]
        if variants := [text for text in free[1:] if text not in synonyms]:
            synonyms.setdefault(free[0], []).extend(variants)
            pulled.update(variants)
    return synonyms


def frequency(text: str) -> float:
    """The text's share of all words, or 0 if it is rare or a phrase."""
    return get_frequency_dict("zh" if HAN.search(text) else "en").get(text.lower(), 0)


@dataclass(frozen=True)
class Sources:
    synsets: bool = True  # the store's
    properties: Sequence[str] = ()  # by default, all
    expansions: bool = True
    lexicons: Sequence[str | PathLike[str]] = ()
    wordnet: bool = False


def gather_synonyms(workspace: Workspace, sources: Sources) -> Synonyms:
    settings, progress = workspace.settings, workspace.progress
    others = [
        group
        for path in sources.lexicons
        for group in lexicon_groups(read_lexicon(Path(path)).groups)
    ]
    if sources.wordnet:
        others += wordnet_groups(load_wordnet(settings, progress))
    mined = []
    if sources.synsets and (workspace.has_store() or sources.properties or not others):
        synsets = Reader(workspace).all_synsets(sources.properties)
        mined = list(synset_groups(synsets, expansions=sources.expansions))
    synonyms = collect_synonyms(mined + others)
    if not synonyms:
        raise InputError(
            "Nothing to learn from: there are no synonyms. "
            "Mine some with `synograph build FILE`, or give --lexicon or --wordnet."
        )
    return synonyms
