"""Every group of settings. Each field becomes a flag, a variable and an argument of Synograph."""

from synograph.advice.settings import AdviceSettings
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
