import io
import json
from datetime import datetime
from decimal import Decimal

import duckdb
import pandas
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow.parquet import SortingColumn, read_metadata, read_table, write_table

from synograph import SynographError
from synograph.normalize.writers.parquet import thrift
from tests.ingest.reading import read_content
from tests.normalize.rewriting import replaced, rewrite

NEW = {"old": "new"}
SPARK = b"org.apache.spark.sql.parquet.row.metadata"
CATEGORY = pa.dictionary(pa.int8(), pa.string())


def saved(table, **options):
    write_table(table, file := io.BytesIO(), **options)
    return file.getvalue()


def clean(content, new=NEW, beside=(), wide=True):
    return rewrite("a.parquet", content, new, beside, wide=wide)


def loaded(content, **options):
    return read_table(pa.BufferReader(content), **options)


def chunks(content, path):
    """The compression and the bytes of a column, in each row group."""
    metadata = read_metadata(pa.BufferReader(content))
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    for each in (group.column(at) for group in groups for at in range(group.num_columns)):
        if each.path_in_schema == path:
            start = each.dictionary_page_offset or each.data_page_offset
            yield each.compression, content[start : start + each.total_compressed_size]


@given(
    kinds=st.lists(st.sampled_from(["old", "old ", "汉", "", None]), max_size=20),
    type=st.sampled_from([pa.string(), pa.large_string(), pa.binary(), CATEGORY]),
    in_list=st.sampled_from([None, pa.list_, pa.large_list]),
    beside=st.booleans(),
    compression=st.sampled_from(["none", "snappy", "gzip", "zstd", "brotli", "lz4"]),
    row_group_size=st.sampled_from([1, 3, 100]),
    data_page_version=st.sampled_from(["1.0", "2.0"]),
    use_dictionary=st.booleans(),
    write_page_index=st.booleans(),
)
def test_only_the_listed_cells_differ(kinds, type, in_list, beside, **options):
    def column(label):
        cells = [label if kind == "old" else kind for kind in ["x", *kinds]]
        lists = [cell and [None, cell] if cell != "" else [] for cell in cells]
        return pa.array(lists, in_list(type)) if in_list else pa.array(cells, type)

    nested = [{"a": n, "b": ["old"]} for n in range(len(kinds) + 1)]
    columns = {"nested": nested, "kind": column("old"), "n": range(len(nested))}
    given = saved(pa.table(columns, metadata={"by": "me"}), **options)
    assert clean(given, {})[0] == given

    result, written = clean(given, beside=["kind"] * beside)
    old, new = loaded(given), loaded(result)
    name = "kind (clean)" if beside else "kind"
    assert new[name].to_pylist() == column("new").to_pylist()
    assert new[name].type == old["kind"].type
    assert new.drop_columns(name) == (old if beside else old.drop_columns(name))
    assert (new.schema.metadata, written.replaced.total()) == ({b"by": b"me"}, kinds.count("old"))
    assert list(chunks(result, "n")) == list(chunks(given, "n"))
    assert [each[0] for each in chunks(result, "kind")] == [e[0] for e in chunks(given, "kind")]


def test_a_footer_is_written_as_it_was_read():
    content = saved(pa.table({f"c{n}": [n / 3, None] for n in range(20)}), write_page_index=True)
    footer = content[-8 - int.from_bytes(content[-8:-4], "little") : -8]
    assert thrift.encoded(thrift.read(io.BytesIO(footer))) == footer


def test_sparks_last_day_is_loaded_and_kept():
    fields = [{"name": "kind", "type": "string"}, {"name": "until", "type": "timestamp"}]
    table = pa.table({"kind": ["old"], "until": [datetime(9999, 12, 31)]})
    table = table.replace_schema_metadata({SPARK: json.dumps({"fields": fields})})
    given = saved(table, use_deprecated_int96_timestamps=True)
    assert read_content(given, "a", wide=True).values == ["9999-12-31"]
    result = clean(given, beside=["kind"])[0]
    assert list(chunks(result, "until")) == list(chunks(given, "until"))
    listed = json.loads(read_metadata(pa.BufferReader(result)).metadata[SPARK])["fields"]
    assert [field["name"] for field in listed] == ["kind", "kind (clean)", "until"]


def test_duckdbs_own_types_and_filters_pass_through(tmp_path):
    given, result = tmp_path / "a.parquet", tmp_path / "b.parquet"
    duckdb.execute(
        """COPY (SELECT range AS id, ['old', 'x'][range % 2 + 1] AS kind, 'k' || range % 3 AS key,
        'infinity'::DATE AS day, ['-infinity'::TIMESTAMP] AS times, INTERVAL 14 MONTH AS span,
        1.5::DECIMAL(4, 1) AS price, uuid() AS code FROM range(300)) TO ?""",
        [str(given)],
    )
    first = read_content(given.read_bytes(), "a", wide=True).values[2:5]
    assert first == ["infinity", "-infinity", "P14M0DT0S"]
    result.write_bytes(clean(given.read_bytes(), {"old": "a longer label", "1.5": "2"})[0])

    def rows(path, columns):
        query = f"SELECT {columns} FROM read_parquet(?) WHERE key = 'k1' AND kind != 'x'"
        return duckdb.execute(query, [str(path)]).fetchall()

    others = "COLUMNS(* EXCLUDE kind)::TEXT, typeof(COLUMNS(*))"
    assert rows(result, others) == rows(given, others)
    assert rows(result, "kind") == [("a longer label",)] * 50


@pytest.mark.parametrize(
    ("new", "levels"),
    [
        ({"high": "Low"}, ["Low", "unused", "High"]),
        ({"Low": "Least", "high": "High"}, ["Least", "unused", "High"]),
    ],
)
def test_an_ordered_category_keeps_its_order_and_its_unused_levels(new, levels):
    kinds = pa.DictionaryArray.from_arrays(
        [3, 1, 0], ["Low", "high", "unused", "High"], ordered=True
    )
    given = saved(pa.table({"kind": kinds}), row_group_size=1)
    result = loaded(clean(given, new)[0]).to_pandas()["kind"]
    assert (list(result.cat.categories), result.cat.ordered) == (levels, True)
    assert list(result) == [new.get(each, each) for each in kinds.to_pylist()]


def test_what_pandas_saved_keeps_its_order():
    levels = ["Low", "Medium", "medium", "High", "HIGH", "Critical"]
    priority = pandas.Categorical(["medium", "Low", "HIGH", "Medium", "High"], levels, ordered=True)
    given = pandas.DataFrame({"priority": priority}).to_parquet()
    result = loaded(clean(given, {"medium": "Medium", "HIGH": "High"})[0]).to_pandas()["priority"]
    assert list(result.cat.categories) == ["Low", "Medium", "High", "Critical"]


def test_a_clean_column_has_the_dtype_of_its_own():
    frame = pandas.DataFrame({"kind": ["old", None]}, index=["a", "b"], dtype="string")
    result = loaded(clean(frame.to_parquet(), beside=["kind"])[0]).to_pandas()
    assert result.equals(frame.assign(**{"kind (clean)": frame["kind"].replace(NEW)}))


def test_a_label_that_a_polars_enum_lacks_is_not_written():
    field = pa.field("kind", CATEGORY, metadata={"_PL_ENUM_VALUES2": "3;old3;odd3;new"})
    given = saved(pa.table([["old", "odd"]], schema=pa.schema([field])))
    result, written = clean(given, {"old": "new", "odd": "other"})
    assert (loaded(result)["kind"].to_pylist(), replaced(written)) == (["new", "odd"], {"old": 1})


def test_each_item_of_a_list_is_a_value():
    given = saved(pa.table({"id": ["a", "b"], "tags": [["x ", None, "y"], []]}))
    assert read_content(given, "a", wide=True).triples == [("a", "tags", "x"), ("a", "tags", "y")]


def test_a_changed_column_no_longer_claims_to_be_sorted():
    table = pa.table({"a": ["x", "x"], "kind": ["o", "old"], "b": [1, 2]})
    given = saved(table, sorting_columns=list(map(SortingColumn, range(3))))
    for beside, keys in [((), [0]), (["kind"], [0, 1, 3])]:
        group = read_metadata(pa.BufferReader(clean(given, beside=beside)[0])).row_group(0)
        assert [key.column_index for key in group.sorting_columns] == keys


def test_among_triples_each_part_gets_a_row_unless_a_type_would_be_lost():
    new = {"both": ["x", "y"], "old": "new"}
    table = pa.table({"s": [Decimal(1), Decimal(2)], "p": ["p", "p"], "o": ["both", "old"]})
    result = loaded(clean(saved(table), new, wide=False)[0]).to_pydict()
    assert (result["s"], result["o"]) == ([1, 1, 2], ["x", "y", "new"])
    with pytest.raises(SynographError, match=r"column 's'.*--parts"):
        clean(saved(table, store_decimal_as_integer=True), new, wide=False)
