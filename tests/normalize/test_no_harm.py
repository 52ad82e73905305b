"""By default no correct value becomes another. Release 0.2 damaged each file in `damaged`."""

import io
import json
from pathlib import Path

import pandas as pd
import pytest

from synograph import clean
from tests.facts import groups

DAMAGED = Path(__file__).with_name("damaged")
MODES = pytest.mark.parametrize("fast", [True, False], ids=["fast", "with the encoder"])


def table(name):
    return pd.read_csv(DAMAGED / name, dtype=str, keep_default_na=False)


def changes(done):
    return {change.value: change.label for change in done.report.changes}


def cells(**counts):
    return [text for text, count in counts.items() for _ in range(count)]


@MODES
def test_look_alikes_stay_and_evident_typos_are_repaired(fast):
    truth = json.loads((DAMAGED / "lookalikes-truth.json").read_text())
    done = clean(table("lookalikes.csv"), fast=fast)
    for change in done.report.changes:
        assert truth[change.property][change.value] == truth[change.property][change.label]
    assert changes(done)["Prednisnoe"] == "Prednisone"
    assert not changes(clean(table("lookalikes-unseen.csv"), mapping=done))


@MODES
@pytest.mark.parametrize(
    ("name", "allowed"),
    [
        ("chip-variants.csv", {"kestrel", "Goshawks"}),
        ("shared-prefix.csv", set()),
        ("short-labels.csv", set()),
        ("markup.csv", set()),
    ],
)
def test_models_names_and_code_stay(name, allowed, fast):
    done = clean(table(name), fast=fast)
    assert done.report.kept
    assert changes(done).keys() <= allowed


def test_a_garbled_spelling_never_wins():
    labels = set(clean(table("mojibake.csv"), fast=True).data["room type"])
    assert "Café view" in labels
    assert all(text.isascii() for text in labels - {"Café view"})
    assert set(clean(cells(**{"CafÃ©": 30, "Café": 2}), fast=True).data) == {"Café"}


@pytest.mark.parametrize(
    "counts",
    [
        {"AND;CYM": 20, "CYM": 40, "AND": 30, "FRA": 50},
        {"Martin": 40, "Martins": 9, "Smith": 50, "Garcia": 30, "Wilson": 20, "Okafor": 10},
        {"(Loss)": 9, "/api/users": 9, "List<String>": 9, "List<Integer>": 9},
        {"Bass": 40, "Bassoon": 9, "Harp": 30, "Harpsichord": 3, "Flute": 50},
    ],
    ids=lambda counts: next(iter(counts)),
)
def test_rewrites_and_labels_do_not_guess(counts):
    assert not changes(clean(cells(**counts), fast=True))


def test_a_rare_non_word_beside_one_of_two_common_values_is_a_typo():
    done = clean(cells(yes=600, no=380, yxs=4, xes=2, yet=1, nr=3), fast=True)
    assert changes(done) == {"yxs": "yes", "xes": "yes"}


@pytest.mark.parametrize("name", ["homonyms.nt", "disambiguated.nt"])
def test_one_iri_is_never_swapped_for_another_by_its_label(synograph, name):
    synograph.build(DAMAGED / name, fast=True, all_properties=True)
    synograph.normalize(DAMAGED / name, result := io.StringIO())
    assert result.getvalue() == (DAMAGED / name).read_text()


def test_same_as_joins_two_iris(synograph, tmp_path):
    lines = [f"<urn:row{n}> <urn:in> <urn:{'Bombay' if n < 5 else 'Mumbai'}> ." for n in range(30)]
    (facts := tmp_path / "cities.nt").write_text("\n".join(lines))
    synograph.build(facts, fast=True)
    assert len(groups(synograph)) == 2
    facts.write_text("<urn:Bombay> <http://www.w3.org/2002/07/owl#sameAs> <urn:Mumbai> .")
    synograph.build(facts)
    assert len(groups(synograph)) == 1


def test_typos_do_not_make_a_tidy_column_look_freely_worded():
    trades = "Apparel Bakery Cement Furniture Leather Machinery Paper Plastics Textile".split()
    counts = {f"Other {trade} Manufacturing": 300 for trade in trades}
    right = counts | {"Other Other Apparel Manufacturing": 20}
    typos = {text.replace("Manufac", form): 1 for text in counts for form in ("Manuafc", "Mnaufac")}
    done = clean(cells(**right, **typos), fast=True)
    assert changes(done).keys() == typos.keys()
