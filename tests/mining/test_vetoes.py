import pytest


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        ("Steel", "Unknown", "a placeholder"),
        ("4-speed", "5-speed", "different numbers"),
        ("1080px wide", "720px wide", "different numbers"),
        ("1 1 draw", "1 draw", "different numbers"),
        ("2001;3;4", "2001;4;3", "different numbers"),
        ("52.1, 4.3", "4.3, 52.1", "different numbers"),
        ("第二十届", "第二十二届", "different numbers"),
        ("十四号楼", "四十号楼", "different numbers"),
        ("2 beds, 1 bath", "1 bath, 2 beds", None),
        ("A+", "A-", "different signs"),
        ("male", "male?", "different signs"),
        ("milk chocolate", "chocolate milk", "the order of their words"),
        ("Rome-London", "London-Rome", "the order of their words"),
        ("mW", "MW", "case or accents, which this property uses"),
        ("Type B", "Type C", "different letters"),
        ("B-52", "B-52B", "different letters"),
        ("2 cats + 3 dogs", "2 dogs + 3 cats", "the order of their words"),
        ("Niger", "Nigeria", "different standard names"),
        ("active", "inactive", "a negation"),
        ("Actor", "Actress", "different sexes"),
        ("hot spring", "cold spring", "opposite words"),
        ("red wall", "blue wall", "sibling words"),
        ("Oak", "Oak and pine", "a combination and its part"),
        ("东门", "西门", "contrasting characters"),
        ("bus tour", "business tour", "a short word that may stand for itself"),
        ("J-pop", "jangle pop", "a short word that may stand for itself"),
        ("leave with pay", "leave without pay", "a negation"),
        ("retail", "retail except fuel", "a condition or an exception"),
        ("Treasurer", "Acting Treasurer", "a word such as former or deputy"),
        ("Founder", "Co-Founder", "a word such as former or deputy"),
        ("Ice cream and tea", "Ice tea and cream", "the order of their words"),
        ("(Season 3)", "(3 season)", "the order of their words"),
        ("FOUNDED", "FOUNDED_BY", "a role or a passive"),
        ("employer", "employee", "a role or a passive"),
        ("RideX", "RideXL", "a suffix to a name"),
        ("bus. tour", "business tour", None),
        ("inactive", "not active", None),
        ("Smith", "Smith Co.", None),
        ("Asst Treasurer", "Assistant Treasurer", None),
        ("car", "automobile", None),
        ("fort", "fortress", None),
        ("三文鱼", "鲑鱼", None),
    ],
)
def test_a_veto_gives_its_reason_in_either_order(analyse, one, other, reason):
    analysed = analyse({one: 10, other: 10})
    assert analysed.veto(one, other) == analysed.veto(other, one) == reason


def test_a_list_is_not_its_item_even_if_it_has_no_other_word(analyse):
    analysed = analyse(["Tea", "Green tea", "Tea/Green tea"])
    assert analysed.veto("Green tea", "Tea/Green tea") == "a combination and its part"
