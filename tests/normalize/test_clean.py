import io
import subprocess
import sys

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from synograph import InputError, clean
from synograph.cli.main import main

MESSY = ["Asphalt"] * 30 + ["Gravel"] * 20 + ["ASPHALT", "gravel ", "Aspahlt", None, "Pea gravel"]
RIGHT = ["Asphalt"] * 30 + ["Gravel"] * 20 + ["Asphalt", "Gravel", "Asphalt", None, "Pea gravel"]
LEVELS = ["Turf", "Pea gravel", "gravel ", "Gravel", "Aspahlt", "ASPHALT", "Asphalt"]


def frame(cells, dtype=None):
    index = pd.Index([n // 2 for n in range(len(cells))][::-1], name="repeated")
    columns = {7: range(len(cells)), "surface": pd.Series(cells, index, dtype), "width": 1.5}
    return pd.DataFrame(columns, index)


@pytest.mark.parametrize(
    "dtype", [object, "str", "string[pyarrow]", pd.CategoricalDtype(LEVELS, ordered=True)], ids=str
)
def test_pandas_keeps_its_index_types_and_other_columns(dtype):
    given = frame(MESSY, dtype)
    done = clean(given, fast=True)
    pd.testing.assert_frame_equal(done.data, frame(RIGHT, dtype))
    pd.testing.assert_frame_equal(given, frame(MESSY, dtype))
    assert set(done.changes.value) == {"ASPHALT", "gravel ", "Aspahlt"}
    assert "Did not look at '7', 'width': no text." in repr(done)


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical(), pl.Enum(LEVELS)], ids=str)
def test_polars_keeps_its_types(dtype):
    done = clean(pl.DataFrame({"surface": pl.Series(MESSY, dtype=dtype)}), fast=True)
    assert done.data.schema == {"surface": dtype}
    assert done.data["surface"].to_list() == RIGHT
    assert isinstance(done.suggestions, pl.DataFrame)


@pytest.mark.parametrize("type", [pa.large_string(), pa.dictionary(pa.int8(), pa.string(), True)])
def test_arrow_keeps_its_schema(type):
    schema = pa.schema([pa.field("surface", type, metadata={"a": "b"})], {"from": "survey"})
    done = clean(pa.table([pa.array(MESSY, type)], schema=schema), fast=True)
    assert done.data.schema.equals(schema, check_metadata=True)
    assert done.data["surface"].to_pylist() == RIGHT


def test_one_column_comes_back_as_it_came():
    assert clean(MESSY, fast=True).data == RIGHT
    pd.testing.assert_series_equal(clean(pd.Series(MESSY), fast=True).data, pd.Series(RIGHT))
    assert clean(pl.Series("s", MESSY), fast=True).data.equals(
        pl.Series("s", RIGHT), check_names=True
    )
    assert clean([[each] for each in MESSY], fast=True).data == [[each] for each in RIGHT]


@settings(max_examples=25)
@given(st.lists(st.none() | st.integers() | st.text("aA b.", max_size=4), max_size=12))
def test_only_the_listed_values_change(cells):
    done = clean(cells, fast=True)
    labels = {change.value: change.label for change in done.report.changes}
    assert done.data == [labels.get(cell, cell) for cell in cells]


def test_beside_categories_and_lexicons(tmp_path):
    (tmp_path / "terms.txt").write_text("Asphalt, Tarmac\n")
    done = clean(
        frame([*MESSY, "Tarmac"], "category"),
        fast=True,
        beside=True,
        categories={"surface": ["asphalt"]},
        lexicons=tmp_path / "terms.txt",
    )
    assert list(done.data) == [7, "surface", "surface (clean)", "width"]
    assert done.data.iloc[-1, 1:3].tolist() == ["Tarmac", "asphalt"]


def test_only_accepted_suggestions_are_applied():
    answers = clean(MESSY, fast=True).suggestions
    with pytest.raises(InputError, match="No row"):
        clean(MESSY, fast=True, answers=answers)
    answers["accept"] = answers.value == "Pea gravel"
    assert clean(MESSY, fast=True, answers=answers).data[-1] == "Gravel"


def test_a_saved_mapping_gives_next_month_the_same_labels(tmp_path):
    clean([*MESSY, "=Grass", "=GRASS", "=Grass"], fast=True).save_mapping(tmp_path / "labels.csv")
    later = ["ASPHALT"] * 50 + ["GRAVEL", "=GRASS", "Clay"]
    done = clean(later, mapping=tmp_path / "labels.csv")
    assert done.data == ["Asphalt"] * 50 + ["Gravel", "=Grass", "Clay"]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ({"a": 1}, {}, "A dict is no table"),
        ("a.csv", {}, "synograph clean FILE"),
        (pl.LazyFrame({"a": ["b"]}), {}, "Collect it"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), {}, "same name"),
        (frame(MESSY), {"columns": ["surfce"]}, "Did you mean 'surface'"),
        (frame(MESSY), {"advisor": "x"}, "no setting"),
        (MESSY, {"beside": True}, "only one column"),
    ],
)
def test_bad_input_names_its_cause(table, options, message):
    with pytest.raises(InputError, match=message):
        clean(table, fast=True, **options)


def test_the_command_needs_neither_a_store_nor_torch(tmp_path):
    frame(MESSY).rename(columns={7: "id"}).to_csv(tmp_path / "a.csv", index=False, sep=";")
    program = (
        "import sys; from synograph.cli.main import main; "
        "main('clean a.csv -o b.csv --fast --store none'.split(), standalone_mode=False); "
        "assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    assert (tmp_path / "b.csv").read_text() == frame(RIGHT).rename(columns={7: "id"}).to_csv(
        index=False, sep=";"
    )
    assert not (tmp_path / "none").exists()


def test_the_command_does_not_write_over_the_answers():
    words = "clean a.csv --answers unsure.csv --suggestions unsure.csv".split()
    assert "needs a file of its own" in CliRunner().invoke(main, words).stderr


def test_a_store_builds_from_a_table_and_normalizes_one(synograph):
    table = frame(MESSY).assign(mixed=[1, "a", None, 2.5, "b"] * 11)
    synograph.build(table, fast=True)
    assert synograph.build(table.iloc[::-1]).load.loaded == 0
    assert synograph.property("surface").triples == 54
    cleaned = synograph.normalize(table, properties=["surface"]).data
    pd.testing.assert_frame_equal(cleaned, frame(RIGHT).assign(mixed=table.mixed))
    with pytest.raises(InputError, match="only then"):
        synograph.normalize(table, io.StringIO())
