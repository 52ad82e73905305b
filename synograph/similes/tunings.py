"""What searches have found for each model: those shipped with Synograph, and a store's own."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel, TypeAdapter, model_validator

from synograph.core.errors import InputError
from synograph.similes.patterns import DATA, TEMPLATES, Ensemble, PatternSet
from synograph.similes.records import LanguageCode, Task


class Tuning(BaseModel):
    model: str
    language: LanguageCode
    task: Task
    searched: list[str]  # the best subset
    default: Ensemble

    @model_validator(mode="after")
    def _check_patterns(self) -> Self:
        used = set(self.searched).union(*(gap.weights for gap in self.default))
        if not (self.searched and self.default and used <= self._patterns.names):
            raise ValueError(f"its patterns must be some of {sorted(self._patterns.names)}")
        return self

    @property
    def _patterns(self) -> PatternSet:
        return PatternSet.of(self.language, self.task)

    def methods(self) -> dict[str, Ensemble]:
        subsets = {**self._patterns.subsets, "searched": self.searched}
        plain = {name: self._patterns.unweighted(subset) for name, subset in subsets.items()}
        return {**plain, "default": self.default}

    def ensemble(self, choice: str) -> Ensemble:
        """A method by name, or the mean of those patterns in a list that suit this task."""
        methods = self.methods()
        if choice in methods:
            return methods[choice]
        listed = {name.strip() for name in choice.split(",")}
        if not listed <= TEMPLATES.keys():
            raise InputError(
                f"The patterns {choice!r} are not {', '.join(methods)}, "
                "or a list of patterns such as p1,p5."
            )
        suitable = sorted(listed & self._patterns.names)
        return self._patterns.unweighted(suitable) if suitable else self.default


_TUNINGS = TypeAdapter(list[Tuning])


def find_tuning(saved: str | None, model: str, language: LanguageCode, task: Task) -> Tuning:
    """The one in `saved` for this model, or else that shipped for it, or for the default model."""
    ours, shipped = (
        [each for each in _parsed(text) if (each.language, each.task) == (language, task)]
        for text in (saved, (DATA / "tunings.json").read_text(encoding="utf-8"))
    )
    return (
        [tuning for tuning in ours if tuning.model == model]
        # The hub knows "google-bert/bert-base-uncased" as "bert-base-uncased" too.
        or [tuning for tuning in shipped if Path(tuning.model).name == Path(model).name]
        or shipped
    )[0]


def with_tunings(saved: str | None, tunings: list[Tuning]) -> str:
    merged = {(t.model, t.language, t.task): t for t in [*_parsed(saved), *tunings]}
    return _TUNINGS.dump_json(list(merged.values()), exclude_defaults=True).decode()


def _parsed(text: str | None) -> list[Tuning]:
    return _TUNINGS.validate_json(text) if text else []
