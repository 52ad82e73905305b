import csv
import gzip
from itertools import starmap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph.core.errors import InputError
from synograph.export.solr import write_solr
from synograph.ingest.lexicons.reader import MAX_LINE_LENGTH, read_lexicon
from tests.export.synsets import synset, written
from tests.ingest.saving import WAYS

REDIRECT = (
    "<http://x.org/resource/{}> <http://x.org/wikiPageRedirects> <http://x.org/resource/{}> .\n"
)
CILIN = "Aa01A01= 甲 乙\nAa01A02# 丙 丁\nAa01A03@ 戊\n"
PAIRS = [{"sofa", "couch"}, {"lift", "elevator"}]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("lexicons") / "lexicon"

    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        lexicon = read_lexicon(path)
        return lexicon.kind, list(map(set, lexicon.groups))

    return read


@pytest.mark.parametrize(
    ("content", "kind", "groups"),
    [
        ("# a comment\na, b, c\nd\\, e => f\n", "solr", [{"a", "b", "c"}, {"d, e", "f"}]),
        ("sofa\tcouch\nsettee\tcouch\n", "table", [{"sofa", "couch", "settee"}]),
        (CILIN, "cilin", [{"甲", "乙"}]),
        (CILIN.encode("gb18030"), "cilin", [{"甲", "乙"}]),
        (
            "".join(starmap(REDIRECT.format, [("A", "N_Y"), (r"Caf\u00E9", "Bar"), ("B", "N_Y")])),
            "redirects",
            [{"Café", "Bar"}, {"A", "B", "N Y"}],
        ),
    ],
    ids=["solr", "table", "cilin", "cilin as published", "redirects"],
)
def test_a_file_is_recognised_by_its_content(read, content, kind, groups):
    assert read(content) == (kind, groups)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffTerm;Synonym\r\n\r\nsofa;couch\r\n;\r\nlift;elevator\r\n",
        'Our synonyms\nterm,synonym\n"sofa","couch"\nlift, elevator',
        "sofa|couch\rlift|elevator\r",
        gzip.compress(b"sofa\tcouch\t\nlift\televator\t\n"),
    ],
)
def test_a_table_is_read_however_it_was_saved(read, content):
    assert read(content) == ("table", PAIRS)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no synonyms"),
        ("one word\nanother\n", "holds no synonyms"),
        ("a\tb\n".encode("utf-16-le"), "not UTF-8"),
        ("tarmac\tasphalt\tchecked\nturf\tgrass\tchecked\n", "Column 3 .* notes"),
        ("tarmac,asphalt,0.9\nturf,grass,0.8\n", "Column 3 .* numbers"),
        ("tarmac\t0.9\nturf\t0.9\n", "Column 2 .* numbers"),
        ("asphalt\ttarmac, tar\ngrass\tturf, sod\n", "may hold lists"),
        ("a => b => c\n", "line 1: a rule has one"),
        ('{"asphalt": ["tarmac", "tar"], "grass": ["turf"]}', "only an object on each line"),
        ('[\n["asphalt", "tarmac"]\n]', "only an object on each line"),
        ('{"term": "a", "synonym": "b", "score": 1}', "'score'"),
        ("asphalt: [tarmac, tar]\n", "YAML"),
        ("syn(asphalt, tarmac).\nsyn(grass, turf).\n", "fragments"),
        ("a," + "b" * MAX_LINE_LENGTH, "line 1: longer"),
        (gzip.compress(b"a,b\n" * 50)[:-9], "truncated or damaged"),
    ],
    ids=lambda each: each[:20] if isinstance(each, str) else "bytes",
)
def test_a_bad_file_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


TERMS = st.text('ab ,;"=>é汉', max_size=5).map("x{}x".format)


@given(st.lists(TERMS, min_size=2, max_size=2, unique=True))
def test_what_a_spreadsheet_saves_with_tabs_comes_back(tmp_path_factory, terms):
    path = tmp_path_factory.getbasetemp() / "pair.tsv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t").writerow(terms)
    assert read_lexicon(path).groups == (tuple(terms),)


def test_a_column_of_notes_is_not_taken_for_synonyms(tmp_path):
    path = tmp_path / "lexicon.csv"
    path.write_text("term,synonym,Remarks\ntarmac,asphalt,checked\nturf,grass,checked\n")
    with pytest.raises(InputError, match="Remarks"):
        read_lexicon(path)
    path.write_text("term,synonym 1,synonym 2\nturf,grass,sod\nsoil,dirt,earth\n")
    assert read_lexicon(path).groups == (("turf", "grass", "sod"), ("soil", "dirt", "earth"))


MISREAD = Path(__file__).with_name("misread")
SURFACES = [{"tarmac", "asphalt"}, {"lawn", "grass"}]
LISTED = [{"tarmac", "asphalt", "blacktop"}, {"lawn", "grass", "sod"}]


@pytest.mark.parametrize(
    ("name", "groups"),
    [
        ("lex-oneway.txt", []),
        ("lex-boost.txt", SURFACES),
        ("lex-wn_s.pl", SURFACES),
        ("lex-list-cell.csv", LISTED),
        ("lex-3col.tsv", LISTED),
        ("lex-zh-mixed.txt", [{"汉族", "汉"}, {"回族", "回"}, {"满族", "满"}]),
        ("lex.jsonl", [LISTED[0], {"béton", "grass"}, {"loose stone", "gravel"}]),
    ],
)
def test_lexicons_that_were_once_misread(name, groups):
    assert list(map(set, read_lexicon(MISREAD / name).groups)) == groups


def test_rules_count_however_many_plain_pairs_come_first(read):
    pairs = "".join(f"a{n}x, b{n}x\n" for n in range(400))
    kind, groups = read(pairs + "tarmac\t=>\tasphalt\nParis\\, France, Paname|0.5\n")
    assert (kind, groups[400:]) == ("solr", [{"Paris, France", "Paname"}, {"tarmac", "asphalt"}])


@pytest.mark.parametrize(
    "content",
    [
        "GRS, turf => Grass\nGR => Grass\nGR => Gravel\n",
        "Grass, GRS, turf => Grass\nGR => Grass, Gravel\n",
        "variant,canonical\nGRS,Grass\nturf,Grass\nGR,Grass\nGR,Gravel\n",
        "Preferred term;Synonyms\nGrass;GRS, turf, GR\nGravel;GR\n",
    ],
)
def test_a_target_is_preferred_and_a_term_with_two_joins_neither(tmp_path, content):
    (tmp_path / "lexicon").write_text(content)
    lexicon = read_lexicon(tmp_path / "lexicon")
    assert (lexicon.groups, lexicon.ambiguous) == ((("Grass", "GRS", "turf"),), 1)
    assert lexicon.preferred == {"Grass"}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    "rows",
    [
        [["term", "synonyms"], ["asphalt", "tarmac, blacktop"], ["grass", "lawn; sod"]],
        [["term", "synonym 1", "synonym 2"], *map(sorted, LISTED)],
        [["variant", "canonical"], *([term, min(g)] for g in LISTED for term in sorted(g)[1:])],
    ],
    ids=["lists", "columns", "mapping"],
)
def test_however_a_table_is_saved_it_gives_its_groups(read, way, rows):
    assert read(WAYS[way](rows)) == ("table", LISTED)


@given(st.lists(st.text("ab ,\\=>#|é", max_size=5).map("x{}x".format), min_size=2, unique=True))
def test_the_solr_export_is_read_back(read, terms):
    terms = list(dict.fromkeys(" ".join(term.split()) for term in terms))
    text = written(write_solr, [synset("p", "label", *terms)], mapping=True)
    assert read(text) == ("solr", [{"label", *terms}])
