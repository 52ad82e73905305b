"""Judge an operation before it runs: its arguments, its cost, and whether it may be cached.

The rules go by the schema's conventions, so a new field needs no code here. A field with `first`
gives that many records, one with a list argument gives a record for each item, and all below it
is paid for once a record.
"""

import math
from collections.abc import Iterator
from typing import Any

from graphql import (
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLError,
    GraphQLField,
    GraphQLNamedType,
    InlineFragmentNode,
    NamedTypeNode,
    NonNullTypeNode,
    OperationDefinitionNode,
    SelectionSetNode,
    Undefined,
    get_argument_values,
    get_named_type,
    get_operation_ast,
    get_variable_values,
)
from graphql.execution.values import VariableValues

from synograph.api import limits
from synograph.api.errors import MAX_ERRORS, InvalidQueryError, LimitError
from synograph.api.graphql.connections import page_size
from synograph.api.graphql.documents import Document, Plan
from synograph.api.graphql.schema import (
    BOUNDED_LISTS,
    EMBEDDED_LISTS,
    EXECUTABLE,
    JOINT_ARGUMENTS,
    REVISIONED_TYPES,
    SCANS,
)

PLANS_OF_A_DOCUMENT = 8


def find_operation(document: Document, name: str | None) -> OperationDefinitionNode:
    if operation := get_operation_ast(document.tree, name):
        return operation
    problem = "`operationName` must name one of the query's operations."
    raise InvalidQueryError([GraphQLError(problem)])


def plan(document: Document, operation: OperationDefinitionNode, given: dict[str, Any]) -> Plan:
    """Requests that differ only in their texts have one plan, which is made once."""
    shape = _shape(operation, given)
    key = operation.name and operation.name.value, shape
    if known := document.plans.get(key):
        return known
    made = _plan(document, operation, given)
    if shape is not None and len(document.plans) < PLANS_OF_A_DOCUMENT:
        document.plans[key] = made
    return made


def _shape(operation: OperationDefinitionNode, given: dict[str, Any]) -> tuple[Any, ...] | None:
    """All that a plan can depend on, if the variables are numbers, flags and allowed texts."""
    shape: list[Any] = []
    for definition in operation.variable_definitions or ():
        value = given.get(definition.variable.name.value, Undefined)
        kind = (
            definition.type.type
            if isinstance(definition.type, NonNullTypeNode)
            else definition.type
        )
        takes_text = isinstance(kind, NamedTypeNode) and kind.name.value in ("String", "ID")
        if takes_text and isinstance(value, str) and len(value) <= limits.MAX_TEXT_LENGTH:
            shape.append(str)
        elif isinstance(value, str | list | dict):
            return None
        else:
            shape.append((type(value), value))
    return tuple(shape)


def _plan(document: Document, operation: OperationDefinitionNode, given: dict[str, Any]) -> Plan:
    variables = get_variable_values(
        EXECUTABLE, operation.variable_definitions or (), given, MAX_ERRORS
    )
    if isinstance(variables, list):
        raise InvalidQueryError(variables)
    root = EXECUTABLE.get_root_type(operation.operation)
    result = Plan(cacheable=root is EXECUTABLE.query_type)
    stack: list[tuple[SelectionSetNode, GraphQLNamedType | None, int]]
    stack = [(operation.selection_set, root, 1)]
    items = 0
    while stack:
        selections, parent, times = stack.pop()
        for owner, node, field in _fields(document, selections, parent):
            arguments = _checked_arguments(field, node, variables)
            items += times * _items(arguments)
            place = owner, node.name.value
            size = BOUNDED_LISTS.get(place) or _size(field, arguments)
            if (field.args or place in BOUNDED_LISTS) and place not in EMBEDDED_LISTS:
                result.cost += times * (max(size, 1) + limits.SCAN_COST * (place in SCANS))
            child = get_named_type(field.type)
            if node.selection_set or parent is root:
                result.cacheable &= child.name in REVISIONED_TYPES
            if node.selection_set:
                stack.append((node.selection_set, child, times * size))
    if items > limits.MAX_LIST_ITEMS:
        raise LimitError(limits.TOO_MANY_ITEMS)
    return result


def _size(field: GraphQLField, arguments: dict[str, Any]) -> int:
    """The most records that a field gives."""
    lists = (
        len(value)
        for name, value in arguments.items()
        if isinstance(value, list) and name not in JOINT_ARGUMENTS
    )
    return math.prod(lists) * (page_size(arguments.get("first")) if "first" in field.args else 1)


def _items(value: Any) -> int:
    """Of all the lists within an argument."""
    if isinstance(value, list):
        return len(value) + sum(map(_items, value))
    return sum(map(_items, value.values())) if isinstance(value, dict) else 0


def _fields(
    document: Document, selections: SelectionSetNode, parent: GraphQLNamedType | None
) -> Iterator[tuple[str, FieldNode, GraphQLField]]:
    """Each field's type name, node and definition, through fragments and without introspection."""
    stack = [(selections, parent)]
    while stack:
        selections, owner = stack.pop()
        for selection in selections.selections:
            if isinstance(selection, FieldNode):
                if owner and (field := getattr(owner, "fields", {}).get(selection.name.value)):
                    yield owner.name, selection, field
            elif isinstance(selection, FragmentSpreadNode):
                stack.append(_narrowed(document.fragments[selection.name.value], owner))
            elif isinstance(selection, InlineFragmentNode):
                stack.append(_narrowed(selection, owner))


def _narrowed(
    fragment: FragmentDefinitionNode | InlineFragmentNode, owner: GraphQLNamedType | None
) -> tuple[SelectionSetNode, GraphQLNamedType | None]:
    on = fragment.type_condition
    return fragment.selection_set, EXECUTABLE.get_type(on.name.value) if on else owner


def _checked_arguments(
    field: GraphQLField, node: FieldNode, variables: VariableValues
) -> dict[str, Any]:
    try:
        arguments = get_argument_values(field, node, variables) if field.args else {}
    except GraphQLError as error:
        raise InvalidQueryError([error]) from None
    for name, value in arguments.items():
        if name != "after":  # a cursor may hold a long IRI
            _check_texts(name, value)
    return arguments


def _check_texts(name: str, value: Any) -> None:
    if isinstance(value, str) and len(value) > limits.MAX_TEXT_LENGTH:
        raise LimitError(f"A text in `{name}` is over {limits.MAX_TEXT_LENGTH:,} characters long.")
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _check_texts(name, item)
