"""A flag for every setting, which means the same before and after a command's name."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click
from click.core import ParameterSource
from pydantic import ByteSize

from synograph.cli.help import Option
from synograph.cli.output import ConsoleProgress
from synograph.core.settings import SettingsGroup
from synograph.settings import SETTING_NAMES, SETTINGS_GROUPS

if TYPE_CHECKING:
    from synograph.facade import Synograph

METAVARS = {int: "INTEGER", float: "FLOAT", Path: "PATH", ByteSize: "SIZE"}


def given_settings() -> dict[str, Any]:
    """What the flags have set so far. A command may add to it."""
    given: dict[str, Any] = click.get_current_context().meta.setdefault(__name__, {})
    return given


def add_setting_flags(command: click.Command, *, listed: bool = True) -> None:
    """Give them to the command and all below it. Only the top one's help lists them all."""
    for group in SETTINGS_GROUPS:
        add_group_flags(command, group, listed=listed)
    if isinstance(command, click.Group):
        for child in command.commands.values():
            add_setting_flags(child, listed=False)


def add_group_flags(
    command: click.Command, group: type[SettingsGroup], *, listed: bool = True
) -> None:
    own = {flag for parameter in command.params for flag in parameter.opts}
    for name, field in group.model_fields.items():
        flag = f"--{name.replace('_', '-')}"
        if flag not in own:
            default = field.get_default(call_default_factory=True)
            option = Option(
                [f"{flag}/--no-{flag[2:]}" if field.annotation is bool else flag],
                metavar=next(filter(None, map(METAVARS.get, _types(field.annotation))), None),
                default=_as_typed(default),
                help=field.description,
                heading=group.heading,
                hidden=not listed and name != "store",
                expose_value=False,
                callback=_apply,
            )
            command.params.append(option)


def _types(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) or (annotation,)


def _as_typed(default: object) -> str | bool | None:
    """Click only shows a default and passes text on. The setting's group checks it."""
    if isinstance(default, ByteSize):
        return default.human_readable()
    return default if isinstance(default, bool | None) else str(default) or None


def _apply(context: click.Context, parameter: click.Parameter, value: Any) -> None:
    # A default that was passed on would hide the setting's variable.
    if context.get_parameter_source(parameter.name) is ParameterSource.COMMANDLINE:
        given_settings()[parameter.name] = value


def synograph_settings() -> dict[str, Any]:
    return {name: value for name, value in given_settings().items() if name in SETTING_NAMES}


def open_synograph() -> "Synograph":
    """Closed when the command ends."""
    # Imported late, so that --help and a usage error answer at once.
    from synograph.facade import Synograph

    synograph = Synograph(progress=ConsoleProgress(), **synograph_settings())
    return click.get_current_context().with_resource(synograph)
