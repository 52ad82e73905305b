import csv
import io
from itertools import chain

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse, serialize

from tests.ingest.reading import line, read_content
from tests.ingest.saving import WAYS, as_text, may_look_like_rows
from tests.normalize.rewriting import replaced, rewrite, rewritten

cells = st.text('ab汉 ,;|"\t\n', max_size=5).map(lambda text: f"x{text}y")


@given(
    rows=st.lists(st.tuples(cells, st.sampled_from(["old", "other", ""]), cells), max_size=4),
    label=cells,
    delimiter=st.sampled_from(",;|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    lineterminator=st.sampled_from(["\n", "\r\n"]),
)
def test_a_table_comes_back_as_its_writer_would_have_written_the_label(rows, label, **dialect):
    def table(value):
        file = io.StringIO(newline="")
        body = [(a, value if b == "old" else b, c) for a, b, c in rows]
        csv.writer(file, **dialect).writerows([("id", "kind", "note"), *["abc"] * 9, *body])
        return file.getvalue()

    assume(not may_look_like_rows([label, *chain(*rows)], dialect["delimiter"]))
    assume("\n" not in label or dialect["delimiter"] != "|")
    assert rewritten("a.csv", table("old"), {}, wide=True) == table("old")
    assert rewritten("a.csv", table("old"), {"old": label}, wide=True) == table(label)


@pytest.mark.parametrize(
    "table",
    [
        '"Weird" Al\tp\t{}\nb\tp\t{}',
        '"a\tp\t{}\nb"\tp\t{}\n',
        "a ||| p ||| {}\r\nb ||| p ||| {}\r\n",
        's,p,o\na,p,{}\nb,p,"old\nc,p,old,too many\n\nd,p,{}\n',
    ],
)
def test_stray_quotes_and_bad_rows_are_copied(table):
    assert rewritten("a.txt", table.format("old", "old"), {"old": "new"}) == table.format(
        "new", "new"
    )


@pytest.mark.parametrize("suffix", ["nt", "nq", "ttl", "trig", "rdf", "jsonld"])
@given(label=st.text("a汉 \"'\\<&\n\u2028", min_size=1, max_size=6))
def test_rdf_keeps_its_syntax_tags_and_graphs(suffix, label):
    syntax, name = RdfFormat.from_extension(suffix), NamedNode("http://example.org/a")
    graph = name if syntax.supports_datasets else None

    def quads(text, iri):
        terms = (Literal(text, language="en"), Literal(text, datatype=name), NamedNode(iri))
        return [Quad(name, name, term, graph) for term in (*terms, Literal("other"))]

    given = serialize(quads("old", "urn:old"), format=syntax).decode()
    result = rewritten(f"a.{suffix}", given, {"old": f"x{label}", "urn:old": "urn:new"})
    assert list(parse(result, syntax)) == quads(f"x{label}", "urn:new")


@pytest.mark.parametrize("way", [way for way in WAYS if not way.startswith(("work", "par", "uni"))])
def test_a_clean_column_comes_as_its_writer_would_have_written_it(way):
    def saved(rows):
        content = WAYS[way](rows)
        return content.decode() if isinstance(content, bytes) else content

    kinds = {"old": "new, n", "other": "other", "": ""}
    body = [[f"r{n}", kind, "a;b"] for n, kind in enumerate([*kinds] * 4)]
    given = saved([["id", "kind", "note"], *body])
    clean = [[id, kind, kinds[kind], note] for id, kind, note in body]
    expected = [["id", "kind", "kind (clean)", "note"], *clean]
    result = rewritten("a.txt", given, {"old": kinds["old"]}, beside=["kind"], wide=True)
    if way in ("markdown", "with a title"):  # whose padding and title are not written anew
        ours, theirs = (read_content(each, "a", wide=True) for each in (result, as_text(expected)))
        assert [fact._replace(written="") for fact in ours.facts] == theirs.facts
        assert ours.rejects == theirs.rejects
    else:
        assert result == saved(expected)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (
            '"a" "b"\n"1" "old" 2\n"2" "x" 2\n',
            '"a" "a (clean)" "b"\n"1" "old" "new" 2\n"2" "x" "x" 2\n',
        ),
        ("a\nold\n\nx", "a,a (clean)\nold,new\n\nx,x"),
        ("a\nold\nx, y\nz\nz\n", "a;a (clean)\nold;new\nx, y;x, y\nz;z\nz;z\n"),
        ("| a |\n|:-:|\n| old |\n", "| a | a (clean) |\n|:-:|---|\n| old | new |\n"),
        ("a,a (clean)\nold,x\n", "a,a (clean 2),a (clean)\nold,new,x\n"),
    ],
)
def test_a_clean_column_fits_an_odd_table(given, expected):
    assert rewritten("a.txt", given, {"old": "new"}, beside=["a"], wide=True) == expected


def test_spaces_are_part_of_a_value_unless_the_file_is_laid_out_with_them():
    new = dict.fromkeys(["old ", " old", "old"], "new")
    assert (
        rewritten("a", 's,p,o\na,p,old \n"b",p, old\n', {"old ": "x", " old": "y"})
        == 's,p,o\na,p,x\n"b",p,y\n'
    )
    assert rewritten("a", "s, p, o\na, p, old\n", new) == "s, p, o\na, p, new\n"


@pytest.mark.parametrize(
    ("given", "options", "expected"),
    [
        ("s,p,o\r\na,p,old\r\n", {}, "s,p,o\r\na,p,x\r\na,p,y\r\n"),
        ("id,p\na,old\n", {"wide": True}, "id,p\na,x; y\n"),
        (line("old"), {}, line("x") + line("y")),
    ],
)
def test_parts_are_facts_of_their_own(given, options, expected):
    assert rewritten("a", given, {"old": ["x", "y"]}, **options) == expected


@given(
    gaps=st.lists(st.sampled_from(["", " ", "\t  "]), min_size=4, max_size=4),
    subject=st.sampled_from([r"<urn:caf\u00E9>", "_:b.1"]),
    rest=st.sampled_from(["", "@EN-gb", "^^<http://www.w3.org/2001/XMLSchema#string> <urn:g>"]),
    end=st.sampled_from(["\n", '# "old"\r\n']),
    mark=st.sampled_from(["", "\ufeff"]),
)
def test_of_a_line_of_rdf_only_the_value_changes(gaps, subject, rest, end, mark):
    def lines(value):
        each = '{}{subject}{}<urn:p>{}"{value}"{rest}{}.{end}'
        return mark + each.format(*gaps, subject=subject, value=value, rest=rest, end=end) * 2

    assert rewritten("a.nq", lines(r"\"old"), {}) == lines(r"\"old")
    result, written = rewrite("a.nq", lines(r"\"old"), {'"old': "new"})
    assert (result.decode(), replaced(written), written.lost) == (lines("new"), {'"old': 2}, [])


def test_a_writer_says_what_it_could_not_keep():
    turtle = '@prefix a: <urn:> .\n# by me\na:s a:p "old" .\n'
    assert rewritten("a.ttl", turtle, {}) == turtle
    assert rewrite("a.ttl", turtle, {"old": "new"})[1].lost == ["its comments and layout"]
    table = "s,p,o\na,p,old\n".encode("utf-16")
    assert rewrite("a.csv", table, {"old": "new"})[1].lost == ["its encoding (utf-16)"]


def test_a_label_that_a_cell_cannot_take_is_not_counted():
    table = "s\tp\to\na\tp\tlines\nb\tp\tsum\nc\tp\t{}\n"
    new = {"lines": "a\nb", "sum": "=1+1", "old": "two  spaces"}
    result, written = rewrite("a.tsv", table.format("old"), new)
    assert (result.decode(), replaced(written)) == (table.format("two  spaces"), {"old": 1})


def test_a_clean_column_copies_the_cells_that_stay():
    table = 'id,a\n1,"two\r\nlines"\n2, x \n3,old\n'
    expected = 'id,a,a (clean)\n1,"two\r\nlines","two\r\nlines"\n2, x , x \n3,old,new\n'
    assert rewritten("a.csv", table, {"old": "new"}, beside=["a"], wide=True) == expected
