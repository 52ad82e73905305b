import ast
import dataclasses
import doctest
import inspect
from functools import cached_property
from typing import Any, ClassVar, get_args, get_origin, get_type_hints

import pytest

import synograph
from synograph.build.options import LoadOptions
from synograph.ingest.sources import Source
from synograph.models.training.plan import Schedule
from synograph.normalize.categories.lists import Categories

PUBLIC = {name: getattr(synograph, name) for name in synograph.__all__}
SERVICES = ["Synograph", "Server", "Similes", "Training", "AdviceService", "Curation"]
METHODS = {
    f"{service}.{name}": method
    for service in SERVICES
    for name, method in vars(PUBLIC[service]).items()
    if inspect.isfunction(method) and not name.startswith("_")
}


def hints(function):
    """A result type that is imported only for type checkers resolves as a public name."""
    return get_type_hints(function, localns=PUBLIC | {"Source": Source, "Categories": Categories})


def own_classes(annotation):
    origin = get_origin(annotation) or annotation
    if inspect.isclass(origin) and origin.__module__.startswith("synograph"):
        yield origin
    for argument in get_args(annotation) if origin is not ClassVar else ():
        yield from own_classes(argument)


@pytest.mark.parametrize("name", PUBLIC)
def test_every_result_type_is_importable(name):
    results = [hint for key, hint in get_type_hints(PUBLIC[name]).items() if key[0] != "_"]
    for key, member in vars(PUBLIC[name]).items():
        function = member.func if isinstance(member, cached_property) else member
        if inspect.isfunction(function) and key[0] != "_":
            results.append(hints(function).get("return"))
    missing = {each for result in results for each in own_classes(result)} - set(PUBLIC.values())
    assert missing == set(), "Add them to synograph/__init__.pyi."


@pytest.mark.parametrize("name", METHODS)
def test_every_method_is_typed_and_has_an_example_that_fits_it(name):
    method = METHODS[name]
    assert Any not in hints(method).values()
    examples = doctest.DocTestParser().get_examples(method.__doc__ or "")
    calls = [
        node
        for node in ast.walk(ast.parse("".join(each.source for each in examples)))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == method.__name__
    ]
    assert calls, "Give its docstring a line that starts with `>>> graph.` and calls it."
    for call in calls:
        inspect.signature(method).bind("self", *call.args, **{k.arg: k for k in call.keywords})


def test_the_examples_that_show_a_result_give_it(example):
    runner = doctest.DocTestRunner()
    for name, method in METHODS.items():
        test = doctest.DocTestParser().get_doctest(
            method.__doc__, PUBLIC | {"graph": example}, name, None, 0
        )
        if any(each.want for each in test.examples):
            runner.run(test)
    assert runner.tries
    assert runner.failures == 0


@pytest.mark.parametrize(
    ("arguments", "options"),
    [(synograph.LoadArguments, LoadOptions), (synograph.ScheduleArguments, Schedule)],
)
def test_every_option_is_a_typed_argument(arguments, options):
    assert set(arguments.__annotations__) == {field.name for field in dataclasses.fields(options)}
