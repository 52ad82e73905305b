"""The sentence patterns of data/patterns.toml, and how their opinions of a word add up."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from synograph.models.cloze import Cloze, Floats
from synograph.similes.languages.base import GAP, Language
from synograph.similes.records import LanguageCode, SimileQuestion, Task

DATA = files("synograph.similes") / "data"

_FILE = tomllib.loads((DATA / "patterns.toml").read_text(encoding="utf-8"))
TEMPLATES: dict[str, str] = _FILE["templates"]


class Gap(BaseModel):
    """One shape that the missing word may have, and how the words of that shape are scored."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    masks: int = Field(default=1, ge=1, le=8)  # how many tokens the word has
    article: str | None = None  # what stands before a vehicle; None is nothing, as in the paper
    weights: dict[str, float] = Field(min_length=1)  # by pattern
    commonness: float = 0
    offset: float = 0

    def score(self, log_probabilities: Floats, commonness: Floats) -> Floats:
        weights = np.array(list(self.weights.values()), np.float32)
        scores = weights @ log_probabilities + self.commonness * commonness + self.offset
        return scores.astype(np.float32)


Ensemble = tuple[Gap, ...]


@dataclass(frozen=True)
class PatternSet:
    """The patterns of one language and task."""

    masks: list[int]
    subsets: dict[str, list[str]]
    untrained: Ensemble  # what learning starts from

    @classmethod
    def of(cls, language: LanguageCode, task: Task) -> "PatternSet":
        table = _FILE[language][task]
        gaps = (
            Gap(
                masks=gap["masks"],
                article=gap.get("article"),
                # A word's probability is the product of its pieces'.
                weights=dict.fromkeys(gap["patterns"], gap["masks"] / len(gap["patterns"])),
            )
            for gap in table["weighted"]
        )
        return cls(table["masks"], table["subsets"], tuple(gaps))

    @property
    def names(self) -> set[str]:
        return set(self.subsets["all"]).union(*(gap.weights for gap in self.untrained))

    def unweighted(self, patterns: Sequence[str]) -> Ensemble:
        """The paper's equation 4: the mean of the patterns' log-probabilities."""
        weights = dict.fromkeys(patterns, 1 / len(patterns))
        return tuple(Gap(masks=count, weights=weights) for count in self.masks)


def clozes(language: Language, question: SimileQuestion, gap: Gap) -> list[Cloze]:
    """The question in each of the gap's patterns."""
    fields = language.fields(question.tenor, *question.completed(GAP), gap.article)
    halves = (_render(pattern, question, fields).split(GAP) for pattern in gap.weights)
    return [Cloze(before, gap.masks, after) for before, after in halves]


def sentence(language: Language, question: SimileQuestion, word: str, article: str | None) -> str:
    fields = language.fields(question.tenor, *question.completed(word), article)
    return _render(language.sentence_pattern, question, fields)


def _render(pattern: str, question: SimileQuestion, fields: dict[str, str]) -> str:
    template = TEMPLATES[pattern]
    if question.verb:
        own = _FILE["likeness" if question.is_about_verb else "manner"]
        template = own.get(pattern, own["p1"])
    text = template.format(verb=question.verb, **fields)
    return text[0].upper() + text[1:]
