"""Every group of settings. Each field becomes a flag, a variable and an argument of Synograph."""

from collections.abc import Mapping
from typing import Any

from synograph.advice.settings import AdviceSettings
from synograph.core.errors import InputError
from synograph.core.settings import Settings, SettingsGroup, SourceSettings
from synograph.decisions.decision import CurationSettings
from synograph.mining.options import MiningSettings
from synograph.similes.records import SimileSettings
from synograph.workers.settings import WorkerSettings

SETTINGS_GROUPS: tuple[type[SettingsGroup], ...] = (
    Settings,
    SourceSettings,
    WorkerSettings,
    MiningSettings,
    SimileSettings,
    CurationSettings,
    AdviceSettings,
)


SETTING_NAMES = {name for group in SETTINGS_GROUPS for name in group.model_fields}


def checked_settings(given: Mapping[str, Any]) -> Mapping[str, Any]:
    if unknown := sorted(given.keys() - SETTING_NAMES):
        raise InputError(f"There is no setting named {unknown[0]!r}.")
    return given
