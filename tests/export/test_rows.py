import csv
import io
import json
import unicodedata

import pytest
from hypothesis import given

from synograph.core.synsets import Share, Value
from synograph.export.rows import write_csv, write_jsonl, write_tsv
from tests.export.synsets import stores, synset, written


def rows(text, **dialect):
    return list(csv.DictReader(io.StringIO(text, newline=""), **dialect))


def terms(synsets):
    return sorted(
        (each.id, term.text, generated)
        for each in synsets
        for generated, its in (("false", each.members), ("true", each.expressions))
        for term in its
    )


@given(stores())
def test_tsv_holds_every_text_verbatim(synsets):
    read = rows(written(write_tsv, synsets), delimiter="\t")
    assert sorted((row["synset"], row["value"], row["generated"]) for row in read) == terms(synsets)


@given(stores())
def test_jsonl_has_one_line_for_each_synset_however_lines_are_split(synsets):
    records = [json.loads(line) for line in written(write_jsonl, synsets).splitlines()]
    assert terms(synsets) == sorted(
        (record["id"], term["text"], generated)
        for record in records
        for generated, key in (("false", "members"), ("true", "expressions"))
        for term in record[key]
    )


@pytest.mark.parametrize("separator", ",;\t")
@given(synsets=stores())
def test_no_cell_of_a_csv_is_a_formula_whatever_the_spreadsheet_splits_at(synsets, separator):
    file = io.StringIO(written(write_csv, synsets), newline="")
    cells = (cell for row in csv.reader(file, delimiter=separator) for cell in row)
    starts = {unicodedata.normalize("NFKC", cell).lstrip()[:1] for cell in cells}
    assert not starts & set("=+-@")


@given(stores())
def test_csv_differs_from_tsv_only_by_apostrophes_and_a_second_label(synsets):
    def bare(table):
        return [{name: cell.replace("'", "") for name, cell in row.items()} for row in table]

    as_csv = rows(written(write_csv, synsets).removeprefix("\ufeff"))
    assert all(row.pop("exported_label") == row["label"] for row in as_csv)
    assert bare(as_csv) == bare(rows(written(write_tsv, synsets), delimiter="\t"))


def test_only_what_could_run_gets_an_apostrophe():
    text = written(write_csv, [synset("sum", "=1+1", " @SUM(A1)", "1+1=2", "a;-b", "汉族")])
    assert text.startswith("\ufeffproperty,")
    values = {row["value"] for row in rows(text)}
    assert values == {"'=1+1", "' @SUM(A1)", "1+1=2", "a;'-b", "汉族"}


def test_placeholders_are_flagged():
    text = written(write_tsv, [synset("p", "N/A", placeholder=True), synset("p", "Grass")])
    flags = {row["value"]: row["placeholder"] for row in rows(text, delimiter="\t")}
    assert flags == {"Grass": "false", "N/A": "true"}


def test_each_property_of_a_pool_keeps_its_own_count():
    pooled = synset("p", Value("a", "Red", 5, shares=(Share("p", "a", 3), Share("q", "b", 2))))
    table = rows(written(write_tsv, [pooled]), delimiter="\t")
    assert [(row["property"], row["count"]) for row in table] == [("p", "3"), ("q", "2")]
    (member,) = json.loads(written(write_jsonl, [pooled]))["members"]
    assert member["properties"] == {"p": 3, "q": 2}
