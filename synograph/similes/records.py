"""A simile with one part missing, the words that may complete it, and which a caller gets."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum
from typing import Literal, NamedTuple

from pydantic import Field

from synograph.core.digests import digest
from synograph.core.errors import InputError
from synograph.core.settings import SettingsGroup
from synograph.similes.stock import is_stock

Task = Literal["interpret", "generate"]
LanguageCode = Literal["en", "zh"]

TASKS: tuple[Task, ...] = ("interpret", "generate")
LANGUAGES: tuple[LanguageCode, ...] = ("en", "zh")

DEPTH = 100  # answers that a probe keeps
MOST_ANSWERS = 50
STALENESS = 6  # to novelty, a stock simile is like a word this many powers of ten commoner


class SimileQuestion(NamedTuple):
    task: Task
    language: LanguageCode
    tenor: str  # empty when generating without one
    given: str  # the vehicle to interpret, or the attribute to generate for
    verb: str = ""  # of manner, in place of "is", with its auxiliaries

    @property
    def is_about_verb(self) -> bool:
        """Whether the verb is itself the attribute, as in "ran like the wind"."""
        return self.task == "generate" and self.given in self.verb.split()

    def completed(self, word: str) -> tuple[str, str]:
        """The attribute and the vehicle."""
        return (word, self.given) if self.task == "interpret" else (self.given, word)


class Answer(NamedTuple):
    word: str
    score: float  # the probability that the ensemble gives the word, in all its forms
    commonness: float  # on the Zipf scale: the power of ten of its uses in a billion words
    offensive: bool
    sentence: str
    stock: bool = False  # worked out when answers are chosen, and never stored


@dataclass(frozen=True)
class Simile:
    """In "Love is as thorny as a rose", the tenor is love and the vehicle is rose."""

    tenor: str | None
    attribute: str
    vehicle: str
    score: float
    sentence: str
    model: str
    task: Task
    stock: bool = False  # whether it is a cliche, such as "as cold as ice"


class Probe(NamedTuple):
    """A question as put to one model with one ensemble. Its answers are stored under its key."""

    question: SimileQuestion
    model: str
    recipe: str  # a hash of all but the question that decides the answers

    @property
    def key(self) -> str:
        *parts, verb = self.question
        return digest((self.recipe, *parts, *filter(None, [verb])))

    def _marked(self, answers: Sequence[Answer]) -> list[Answer]:
        parts = self.question.completed
        return [each._replace(stock=is_stock(*parts(each.word), each.score)) for each in answers]

    def similes(self, answers: Sequence[Answer], selection: "AnswerFilter") -> list[Simile]:
        task, _, tenor, _, _ = question = self.question
        return [
            Simile(
                tenor or None,
                *question.completed(a.word),
                a.score,
                a.sentence,
                self.model,
                task,
                a.stock,
            )
            for a in selection.apply(self._marked(answers))
        ]


@dataclass(frozen=True)
class AnswerFilter:
    first: int = 10
    novelty: float = 0
    offensive: bool = False
    fresh: bool = False  # whether to leave out stock similes

    def __post_init__(self) -> None:
        if not 0 <= self.first <= MOST_ANSWERS:
            raise InputError(f"Ask for 0 to {MOST_ANSWERS} similes, not {self.first}.")
        if not 0 <= self.novelty <= 1:
            raise InputError(f"Novelty is from 0 to 1, not {self.novelty}.")

    def apply(self, answers: Sequence[Answer]) -> list[Answer]:
        rescored = _favour_rare(answers, self.novelty) if self.novelty and answers else answers
        decent = (answer for answer in rescored if self.offensive or not answer.offensive)
        wanted = (answer for answer in decent if not (self.fresh and answer.stock))
        return sorted(wanted, key=lambda answer: (-answer.score, answer.word))[: self.first]


def _favour_rare(answers: Sequence[Answer], novelty: float) -> list[Answer]:
    """Divide each probability by a power of the word's frequency, and keep their sum."""
    weights = [a.score / 10 ** (novelty * (a.commonness + STALENESS * a.stock)) for a in answers]
    scale = fsum(answer.score for answer in answers) / fsum(weights)  # exact in any order
    return [a._replace(score=weight * scale) for a, weight in zip(answers, weights, strict=True)]


class SimileSettings(SettingsGroup):
    """The models and patterns that similes come from, and what a server lets requests do."""

    heading = "Simile settings"

    simile_model: str = Field(
        "answerdotai/ModernBERT-large",
        description="Complete English similes with this masked language model.",
    )
    simile_model_zh: str = Field(
        "google-bert/bert-base-chinese",
        description="Complete Chinese similes with this masked language model.",
    )
    simile_patterns: str = Field(
        "default",
        description="Use these patterns: default, searched, paper, all, single, or a list of ids.",
    )
    simile_probing: bool = Field(True, description="Let requests run the model for new similes.")
    simile_queue: int = Field(
        16, ge=1, description="Let this many new similes wait for the model in each server process."
    )
    simile_probes_per_request: int = Field(
        5, ge=1, description="Let one request ask for this many new similes."
    )
    simile_store_limit: int = Field(
        10_000, ge=0, description="Let requests store the answers to this many new questions."
    )
