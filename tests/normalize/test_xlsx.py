import csv
import re
import shutil
import subprocess
from collections import Counter
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

from synograph import SynographError
from tests.ingest.reading import read_content
from tests.normalize.rewriting import replaced, rewrite
from tests.normalize.workbooks import SHEET, in_dialect, loaded, packed, parts_of, saved

NEW = {"old": "new"}
KINDS = ["old", "other", "old", "other"]


def clean(content, new=NEW, beside=(), **options):
    return rewrite("a.xlsx", content, new, beside, **{"wide": True} | options)


def book(*rows):
    workbook = Workbook()
    for row in rows or [["id", "kind", "size"], *([f"r{n}", k, n] for n, k in enumerate(KINDS))]:
        workbook.active.append(row)
    return workbook


def column(sheet, letter):
    return [cell.value for cell in sheet[letter]]


def values_in(content, property):
    facts = read_content(content, "a.xlsx", wide=True).facts
    return [fact.lexical for fact in facts if fact.property == property]


@given(
    kinds=st.lists(st.sampled_from(["old", "old ", "a<&>\nb", "汉", 7, 0.5, None]), max_size=5),
    label=st.text("a1 <&\"'汉\n", min_size=1, max_size=4).filter(str.strip),
    beside=st.booleans(),
    texts=st.sampled_from(["shared", "inline", "rich"]),
    prefix=st.sampled_from(["", "x"]),
    addresses=st.booleans(),
    indent=st.sampled_from(["", "\n  "]),
)
def test_only_the_listed_cells_differ(kinds, label, beside, **dialect):
    body = [(n, kind, "other") for n, kind in enumerate([*kinds, "other"])]
    given = in_dialect([("id", "kind", "note"), *body], **dialect)
    assert clean(given, {})[0] == given

    result, written = clean(given, {"old": label}, ["kind"] * beside)
    rows = [("id", "kind", "kind (clean)", "note")]
    rows += [(n, kind, label if kind == "old" else kind, note) for n, kind, note in body]
    if not beside:
        rows = [("id", "kind", "note"), *((n, new, note) for n, _, new, note in rows[1:])]
    assert list(loaded(result).active.values) == rows
    assert written.replaced.total() == kinds.count("old")
    old, new = parts_of(given), parts_of(result)
    assert {name for name in old if old[name] != new[name]} <= {SHEET, "xl/workbook.xml"}
    assert result == given or b'calcPr fullCalcOnLoad="1"' in new["xl/workbook.xml"]


@given(st.lists(st.sampled_from(["a", "\r", "\x01", "_x000D_", "_x005F_", "_x0041", "😀"])))
def test_any_label_is_read_back(pieces):
    label = f"a{''.join(pieces)}z"
    given = in_dialect([("id", "kind"), (1, "old")])
    assert values_in(clean(given, {"old": label})[0], "kind") == [label]


def test_escapes_are_decoded():
    given = in_dialect([("id", "kind"), (1, "Night_x000D_"), (2, "On_x000D_\ncall")])
    assert [each.split() for each in values_in(given, "kind")] == [["Night"], ["On", "call"]]
    given = in_dialect([("id", "kind"), (1, "_x005F_x000D_ _xD83D__xDE00_")])
    assert values_in(given, "kind") == ["_x000D_ 😀"]


def with_far_cell():
    workbook = book()
    workbook.active["Z1048576"].font = Font(bold=True)
    return saved(workbook)


def with_all_kinds_of_parts():
    """Some that openpyxl can write, and some that it would lose."""
    workbook, chart = book(), BarChart()
    chart.add_data(Reference(workbook.active, 3, 2, 3, 5))
    workbook.active.add_chart(chart, "F2")
    workbook.active["B2"].comment = Comment("Check this.", "Ann")
    workbook.create_sheet("Sums")["A1"] = "=SUM(Sheet!C:C)"
    parts, sums = parts_of(saved(workbook)), "xl/worksheets/sheet2.xml"
    parts[sums] = re.sub(rb"<v ?(/>|></v>)", b"<v>6</v>", parts[sums])
    extension = (
        b'<extLst><ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}" xmlns:x14="urn:x14">'
        b'<x14:dataValidations count="0"/></ext></extLst></worksheet>'
    )
    parts[SHEET] = parts[SHEET].replace(b"</worksheet>", extension)
    return packed(parts | {"xl/media/image1.png": b"\x89PNG", "xl/metadata.xml": b"<metadata/>"})


@pytest.mark.parametrize("make", [with_all_kinds_of_parts, with_far_cell])
def test_all_but_the_cells_is_copied(make):
    result, written = clean(given := make())
    old, new = parts_of(given), parts_of(result)
    assert list(new) == list(old)
    assert {name for name in old if old[name] != new[name]} <= {SHEET, "xl/workbook.xml"}
    cell = rb"(<c [^>]*[^/]>.*?</c>)"
    pairs = zip(re.split(cell, old[SHEET]), re.split(cell, new[SHEET]), strict=True)
    assert 0 < sum(before != after for before, after in pairs) == written.replaced.total()


def test_a_far_empty_cell_adds_no_rows():
    xml = parts_of(clean(with_far_cell(), beside=["kind"])[0])[SHEET]
    assert (xml.count(b"<row "), xml.count(b"<c ")) == (6, 4 * 5 + 1)


@pytest.mark.filterwarnings("ignore:Cell B8 is marked as a date")
def test_text_stays_text_and_numbers_stay_numbers():
    day = datetime(2024, 5, 1)
    workbook = book(["id", "kind"], *enumerate(["10 ", 1000, 1, 2, day, True, 20240131], 50))
    workbook.active["B8"].number_format = "yyyy-mm-dd"
    new = {"10 ": "10", "1000": "1,000", "1": "Male", "2": "3", "2024-05-01": "1 May"}
    result, written = clean(saved(workbook), new | {"TRUE": "true"})
    assert column(loaded(result).active, "B")[1:-1] == ["10", 1000, "Male", 3, day, True]
    assert replaced(written) == {"10 ": 1, "1": 1, "2": 1}
    assert values_in(result, "kind")[-1] == "20240131"


def test_a_formula_is_neither_replaced_nor_counted_but_gets_a_clean_cell():
    workbook = book(["id", "kind"], *([n, "old"] for n in range(4)))
    workbook.active["B2"], workbook.active["B3"] = '="old"', ArrayFormula("B3:B4", '="old"')
    parts = parts_of(saved(workbook))
    with_values = rb'<c r="\1" t="str">\2<v>old</v>'
    parts[SHEET] = re.sub(rb'<c r="(\w+)">(<f.*?</f>)<v ?(/>|></v>)', with_values, parts[SHEET])
    result, written = clean(packed(parts))
    assert (values_in(result, "kind"), replaced(written)) == (["old"] * 3 + ["new"], {"old": 1})
    result, written = clean(packed(parts), beside=["kind"])
    assert (values_in(result, "kind (clean)"), replaced(written)) == (["new"] * 4, {"old": 4})
    assert loaded(result).active["B2"].value == '="old"'


def test_a_merged_cell_counts_in_each_of_its_rows():
    workbook = book(["id", "depot"], *([f"r{n}", ["East", "West"][n // 5 % 2]] for n in range(60)))
    for first in range(2, 62, 5):
        workbook.active.merge_cells(f"B{first}:B{first + 4}")
    given = saved(workbook)
    depots = values_in(given, "depot")
    expected = ["new" if each == depots[0] else each for each in depots]
    assert len(depots) == 60
    for beside, name in [((), "depot"), (["depot"], "depot (clean)")]:
        result, written = clean(given, {depots[0]: "new"}, beside)
        assert values_in(result, name) == expected
        assert written.replaced.total() == expected.count("new")


@pytest.mark.parametrize("beside", [(), ["kind"]])
def test_an_empty_row_within_a_merged_cell_stays_empty(beside):
    workbook = book(["id", "kind"], ["a", "old"], [], ["b"], ["c", "other"])
    workbook.active.merge_cells("B2:B4")
    result, written = clean(saved(workbook), beside=beside)
    assert values_in(result, "kind (clean)" if beside else "kind") == ["new", "new", "other"]
    assert replaced(written) == {"old": 2}


def test_a_header_may_have_merged_cells():
    body = ([n, "MF"[n % 2], n % 3, "ab"[n % 2]] for n in range(30))
    workbook = book(["id", "Sex", "Drinks"], [None, None, "Cups", "Kind"], *body)
    for area in ("A1:A2", "B1:B2", "C1:D1"):
        workbook.active.merge_cells(area)
    facts = read_content(saved(workbook), "a.xlsx", wide=True).facts
    assert Counter(f.property for f in facts) == {"Sex": 30, "Drinks: Cups": 30, "Drinks: Kind": 30}


def test_a_clean_column_takes_the_styles_of_its_own_and_joins_the_filter():
    workbook = book()
    sheet = workbook.active
    sheet["B1"].font = sheet.column_dimensions["B"].font = Font(bold=True)
    sheet.column_dimensions["B"].width, sheet.column_dimensions["C"].width = 22, 33
    sheet.auto_filter.ref = "A1:C5"
    sheet.auto_filter.add_filter_column(2, ["1"])
    result = clean(saved(workbook), beside=["kind"])[0]
    sheet = loaded(result).active
    assert column(sheet, "C") == ["kind (clean)", "new", "other", "new", "other"]
    own, size = sheet.column_dimensions["B"], sheet.column_dimensions["D"]
    assert (sheet["C1"].font.bold, own.font.bold, own.max, size.width) == (True, True, 3, 33)
    assert (sheet.auto_filter.ref, sheet.auto_filter.filterColumn[0].colId) == ("A1:D5", 3)
    assert b"!$A$1:$D$5<" in parts_of(result)["xl/workbook.xml"]


@pytest.mark.parametrize("pointer", ["formula", "link", "print area"])
def test_no_column_moves_if_something_points_at_it(pointer):
    workbook = book()
    notes = workbook.create_sheet("Notes")
    match pointer:
        case "formula":
            notes["A1"] = "=Sheet!C3"
        case "link":
            workbook.active["C3"].hyperlink = "https://example.org/"
        case "print area":
            workbook.active.print_area = "A1:C5"
    header, first, *_ = loaded(clean(saved(workbook), beside=["kind"])[0]).active.values
    assert (header, first) == (("id", "kind", "size", "kind (clean)"), ("r0", "old", 0, "new"))


def with_table(totals):
    workbook = book()
    sheet = workbook.active
    table = Table(displayName="Fields", ref="A1:C5")
    table._initialise_columns()
    for each, cell in zip(table.tableColumns, sheet[1], strict=True):
        each.name = cell.value
    if totals:
        sheet.append([None, "old", "=SUBTOTAL(109,C2:C5)"])
        table.ref, table.totalsRowCount, table.tableColumns[1].totalsRowLabel = "A1:C6", 1, "old"
        sheet["G1"] = "A note"
    sheet.add_table(table)
    return saved(workbook)


@pytest.mark.parametrize(("totals", "place"), [(False, 2), (True, 3)])
def test_an_excel_table_grows_and_its_totals_are_no_data(totals, place):
    result, written = clean(with_table(totals), beside=["kind"])
    sheet = loaded(result).active
    table, names = sheet.tables["Fields"], ["id", "kind", "size"]
    names.insert(place, "kind (clean)")
    assert [each.name for each in table.tableColumns] == [c.value for c in sheet[1][:4]] == names
    assert (table.ref, table.autoFilter.ref) == (f"A1:D{5 + totals}", "A1:D5")
    assert len({each.id for each in table.tableColumns}) == 4
    assert replaced(written) == replaced(clean(with_table(totals))[1]) == {"old": 2}


def test_macros_are_kept_and_a_signature_is_reported_as_lost():
    extras = {"xl/vbaProject.bin": b"\xd0\xcf", "_xmlsignatures/sig1.xml": b"<Signature/>"}
    result, written = clean(packed(parts_of(saved(book())) | extras))
    assert (extras.items() <= parts_of(result).items(), written.lost) == (
        True,
        ["its digital signature"],
    )


def test_entities_that_could_multiply_are_refused():
    parts = parts_of(saved(book()))
    parts[SHEET] = b'<!DOCTYPE worksheet [<!ENTITY a "b">]>' + parts[SHEET]
    with pytest.raises(SynographError, match="document type"):
        clean(packed(parts))


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_opens_the_results(tmp_path):
    workbook = book()
    workbook.create_sheet("Notes")
    workbook.active["D1"], workbook.active["D2"] = "count", '=COUNTIF(B:B,"new")'
    plain = in_dialect([("id", "kind"), (1, "old")], prefix="x", addresses=False)
    results = {
        "formula": clean(saved(workbook)),
        "table": clean(with_table(totals=True), beside=["kind"]),
        "plain": clean(plain, {"old": "a & b"}, beside=["kind"]),
    }
    for name, (content, _) in results.items():
        (tmp_path / f"{name}.xlsx").write_bytes(content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "csv", *tmp_path.glob("*.xlsx")]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    shown = {n: list(csv.reader((tmp_path / f"{n}.csv").read_text().splitlines())) for n in results}
    assert shown["formula"][1] == ["r0", "new", "0", "2"]
    assert [row[2:4] for row in shown["table"][::5]] == [["size", "kind (clean)"], ["6", ""]]
    assert shown["plain"] == [["id", "kind", "kind (clean)"], ["1", "old", "a & b"]]
