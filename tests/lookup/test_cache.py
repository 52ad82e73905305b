import threading

import pytest

from synograph.lookup.cache import Cache
from tests.conftest import EXAMPLE


def test_a_decision_leaves_other_properties_warm(synograph):
    synograph.build(EXAMPLE, fast=True)
    database, cache = synograph.workspace.database(), Cache()
    names = [each.name for each in synograph.properties(categorical=True)]

    def entries():
        return {name: cache.of_property(database, name, lambda _: object()) for name in names}

    before = entries()
    synograph.curation.label("Asphalt", "Tarmac", "runwaySurface")
    assert [name for name, entry in entries().items() if entry is not before[name]] == [
        "runwaySurface"
    ]


def test_a_slow_entry_holds_up_no_other_and_is_made_once():
    cache, begun, release, made = Cache(), threading.Event(), threading.Event(), []

    def slowly():
        made.append("slow")
        begun.set()
        return release.wait()

    askers = [threading.Thread(target=cache.fetch, args=("slow", 1, slowly)) for _ in range(3)]
    for asker in askers:
        asker.start()
    begun.wait()
    assert cache.fetch("quick", 1, lambda: "answer") == "answer"
    release.set()
    for asker in askers:
        asker.join()
    assert made == ["slow"]


def test_a_failure_is_not_kept():
    cache = Cache()
    with pytest.raises(ZeroDivisionError):
        cache.fetch("key", 1, lambda: 1 / 0)
    assert cache.fetch("key", 1, lambda: "answer") == "answer"
