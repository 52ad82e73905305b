"""Everything that a program may rely on, one promise to a line. The SDL has its own snapshot.

`python -m tests.surface.listing` adds new lines to the snapshots. It never takes one away.
"""

import ast
import dataclasses
import inspect
import typing
from functools import cached_property
from pathlib import Path

import click

import synograph
from synograph.api.app import create_app
from synograph.api.limits import ApiSettings
from synograph.build.load import LoadOptions
from synograph.cli.main import main
from synograph.export.export import ExportOptions
from synograph.models.training.plan import Boosting, Schedule
from synograph.settings import SETTINGS_GROUPS
from synograph.training.synonyms import Sources

# What the methods that take **options pass them to.
OPTION_GROUPS = (LoadOptions, ExportOptions, Schedule, Boosting, Sources)


def all_commands(command=main, path="synograph"):
    yield path, command
    for name, child in getattr(command, "commands", {}).items():
        yield from all_commands(child, f"{path} {name}")


def own_flags(command):
    """Without the settings, which every command takes."""
    shared = set() if command is main else {flag for each in main.params for flag in each.opts}
    options = (each for each in command.params if isinstance(each, click.Option))
    return [each for each in options if each.expose_value or shared.isdisjoint(each.opts)]


def commands():
    for path, command in all_commands():
        yield path
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        for position, argument in enumerate(arguments, 1):
            for choice in getattr(argument.type, "choices", [argument.name.upper()]):
                yield f"{path} {position}:{choice}"
        for option in own_flags(command):
            yield from (f"{path} {flag}" for flag in option.opts + option.secondary_opts)
            yield from (
                f"{path} {option.opts[-1]}={c}" for c in getattr(option.type, "choices", ())
            )


def routes():
    for route in create_app(synograph.Synograph(), ApiSettings(reconcile=True)).routes:
        if not route.path.startswith("/web/"):  # the page's own files
            yield from (route.path + each.path for each in getattr(route, "routes", ()))
            yield route.path


def python():
    yield from (f"synograph.{name}" for name in synograph.__all__)
    for group in SETTINGS_GROUPS:
        yield from (f"Synograph({name}=)" for name in group.model_fields)
    for group in OPTION_GROUPS:
        yield from (f"{group.__name__}({field.name}=)" for field in dataclasses.fields(group))

    graph = synograph.Synograph()
    parts = {"Synograph": graph, "Progress": synograph.Progress()}
    parts |= {f"Synograph.{name}": getattr(graph, name) for name in _parts(graph)}
    results = {}
    for owner, part in parts.items():
        yield from (f"{owner}.{name}" for name in _parts(part))
        for name, method in inspect.getmembers(type(part), inspect.isfunction):
            if not name.startswith("_"):
                yield from _signature(f"{owner}.{name}", getattr(part, name))
                _collect_records(_returned(method), results)
    for record, fields in results.items():
        yield from (f"{record.__name__}.{name}" for name in fields)


def _returned(method):
    """With the names that its module imports only for type checkers."""
    names = {}
    for node in ast.parse(inspect.getsource(inspect.getmodule(method))).body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            exec("\n".join(map(ast.unparse, node.body)), names)
    return typing.get_type_hints(method, localns=names)["return"]


def _parts(owner):
    lazy = (name for name, each in vars(type(owner)).items() if isinstance(each, cached_property))
    return {name for name in (*vars(owner), *lazy) if not name.startswith("_")}


def _signature(name, method):
    yield f"{name}()"
    for position, each in enumerate(inspect.signature(method).parameters.values(), 1):
        is_positional = each.kind is each.POSITIONAL_OR_KEYWORD
        written = f"{position}:{each.name}" if is_positional else str(each).partition(":")[0]
        yield f"{name}({written}{'' if each.default is each.empty else '='})"


def _collect_records(hint, found):
    for argument in typing.get_args(hint):
        _collect_records(argument, found)
    record = typing.get_origin(hint) or hint
    if (dataclasses.is_dataclass(record) or hasattr(record, "_fields")) and record not in found:
        fields = typing.get_type_hints(record)
        computed = inspect.getmembers(record, lambda each: isinstance(each, property))
        found[record] = [*fields, *(name for name, _ in computed if not name.startswith("_"))]
        for field in fields.values():
            _collect_records(field, found)


LISTINGS = {
    Path(__file__).with_name(f"{each.__name__}.txt"): each for each in (python, commands, routes)
}


def promised(snapshot):
    return set(snapshot.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    for snapshot, listing in LISTINGS.items():
        lines = sorted(promised(snapshot).union(listing()))
        snapshot.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
