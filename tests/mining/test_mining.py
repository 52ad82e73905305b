import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.mining.gold import grouping_of
from benchmarks.mining.speed import with_typos
from synograph.core.synsets import Value
from tests.mining.mined import MATERIALS, MESSY, values_of

DBR = "http://dbpedia.org/resource/"
REDIRECTS = "http://dbpedia.org/ontology/wikiPageRedirects"


@pytest.mark.parametrize(
    ("reason", "texts"),
    [
        ("typo", ["Granite", "Grnaite"]),
        ("abbreviation", ["Glass reinforced plastic", "GRP"]),
        ("abbreviation", ["Concrete", "Conc."]),
        ("word form", ["Aluminium", "Aluminum"]),
        ("spacing", ["Rammed earth block", "Rammedearthblock"]),
        ("restated word", ["Polyvinyl chloride", "Polyvinyl chloride (PC)"]),
        ("extra words", ["Plaster", "Plaster material"]),
        ("extra words", ["Adobe", "Adobe roof_type = Thatch"]),
        ("word order or joiner", ["Cast iron plate", "Plate, cast iron"]),
        ("WordNet", ["Plywood", "Plyboard"]),
    ],
)
def test_each_kind_of_evidence_names_itself(mine, reason, texts):
    counts = {**dict.fromkeys(MATERIALS, 100), texts[0]: 200, texts[1]: 2}
    best = max(mine(counts, "buildingMaterial").links, key=lambda link: link.weight)
    assert [best.target, best.source] == texts
    assert reason in best.reasons


def test_a_link_of_parts_carries_over_to_their_combinations(mine):
    texts = {"Concrete": 90, "Grass": 80, "Concrete/Grass": 20, "Conc.": 5, "Conc./Grass": 1}
    mined = mine(texts, "surface", threshold=0.5)
    assert mined.together("Concrete/Grass", "Conc./Grass")
    assert len(mined.groups) == 3


@pytest.mark.parametrize(
    ("reason", "name", "line"),
    [
        ("lexicon", "synonyms.txt", "沙发, 长椅 => 沙发"),
        ("Cilin", "cilin.txt", "Bp26B01= 沙发 长椅"),
        ("redirect", "redirects.nt", f"<{DBR}长椅> <{REDIRECTS}> <{DBR}沙发> ."),
    ],
)
def test_each_kind_of_lexicon_links(mine, tmp_path, reason, name, line):
    (tmp_path / name).write_text(line + "\n", encoding="utf-8")
    counts = {"沙发": 30, "凳子": 20, "长椅": 3}
    assert len(mine(counts, threshold=0.1).groups) == 3
    mined = mine(counts, threshold=0.1, lexicons=[str(tmp_path / name)])
    assert mined.reasons("长椅") == {reason}


def test_a_lexicon_reaches_inside_a_value_and_names_the_label(mine, tmp_path):
    (tmp_path / "synonyms.txt").write_text("GRS, turf => Grass\n")
    texts = ["GRS", "Turf", "Wet turf", "Wet GRS"]
    mined = mine(texts, lexicons=[str(tmp_path / "synonyms.txt")])
    assert mined.together("Wet turf", "Wet GRS")
    assert mined.group("Turf").label == "Grass"


def test_the_threshold_trades_precision_for_recall(mine):
    texts = {"Concrete": 90, "Grass": 80, "Conc.": 5, "concrete": 3}
    assert [len(mine(texts, threshold=each).groups) for each in (0.3, 1)] == [2, 3]


@pytest.mark.parametrize("fast", [True, False], ids=["fast", "with models"])
@pytest.mark.parametrize(
    "texts",
    [
        ["male", "female"],
        ["Chairman", "Chairwoman"],
        ["A+", "A-", "AB+", "A"],
        ["Division I", "Division II", "Division III"],
        ["Nigeria", "Niger"],
        ["Austria", "Australia"],
        ["active", "inactive"],
        ["Profit", "Non-profit"],
        ["1990-01-02", "1990-02-01", "1990-01-03"],
        ["12000", "12001", "1200"],
        ["UTC+5", "UTC-5"],
        ["Blue", "Blue and White"],
        ["Size = large", "Size = small"],
        ["male", "male?"],
        ["Grade II", "Grade II*"],
        ["2K", "2K+"],
        ["J-pop", "jangle pop"],
        ["ska punk", "skate punk"],
        ["Ukraine", "UK"],
        ["Russia", "Soviet Union"],
        ["Male (trans, FtM)", "mtf"],
        ["Inactive service", "In active service"],
    ],
    ids=lambda texts: texts[0],
)
def test_look_alikes_stay_apart(mine, texts, fast):
    assert len(mine(texts, fast=fast).groups) == len(texts)


# Inputs that an earlier release damaged. Each value has as many facts as the others.
@pytest.mark.parametrize("fast", [True, False], ids=["fast", "with models"])
@pytest.mark.parametrize(
    "line",
    [
        "* ; ** ; *** ; **** ; *****",
        "A* ; A ; B ; C",
        "A+++ ; A++ ; A+ ; A ; B",
        "EUR/USD ; USD/EUR ; GBP/USD",
        "London-Rome ; Rome-London ; London to Paris ; Paris to London",
        "milk chocolate ; chocolate milk ; house boat ; boat house ; fr>en ; en>fr ; en→de ; de→en",
        "s/m ; m/s ; ms ; mm ; Mm ; m ; M ; mW ; MW ; Mb ; MB ; km/h ; h/km ; mg/L ; L/mg ; kg/m3",
        "👎 ; 👍🏽 ; 👍 ; 🇸🇮 ; 🇮🇸 ; 🇸🇪 ; 🇪🇸 ; ★★★☆☆ ; ★★★ ; ★★ ; ★ ; $$$ ; $$ ; $",
        "5 ; ~5 ; <5 ; <=5 ; >5 ; >=5 ; =5 ; 5+ ; 5% ; $5 ; €5 ; under 5 ; over 5",
    ],
    ids=lambda line: line.split(" ; ")[0],
)
def test_scales_directions_and_units_stay_whole(mine, line, fast):
    counts = dict.fromkeys(line.split(" ; "), 8)
    groups = mine(counts, fast=fast).groups
    assert sorted(each.label for each in groups if not each.placeholder) == sorted(counts)


@pytest.mark.parametrize(
    ("common", "rare"),
    [
        ("JavaScript", "Java"),
        ("UHD screen", "HD screen"),
        ("May-June", "May or June"),
        ("Navy blue", "Navy and blue"),
    ],
)
def test_a_messy_property_still_keeps_other_things_apart(mine, common, rare):
    assert not mine(MESSY | {common: 50, rare: 1}, threshold=0.3).together(common, rare)


def test_a_third_value_does_not_bridge_a_veto(mine):
    mined = mine({"Hot spring": 50, "Cold spring": 40, "Spring": 2}, threshold=0.001)
    assert len(mined.groups) == 2
    assert not mined.together("Hot spring", "Cold spring")


def test_the_encoder_suggests_synonyms_that_share_no_letters(mine):
    texts = ["Cell phone", "Laptop", "Printer", "Smartphone", "Notebook computer"]

    def suggested(fast):
        links = mine(texts, "device", fast=fast).links
        return {(link.source, link.target) for link in links}

    assert ("Notebook computer", "Laptop") in suggested(fast=False) - suggested(fast=True)


def test_initials_join_where_each_of_several_has_its_word(mine):
    mined = mine({"Male": 500, "Female": 480, "F": 250, "M": 200})
    assert (mined.group("M").label, mined.group("F").label) == ("Male", "Female")
    assert len(mine({"A": 50, "B": 40, "C": 30, "Absent": 90}).groups) == 4


def test_a_veto_holds_across_a_large_group(mine):
    counts = {"Spring": 9000, "Hot spring": 2, "Cold spring": 1}
    counts |= {f"Spring {letter}x{other}": 20 for letter in "bcdfghj" for other in "klmnpqr"}
    assert not mine(counts, threshold=0.001).together("Hot spring", "Cold spring")


def test_a_code_that_fits_two_values_joins_neither(mine):
    assert len(mine({"Male": 50, "Mixed": 45, "M": 9}).groups) == 3


def test_placeholders_are_flagged_and_none_is_an_answer(mine):
    mined = mine(["Steel", "Unknown", "None", "n/a", ",", "?"])
    assert {each.label for each in mined.groups if each.placeholder} == {"Unknown"}
    assert mined.together("Unknown", "n/a", ",", "?")
    assert len(mined.groups) == 3


def test_languages_are_mined_apart_and_iris_with_the_commonest(mine):
    iri = Value("iri", "GIFT", 1, iri="http://example.org/GIFT")
    mined = mine([*values_of({"Gift": 9}, "en"), *values_of({"gift": 2}, "de"), iri])
    assert mined.together("Gift", "GIFT")
    assert [each.language for each in mined.groups] == ["en", "de"]


def test_the_label_is_the_commonest_clean_text(mine):
    assert mine({"* [[Oak]]": 9, "oak": 5, "Oak": 1}).group("oak").label == "Oak"


def test_the_label_is_no_abbreviation_however_common(mine):
    mined = mine({"ASPH": 90, "Asphalt": 9, "Turf": 20}, threshold=0.2)
    assert mined.group("ASPH").label == "Asphalt"


def test_confidence_falls_with_the_weakest_evidence(mine):
    mined = mine(["Oak", "Elm", "Maple", "oak", "Mapel"], threshold=0.3)
    assert 1 == mined.group("Elm").confidence > mined.group("Oak").confidence
    assert mined.group("Oak").confidence > mined.group("Maple").confidence


WORDS = ["east", "Eastern", "E", "west", "not", "2", "II", "two", "+", "/", "and", "(", "汉", "族"]
TEXTS = st.one_of(st.text(max_size=6), st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join))


@given(st.dictionaries(TEXTS, st.integers(1, 50), min_size=1, max_size=12))
def test_groups_partition_any_values_whatever_their_order(mine, counts):
    values = values_of(counts)
    mined = mine(values)
    assert sorted(m.text for group in mined.groups for m in group.members) == sorted(counts)
    assert mine(values[::-1]).groups == mined.groups
    for group in mined.groups:
        assert 0 < group.confidence <= 1
        assert not {each.text for each in group.expressions} & counts.keys()


@given(st.sets(st.integers(-10_000, 10_000), min_size=1, max_size=20))
def test_different_numbers_never_join(mine, numbers):
    assert len(mine([f"{number} metres" for number in numbers]).groups) == len(numbers)


def test_a_typo_in_a_plural_is_found_whatever_its_rank(mine):
    values, typos = with_typos(1500)
    places = grouping_of(mine(values).groups)
    of_plurals = [typo for typo, text in typos.items() if text.split()[0].endswith("s")]
    assert sum(places[each] == places[typos[each]] for each in of_plurals) > 0.7 * len(of_plurals)
