"""How a store is mined: the options that it remembers, and the settings of one process."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from pydantic import Field

from synograph.core.errors import InputError
from synograph.core.settings import SettingsGroup

METHODS = ("default", "sem4sap")
THRESHOLD = 0.8  # the probability from which a link is sure


@dataclass(frozen=True)
class BuildOptions:
    properties: Sequence[str] = ()  # IRIs that are mined whatever their score
    all_properties: bool = False
    lexicons: Sequence[str] = ()  # absolute paths; every build reads them afresh
    method: str | None = None
    fast: bool = False
    threshold: float | None = None
    scorer: str | None = None  # an absolute path
    models: Mapping[str, Any] = field(default_factory=dict)  # those of MiningSettings that were set

    def __post_init__(self) -> None:
        if self.method not in (None, *METHODS):
            raise InputError(f"There is no method {self.method!r}. Choose {' or '.join(METHODS)}.")
        if self.threshold is not None and not 0 < self.threshold <= 1:
            raise InputError(f"The threshold is above 0 and up to 1, not {self.threshold}.")

    def updated(self, given: "BuildOptions", unset: Collection[str]) -> "BuildOptions":
        """Forget what `unset` names, then add what was given."""
        names = [each.name for each in fields(self)]
        if unknown := sorted(set(unset).difference(names)):
            raise InputError(f"Cannot unset {unknown[0]!r}. Choose from {', '.join(names)}.")
        kept = replace(self, **{name: getattr(BuildOptions(), name) for name in unset})
        return BuildOptions(
            properties=sorted({*kept.properties, *given.properties}),
            all_properties=given.all_properties or kept.all_properties,
            lexicons=sorted({*kept.lexicons, *given.lexicons}),
            method=given.method or kept.method,
            fast=given.fast or kept.fast,
            threshold=given.threshold or kept.threshold,
            scorer=given.scorer or kept.scorer,
            models={**kept.models, **given.models},
        )

    def mining_settings(self) -> "MiningSettings":
        """The defaults stand for the rest, whatever this process's variables say."""
        return MiningSettings.model_construct(**self.models)


class MiningSettings(SettingsGroup):
    """The models that mining uses."""

    heading = "Mining settings"

    encoder: str = Field(
        "sentence-transformers/all-MiniLM-L6-v2",
        description="Embed English values with this model.",
    )
    multilingual_encoder: str = Field(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="Embed values in other languages with this model.",
    )

    def chosen(self) -> dict[str, Any]:
        """Those that the user has set. A folder's path is made absolute."""
        return {
            name: str(folder.absolute())
            if isinstance(value, str) and (folder := Path(value).expanduser()).is_dir()
            else value
            for name, value in self.model_dump(exclude_unset=True).items()
        }
