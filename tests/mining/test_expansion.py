from synograph.mining.expansion.cores import Cores, Cut


def test_a_pattern_that_adds_no_meaning_spreads(mine):
    mined = mine(["Gothic", "Tudor", "Baroque", "Gothic style", "Tudor style"], "style")
    (expression,) = mined.group("Baroque").expressions
    assert (expression.text, expression.origin) == ("Baroque style", '"Baroque" in "… style"')
    assert 0.5 <= expression.score < 1


def test_a_pattern_that_changes_the_meaning_does_not(mine):
    mined = mine(["Gothic", "Tudor", "Baroque", "Late Gothic", "Late Tudor"], "style")
    assert not mined.expressions("Baroque")


def test_debris_is_no_pattern(mine):
    mined = mine(["Oak", "Elm", "Ash", "Oak and", "Elm and", "The Oak)", "The Elm)"])
    assert not mined.expressions("Ash")


def test_a_country_does_not_lend_its_title(mine):
    texts = ["Germany", "Nigeria", "India"]
    mined = mine([*texts, "Federal Republic of Germany", "Federal Republic of Nigeria"])
    assert not mined.expressions("India")


def test_cores_and_joiners_are_swapped(mine):
    lists = {
        "Concrete/Grass": 9,
        "Concrete/Turf": 8,
        "Grass/Turf": 3,
        "Conc/Turf": 1,
        "Gravel & Turf": 2,
        "Gravel & Grass": 2,
    }
    counts = {
        "Concrete": 90,
        "Grass": 80,
        "Turf": 30,
        "Gravel": 20,
        "Conc": 2,
        "CONCRETE": 3,
        "grass": 2,
        "turf": 1,
        "gravel": 1,
        **lists,
    }
    found = mine(counts, threshold=0.3).expressions("Concrete/Grass")
    assert {"Conc/Grass", "Grass/Concrete", "Concrete & Grass"} <= found


def test_the_core_is_the_piece_that_is_common_and_free():
    cores = Cores([("ice cream cone", 5), ("soft ice cream", 5), ("ice cream", 9), ("wafer", 20)])
    cuts = cores.cuts("ice cream cone", {"ice cream", "cream cone", "cone", "cream"})
    assert cuts[0] == Cut("", "ice cream", " cone")
