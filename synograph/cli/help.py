"""How --help is laid out: commands before options, both under headings, and then examples."""

from collections.abc import Callable, Iterable
from functools import partial
from inspect import cleandoc
from typing import Any, TypeVar

import click
from more_itertools import map_reduce

F = TypeVar("F", bound=Callable[..., Any])

Row = tuple[str, str]

GENERAL = "Options"


class Option(click.Option):
    def __init__(self, *arguments: Any, heading: str = GENERAL, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.heading = heading


def options_under(heading: str) -> Callable[..., Callable[[F], F]]:
    """A `click.option` for the options that --help lists under this heading."""
    return partial(click.option, cls=Option, heading=heading)


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """One decorator for the arguments and options that several commands share."""

    def decorate(command: F) -> F:
        for each in reversed(decorators):
            command = each(command)
        return command

    return decorate


class Command(click.Command):
    """Its docstring ends with "Examples:" and a command on each line."""

    def __init__(self, *arguments: Any, heading: str = "Commands", **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.heading = heading
        self.help, _, examples = cleandoc(self.help or "").partition("\n\nExamples:\n")
        self.examples = cleandoc(examples).splitlines()

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [
            (getattr(each, "heading", GENERAL), (row[0], row[1] + "  [repeatable]" * each.multiple))
            for each in self.get_params(ctx)
            if isinstance(each, click.Option) and (row := each.get_help_record(ctx))
        ]
        _write_sections(formatter, sorted(rows, key=lambda row: row[0] != GENERAL))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples"):
            # They are not wrapped, so that they can be pasted.
            formatter.write("".join(f"  {example}\n" for example in self.examples))
        super().format_epilog(ctx, formatter)


class Group(Command, click.Group):
    """It lists its commands in the order in which they were added."""

    command_class = Command

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [
            (each.heading, (name, each.get_short_help_str(limit=200)))
            for name, each in self.commands.items()
            if isinstance(each, Command)
        ]
        _write_sections(formatter, rows)
        super().format_options(ctx, formatter)


def _write_sections(formatter: click.HelpFormatter, rows: Iterable[tuple[str, Row]]) -> None:
    for heading, own in map_reduce(rows, lambda row: row[0], lambda row: row[1]).items():
        with formatter.section(heading):
            formatter.write_dl(own)
