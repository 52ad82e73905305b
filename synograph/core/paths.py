"""The surest way from one value to others, where a path is as sure as its weights multiplied."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Edge(NamedTuple, Generic[T]):
    one: str
    other: str
    weight: float
    why: T


def surest_tree(edges: Iterable[Edge[T]], root: str) -> Iterator[Edge[T]]:
    """The last edge of the surest path to each value, turned to lead away from the root.

    A value's own edge comes before those that lead on from it.
    """
    leaving: dict[str, list[Edge[T]]] = defaultdict(list)
    for edge in edges:
        leaving[edge.one].append(edge)
        leaving[edge.other].append(edge._replace(one=edge.other, other=edge.one))
    arrival = count()  # of equally sure paths, the shorter is found first
    frontier = [(-edge.weight, next(arrival), edge) for edge in leaving[root]]
    heapq.heapify(frontier)
    reached = {root}
    while frontier:
        negated, _, edge = heapq.heappop(frontier)
        if edge.other not in reached:
            reached.add(edge.other)
            yield edge
            for onward in leaving[edge.other]:
                heapq.heappush(frontier, (negated * onward.weight, next(arrival), onward))


def surest_path(edges: Iterable[Edge[T]], start: str, end: str) -> list[Edge[T]]:
    """Empty if there is none."""
    arriving = {edge.other: edge for edge in surest_tree(edges, start)}
    path = []
    while end in arriving:
        path.append(arriving[end])
        end = arriving[end].one
    return path[::-1]


def reachable(leads_to: Mapping[str, Iterable[str]], start: str) -> set[str]:
    """By one step or more."""
    found: set[str] = set()
    waiting = [start]
    while waiting:
        new = set(leads_to.get(waiting.pop(), ())) - found
        found |= new
        waiting += new
    return found
