"""Write docs/reference from the code.

python -m scripts.write_references
"""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click
import graphql
from more_itertools import map_reduce

import synograph
from synograph.api.graphql.schema import SDL_FILE
from synograph.cli.main import main
from synograph.settings import SETTINGS_GROUPS

FOLDER = Path(__file__).parents[1] / "docs/reference"
NOTICE = "<!-- Written by `python -m scripts.write_references`. Edit the code, not this page. -->"
SERVICES = ("Synograph", "Curation", "AdviceService", "Similes", "Training", "Server")
# Their defaults depend on the machine.
COMPUTED = {
    name
    for group in SETTINGS_GROUPS
    for name, field in group.model_fields.items()
    if field.default_factory
}


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    cells = ([one_line(cell).replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def fence(language: str, text: str) -> str:
    return f"```{language}\n{text.strip()}\n```"


def commands() -> Iterator[str]:
    yield "# Commands"
    yield (
        "`synograph COMMAND --help` prints the same text. Every command also takes the "
        "[settings](#settings)."
    )
    rows = (
        (f"[`{name}`](#{name})", each.get_short_help_str(limit=200))
        for name, each in main.commands.items()
    )
    yield table(("command", "what it does"), rows)
    for name, each in main.commands.items():
        yield from command(each, name)
    yield "## Settings"
    yield (
        "A setting can be given as a flag before or after the command, as an environment variable, "
        "or as an argument in Python. So `--page-cache`, `SYNOGRAPH_PAGE_CACHE` and "
        "`Synograph(page_cache=...)` are one setting."
    )
    yield from option_tables(main.params)


def command(shown: click.Command, path: str) -> Iterator[str]:
    yield f"{'#' * (2 + path.count(' '))} {path}"
    usage = shown.collect_usage_pieces(click.Context(shown))
    yield f"`synograph {path} {' '.join(usage)}`"
    yield shown.help
    settings = {flag for each in main.params for flag in each.opts}
    yield from option_tables(
        each for each in shown.params if each.expose_value or settings.isdisjoint(each.opts)
    )
    yield fence("sh", "\n".join(shown.examples))
    for name, each in getattr(shown, "commands", {}).items():
        yield from command(each, f"{path} {name}")


def option_tables(parameters: Iterable[click.Parameter]) -> Iterator[str]:
    options = (each for each in parameters if isinstance(each, click.Option) and not each.hidden)
    groups = map_reduce(options, lambda each: getattr(each, "heading", "Options"), option_row)
    for heading, rows in groups.items():
        yield table((heading, "effect"), rows)


def option_row(option: click.Option) -> tuple[str, str]:
    flags, text = option.get_help_record(click.Context(main, show_default=True))
    if option.name in COMPUTED:
        text = option.help
    return f"`{flags}`", text + " [repeatable]" * option.multiple


def python() -> Iterator[str]:
    yield "# Python"
    yield (
        "Every name here can be imported from `synograph`. Its modules are not public. "
        "The options are explained with the [commands](commands.md) of the same names."
    )
    yield "## clean"
    yield from function(synograph.clean)
    yield from public_class("Cleaned", "##")
    for name in SERVICES:
        yield from public_class(name, "##")
    others = sorted(set(synograph.__all__) - {"clean", "Cleaned", *SERVICES})
    errors = [name for name in others if name.endswith("Error")]
    yield "## Errors"
    yield table(("error", "kind of", "`code`", "meaning"), map(error_row, errors))
    yield "## Records"
    for name in others:
        if name not in errors:
            yield from public_class(name, "###")


def error_row(name: str) -> tuple[str, ...]:
    error = getattr(synograph, name)
    return f"`{name}`", f"`{error.__base__.__name__}`", f"`{error.code}`", error.__doc__


def parsed(definition: object) -> tuple[ast.stmt, list[str]]:
    """The source is quoted, because what `inspect` prints of types differs between Pythons."""
    source = textwrap.dedent(inspect.getsource(definition))
    return ast.parse(source).body[0], source.splitlines()


def public_class(name: str, level: str) -> Iterator[str]:
    shown = getattr(synograph, name)
    yield f"{level} {name}"
    yield from docstring(parsed(shown)[0])
    owners = [each for each in reversed(shown.__mro__) if each.__module__.startswith("synograph")]
    if fields := [line for each in owners for line in field_lines(each)]:
        yield fence("text", "\n".join(fields))
    for key, member in vars(shown).items():
        member = getattr(member, "func", None) or getattr(member, "fget", member)
        is_shown = not key.startswith("_") or (key == "__init__" and name == "Synograph")
        if not (is_shown and inspect.isfunction(member)):
            continue
        # A record's methods are the package's own, unless they have an example.
        if name in SERVICES or ">>>" in (member.__doc__ or ""):
            yield f"{level}# `{name}.{key}`"
            yield from function(member)


def field_lines(record: type) -> Iterator[str]:
    node, lines = parsed(record)
    for each in node.body:
        if isinstance(each, ast.AnnAssign):
            field = f"{each.target.id}: {ast.unparse(each.annotation)}"
            comment = "".join(lines[each.end_lineno - 1].partition("  # ")[1:])
            if not field.startswith("_") and "ClassVar" not in field:
                yield field + comment
        elif "property" in decorators(each) and not each.name.startswith("_"):
            yield f"{each.name}: {ast.unparse(each.returns)}"


def decorators(node: ast.stmt) -> list[str]:
    return [ast.unparse(each) for each in getattr(node, "decorator_list", ())]


def function(definition: object) -> Iterator[str]:
    node, lines = parsed(definition)
    header = "\n".join(lines[node.lineno - 1 : node.body[0].lineno - 1])
    header = re.sub(r"\bself\b,?\s*", "", header).removeprefix("def ").removesuffix(":")
    if "cached_property" in decorators(node):
        header = header.replace("() ->", ":")
    yield fence("text", header)
    yield from docstring(node)


def docstring(node: ast.stmt) -> Iterator[str]:
    text, prompt, examples = (ast.get_docstring(node) or "").partition(">>>")
    yield text.strip()
    if prompt:
        yield fence("pycon", prompt + examples)


def graphql_schema() -> Iterator[str]:
    schema = graphql.build_schema(SDL_FILE.read_text(encoding="utf-8"))
    yield "# GraphQL"
    yield (
        "This page describes [schema.graphql](../../synograph/api/schema.graphql). "
        "[The API](../api.md) has examples, limits and error codes. A type whose name ends in "
        "`Connection` is one [page](../api.md#pages) of a list."
    )
    roots = {"Queries": schema.query_type, "Mutations": schema.mutation_type}
    for title, root in roots.items():
        yield f"## {title}"
        for name, field in root.fields.items():
            yield f"### `{name}`"
            yield f"{one_line(field.description)} It returns `{field.type}`."
            if field.args:
                rows = ((f"`{typed(*each)}`", each[1].description) for each in field.args.items())
                yield table(("argument", "meaning"), rows)
    yield "## Types"
    for name, kind in sorted(schema.type_map.items()):
        if (
            kind.ast_node
            and kind not in roots.values()
            and not name.endswith(("Connection", "Edge"))
        ):
            yield from graphql_type(kind)


def graphql_type(kind: graphql.GraphQLNamedType) -> Iterator[str]:
    yield f"### {kind.name}"
    yield one_line(kind.description)
    if isinstance(kind, graphql.GraphQLEnumType):
        yield f"Its values are {', '.join(f'`{name}`' for name in kind.values)}."
    elif fields := getattr(kind, "fields", None):
        rows = ((f"`{typed(name, each)}`", described(each)) for name, each in fields.items())
        yield table(("field", "meaning"), rows)


def typed(name: str, item: graphql.GraphQLField | graphql.GraphQLArgument) -> str:
    arguments = ", ".join(typed(*each) for each in getattr(item, "args", {}).items())
    default = getattr(item.ast_node, "default_value", None)
    return (
        f"{name}{f'({arguments})' if arguments else ''}: {item.type}"
        f"{f' = {graphql.print_ast(default)}' if default else ''}"
    )


def described(field: graphql.GraphQLField) -> str:
    arguments = getattr(field, "args", {}).items()
    own = (f"`{k}`: {v.description}" for k, v in arguments if k not in ("first", "after"))
    return " ".join([field.description or "", *own])


def references() -> dict[str, str]:
    pages = {"commands.md": commands, "python.md": python, "graphql.md": graphql_schema}
    return {
        name: "\n\n".join(filter(None, [NOTICE, *parts()])) + "\n" for name, parts in pages.items()
    }


if __name__ == "__main__":
    for name, text in references().items():
        (FOLDER / name).write_text(text, encoding="utf-8")
