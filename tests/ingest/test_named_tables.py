import csv

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from synograph.core.errors import InputError
from synograph.ingest.tables.named import read_table
from synograph.ingest.tables.separators import SEPARATORS
from tests.ingest.saving import may_look_like_rows

COLUMNS = ("tenor", "vehicle")


def read(tmp_path, content, **options):
    path = tmp_path / "table.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return [row.cells for row in read_table(path, COLUMNS, **options)]


@pytest.mark.parametrize(
    "content",
    [
        "tenor\tvehicle\nlove\trose\n",
        "love\trose",
        "\ufeffTenor;VEHICLE\r\n\r\n;\r\n love ; rose \r\n",
        "My similes\n\nnote,vehicle,tenor\nfirst,rose,love\n",
        '"tenor", "vehicle",\n"love", "rose",\n',
    ],
)
def test_every_way_of_saving_gives_the_same_rows(tmp_path, content):
    assert read(tmp_path, content) == [{"tenor": "love", "vehicle": "rose"}]


def test_an_absent_optional_column_is_empty(tmp_path):
    rows = read(tmp_path, "love,rose\ntime,river,2\n", optional=["rank"])
    assert [row["rank"] for row in rows] == ["", "2"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("love\n", "needs the columns tenor, vehicle"),
        ("tenor,vehicle\nlove,rose,thorn\n", "line 2: more cells"),
        ("tenor,vehicle\ncafé,sun\n".encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_refusal_names_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


cell = st.text('ab,;|"\t\n爱', min_size=1).map(str.strip).filter(bool)


@given(rows=st.lists(st.tuples(cell, cell), max_size=4), separator=st.sampled_from(SEPARATORS))
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, rows, separator):
    assume(not any(may_look_like_rows(row, separator) for row in rows))
    path = tmp_path_factory.mktemp("table") / "table.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([COLUMNS, *rows])
    assert [tuple(row.cells.values()) for row in read_table(path, COLUMNS)] == rows
