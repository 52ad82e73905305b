import subprocess
import sys
from contextlib import contextmanager

import pytest

from synograph import Progress, Synograph
from synograph.similes import service
from synograph.similes.prober import Prober
from synograph.similes.service import ProbeReport
from tests.similes.small_models import MODELS, SIMILES, use_small_models
from tests.waiting import wait_until


@pytest.fixture(autouse=True)
def small_models(monkeypatch):
    use_small_models(monkeypatch)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "similes.tsv").write_text(SIMILES)
    return tmp_path / "similes.tsv"


def test_stored_answers_are_the_fresh_ones_for_any_first(synograph, server, monkeypatch):
    fresh = synograph.similes.generate("lake", "cold", first=3)
    monkeypatch.delattr(Prober, "run")
    assert synograph.similes.generate("Lake", "cold", first=50)[:3] == fresh
    assert synograph.similes.generate("lake", "cold", first=3, novelty=1) != fresh
    (edge,) = server.cypher(
        "MATCH (:Word {text: 'lake'})-[e:LIKE]->(:Word {text: $vehicle}) "
        "RETURN e.attribute, e.score, e.task, e.model",
        vehicle=fresh[0].vehicle,
    )
    assert edge.values() == ["cold", fresh[0].score, "generate", MODELS["en"]]


def test_a_stored_answer_does_not_load_torch(synograph, server):
    (simile,) = synograph.similes.interpret("lake", "ice", first=1)
    script = (
        "import sys, synograph; similes = synograph.Synograph(sys.argv[1]).similes;"
        "print(similes.interpret('lake', 'ice')[0].attribute, 'torch' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script, server.store], text=True)
    assert output.split() == [simile.attribute, "False"]


@pytest.mark.parametrize("change", [{"simile_patterns": "paper"}, {"simile_model": "another"}])
def test_other_models_and_patterns_never_serve_stale_answers(synograph, server, change):
    before = synograph.similes.interpret("lake", "ice")
    with Synograph(server.store, **change) as changed:
        assert changed.similes.stored() == []
        assert changed.similes.interpret("lake", "ice") != before
    assert synograph.similes.forget() == 1
    assert synograph.similes.stored(first=10) == before
    assert synograph.similes.forget(everything=True) == 1
    assert not server.cypher("MATCH (n:Word|Probe) RETURN n")


def test_an_interrupted_bulk_probe_goes_on_where_it_stopped(synograph, server, file, monkeypatch):
    class Interrupting(Progress):
        @contextmanager
        def task(self, title, total=None):
            def interrupt(amount):
                raise KeyboardInterrupt

            yield interrupt

    monkeypatch.setattr(service, "PROBES_PER_COMMIT", 3)
    with (
        Synograph(server.store, progress=Interrupting()) as first,
        pytest.raises(KeyboardInterrupt),
    ):
        first.similes.probe(file)
    assert synograph.similes.probe(file) == ProbeReport(probed=5, already_stored=3)
    assert {each.task for each in synograph.similes.stored(tenor="wall")} == {
        "interpret",
        "generate",
    }


def test_probing_picks_up_the_winner_of_a_search(synograph, server, file):
    synograph.similes.interpret("lake", "ice")
    with Synograph(server.store) as elsewhere:
        reports = elsewhere.similes.search(file)
    wait_until(lambda: synograph.similes.stored() == [])
    measures = synograph.similes.evaluate(file)
    for task, report in reports.items():
        best_subset = max(report.subsets.values())
        assert len(report.subsets) == 2**9 - 1
        assert measures[task]["searched"]["mrr"] == pytest.approx(best_subset, abs=0.01)
        best = max(best_subset, report.weighted)
        assert measures[task]["default"]["mrr"] == pytest.approx(best, abs=0.01)
