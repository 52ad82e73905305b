import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph import SynographError
from tests.ingest.reading import read_content
from tests.ingest.saving import WAYS, as_text, may_look_like_rows

FRUIT = [("apple", "colour", "red"), ("apple", "size", "small"), ("plum", "colour", "blue")]
WIDE = "Fruit of the year\n\nname,colour,size\napple,red,small\nplum,blue,\n"


@pytest.mark.parametrize("separator", [",", "\t", ";", "|", " ||| "])
@pytest.mark.parametrize(
    "top", ["", "\ufeffSubject,Predicate,OBJECT\n", "Fruit\n\nentity,attribute name,value,,\n,,\n"]
)
def test_separators_headers_and_titles_change_nothing(separator, top):
    content = top + "".join(f"{','.join(row)}\r\n" for row in FRUIT)
    reading = read_content(content.replace(",", separator), "a.txt")
    assert (reading.triples, reading.rejects) == (FRUIT, {})


def test_a_header_may_have_the_columns_in_any_order():
    rows = [("value", "subject", "property"), *((v, s, p) for s, p, v in FRUIT)]
    assert read_content(as_text(rows), "a.csv").triples == FRUIT


cells = st.text("ab \"',;|\t\n\\汉", min_size=1, max_size=8).map(str.strip).filter(bool)


@given(st.lists(st.tuples(cells, cells, cells), max_size=6))
def test_what_the_csv_module_writes_is_read_back(rows):
    rows = [row for row in rows if not may_look_like_rows(row, ",")]
    content = as_text([("subject", "property", "value"), *FRUIT * 3, *rows])
    assert read_content(content, "a.csv").triples[9:] == rows


def test_with_tabs_a_stray_quote_is_text_and_links_lose_their_markup():
    content = '"5" stars\tmotto\t"onward\nb\tmotto\tupward"\nb\tplace\tnear <a>Lyon</a>\n'
    assert read_content(content, "a.txt").triples == [
        ('"5" stars', "motto", '"onward'),
        ("b", "motto", 'upward"'),
        ("b", "place", "near Lyon"),
    ]


def test_a_bad_row_costs_that_row_only():
    bad = 'pear,colour,"green\npear,size\npear,taste,sweet,sour\n'
    reading = read_content(as_text(FRUIT) + bad + 'fig,colour,"dark, purple"\n', "a.csv")
    assert reading.triples == [*FRUIT, ("fig", "colour", "dark, purple")]
    assert list(reading.rejects) == [4, 5, 6]


@pytest.mark.parametrize("content", [WIDE, "a,b,c,d\n1,2,3,4\n", "a,b\n1,2\n"])
def test_other_columns_are_refused(content):
    with pytest.raises(SynographError, match=r"--columns.*--wide"):
        read_content(content, "a.csv")


def test_columns_are_chosen_by_name_or_number():
    rows = [
        (number, value, property, subject)
        for number, (subject, property, value) in enumerate(FRUIT)
    ]
    named = as_text([("row", "Says", "About", "Thing"), *rows])
    assert read_content(named, "a.csv", columns="thing,about,says").triples == FRUIT
    assert read_content(as_text(rows), "a.csv", columns="4,3,2").triples == FRUIT
    with pytest.raises(SynographError, match=r"lacks one of the columns.*'Says'"):
        read_content(named, "a.csv", columns="thing,about,said")


def test_a_wide_table_gives_a_fact_for_each_filled_cell():
    assert read_content(WIDE, "a.csv", wide=True).triples == FRUIT
    chosen = read_content(WIDE, "a.csv", wide=True, columns=["colour", "name"])
    assert chosen.triples == [("red", "name", "apple"), ("blue", "name", "plum")]


def test_prose_is_refused():
    with pytest.raises(SynographError, match="neither RDF nor a table"):
        read_content("404 Not Found\n", "dump")


@pytest.mark.parametrize("way", WAYS)
def test_however_triples_are_saved_they_are_the_same(way):
    rows = [*FRUIT, ("fig", "price", "1,50"), ("fig", "taste", 'sweet; "dry"')]
    reading = read_content(WAYS[way]([["subject", "property", "value"], *rows]), "facts")
    assert (reading.triples, reading.rejects) == (rows, {})


def with_remarks(remarks, separator=",", kind="Steel"):
    rows = ([f"q{n}", remarks.get(n, "ok"), kind] for n in range(1200))
    return "".join(f"{separator.join(row)}\n" for row in [["id", "remark", "kind"], *rows])


@pytest.mark.parametrize(
    "content",
    [
        with_remarks({10: '"', 30: '"'}),
        with_remarks({10: '"', 11: '"'}, ";"),
        with_remarks({10: '"Old mill (cut off', 1100: 'bore 6"'}),
        with_remarks({10: '"', 30: '"'}, ", "),
        with_remarks({10: '"', 30: '"'}, kind=""),
        with_remarks({10: '"Old', 30: 'x,bore 6"'}).replace('6",Steel', '6"'),
        "id\tkind\n" + "a\tb\n" * 10 + 'c\t"\nd\te\nf\t"\n',
        "kind\n" + "a\nb\n" * 5 + '"\na\nb\n"\n',
    ],
    ids=["ditto", "adjacent", "inches", "spaced", "empty", "two columns", "tabs", "one column"],
)
def test_stray_quotes_that_would_swallow_rows_are_refused(content):
    with pytest.raises(SynographError, match=r"line 12: A quote opens a cell .* up to line \d+"):
        read_content(content, "a.csv", wide=True)


@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "cell",
    [
        "\n".join(f"Line {n}, of many, I think." for n in range(250)),
        "\n".join(f'  "key {n}": 1,' for n in range(1000)).strip(),
        "12 Main St, Apt 4\nSpringfield, IL",
    ],
    ids=["prose", "json", "address"],
)
def test_a_true_cell_of_many_lines_loads_whole(cell, separator, columns):
    rows = [["note", "kind", "size"], *([cell if n in (1, 3) else "ok", "x", n] for n in range(60))]
    content = as_text([row[:columns] for row in rows], separator)
    reading = read_content(content, "a.csv", row_ids=True)
    assert (reading.values.count(cell), len(reading.facts), reading.rejects) == (
        2,
        60 * columns,
        {},
    )
