"""Workbooks and Parquet, written back."""

import io
from datetime import datetime

import pyarrow
import pyarrow.parquet
import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font

from tests.normalize.rewriting import rewrite

NEW = {"old": ["new"], "sum": ["1+1"], "five": ["5"], "7": ["seven"], "both": ["x", "y"]}
DAY = datetime(2024, 5, 1)


def rewritten(path, beside=(), wide=True):
    return io.BytesIO(rewrite(path.name, path.read_bytes(), NEW, beside, wide=wide)[0])


@pytest.fixture
def workbook():
    workbook = Workbook()
    sheet = workbook.active
    sheet["B1"] = "Runways"
    for row in [["kind", "day"], *([kind, DAY] for kind in ("old", "sum", "five", " x "))]:
        sheet.append([None, *row])
    sheet["B2"].font = Font(bold=True)
    sheet.column_dimensions["C"].width = 33
    workbook.create_sheet("Notes")["A1"] = "old"
    return workbook


def saved_again(workbook, tmp_path, **options):
    workbook.save(tmp_path / "a.xlsx")
    return load_workbook(rewritten(tmp_path / "a.xlsx", **options))


def column(sheet, letter):
    return [cell.value for cell in sheet[letter][1:]]


def test_only_the_cells_change_and_none_becomes_a_formula(workbook, tmp_path):
    result = saved_again(workbook, tmp_path)
    assert column(result.active, "B") == ["kind", "new", "1+1", 5, " x "]
    assert result.active["B4"].data_type == "s"
    assert (column(result.active, "C")[1], result["Notes"]["A1"].value) == (DAY, "old")


def test_a_clean_column_takes_the_style_of_the_old_one(workbook, tmp_path):
    sheet = saved_again(workbook, tmp_path, beside=["kind"]).active
    assert column(sheet, "B") == ["kind", "old", "sum", "five", " x "]
    assert column(sheet, "C") == ["kind (clean)", "new", "1+1", 5, "x"]
    assert (sheet["C2"].font.bold, sheet["D2"].value) == (True, "day")
    assert sheet.column_dimensions["D"].width == 33


def test_no_column_moves_under_a_formula(workbook, tmp_path):
    workbook["Notes"]["A2"] = "=Sheet!C3"
    result = saved_again(workbook, tmp_path, beside=["kind"])
    assert [cell.value for cell in result.active[2]] == [None, "kind", "day", "kind (clean)"]
    assert result["Notes"]["A2"].value == "=Sheet!C3"


@pytest.mark.parametrize(
    "text", [pyarrow.large_string(), pyarrow.dictionary(pyarrow.int8(), pyarrow.string())], ids=str
)
def test_parquet_keeps_its_types_and_its_nulls(tmp_path, text):
    table = pyarrow.table({"kind": pyarrow.array(["old", None, "x"], text), "n": [7, 7, None]})
    pyarrow.parquet.write_table(table, tmp_path / "a")
    result = pyarrow.parquet.read_table(rewritten(tmp_path / "a"))
    assert result.schema == pyarrow.parquet.read_schema(tmp_path / "a")
    assert result.to_pydict() == {"kind": ["new", None, "x"], "n": [7, 7, None]}
    beside = pyarrow.parquet.read_table(rewritten(tmp_path / "a", beside=["kind"]))
    assert beside.to_pylist()[0] == {"kind": "old", "kind (clean)": "new", "n": 7}


def test_in_parquet_of_triples_each_part_gets_a_row(tmp_path):
    table = pyarrow.table({"s": ["a", "b"], "p": ["p", "p"], "o": ["both", "old"]})
    pyarrow.parquet.write_table(table, tmp_path / "a")
    result = pyarrow.parquet.read_table(rewritten(tmp_path / "a", wide=False)).to_pydict()
    assert (result["s"], result["o"]) == (["a", "a", "b"], ["x", "y", "new"])
