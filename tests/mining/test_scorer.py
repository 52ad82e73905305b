from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.mining.columns import WRITTEN, read_written
from benchmarks.mining.fit import local_miner
from benchmarks.mining.gold import grouping_of, mean, score
from synograph import SynographError
from synograph.mining.options import BuildOptions
from synograph.mining.scoring.features import FEATURES
from synograph.mining.scoring.model import Forest, Scorer, shipped_scorer
from tests.facts import groups, write_facts

COLUMNS = list(read_written(Path(__file__).with_name("columns.txt")))
NAMES = st.sampled_from(list(FEATURES)[:3])
NUMBERS = st.integers(-5, 5).map(float)
TREES = st.recursive(
    NUMBERS, lambda trees: st.tuples(NAMES, NUMBERS, trees, trees).map(list), max_leaves=32
)
ROWS = st.lists(st.tuples(NUMBERS, NUMBERS, NUMBERS), max_size=5)


@pytest.mark.parametrize("fast", [True, False], ids=["fast", "with models"])
def test_quality_keeps_its_floor_on_columns_that_it_was_not_fitted_on(workspace, fast):
    miner = workspace.miner(BuildOptions(fast=fast))
    found = mean(
        score(each.labelled, grouping_of(miner.mine(each.property, each.values).groups))
        for each in COLUMNS
    )
    assert found.precision >= 0.97
    assert found.f1 >= 0.8


@given(st.lists(TREES, max_size=4), ROWS)
def test_a_forest_adds_up_its_leaves(trees, rows):
    def leaf(tree, row):
        while isinstance(tree, list):
            tree = tree[3] if row[list(FEATURES).index(tree[0])] > tree[1] else tree[2]
        return tree

    table = np.array(rows).reshape(-1, 3)
    assert Forest(trees).log_odds(table).tolist() == [sum(leaf(t, r) for t in trees) for r in rows]


def test_a_scorer_survives_its_file():
    assert Scorer.parse(shipped_scorer().text(), "copy").identity == shipped_scorer().identity


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2}', '{"format": 2, "fast": [["a"]]}'])
def test_another_file_is_no_scorer(text):
    with pytest.raises(SynographError, match="is not a scorer"):
        Scorer.parse(text, "notes.txt")


def test_a_scorer_with_an_unknown_feature_or_of_another_version_is_refused():
    with pytest.raises(SynographError, match=r"unknown feature 'trigram'. Is 'trigrams' meant"):
        Scorer.parse('{"format": 2, "fast": [["trigram", 1, 0, 0]], "encoder": []}', "mine.json")
    with pytest.raises(SynographError, match="--unset scorer"):
        Scorer.parse('{"format": 1}', "old.json")


def test_each_feature_has_a_meaning_and_gives_a_split_or_a_reason():
    assert all(feature.meaning for feature in FEATURES.values())
    trees = shipped_scorer().text()
    assert [n for n, each in FEATURES.items() if f'"{n}"' not in trees and not each.reason] == []


def test_both_louvains_give_the_same_groups(workspace):
    in_store, in_process = workspace.miner(BuildOptions(fast=True)), local_miner(fast=True)
    for column in [*COLUMNS, *read_written(WRITTEN / "typed.txt")]:
        (analysis,) = in_process.analyse(column.property, column.values)
        assert in_store.group(analysis).groups == in_process.group(analysis).groups


def test_refit_learns_a_habit_of_the_store_from_its_decisions(synograph, cli, tmp_path):
    trees = "alder birch cedar elm fir hazel larch maple oak pine rowan spruce walnut yew".split()
    forms = {"{}": 9, "{} stand": 2, "dead {}": 2}
    counts = {form.format(tree): count for tree in trees for form, count in forms.items()}
    synograph.build(write_facts(tmp_path / "a.nt", cover=counts), all_properties=True, fast=True)
    scorer = tmp_path / "scorer.json"
    assert "Fitting takes 20" in cli("refit", "-o", scorer, status=1).stderr
    assert len(groups(synograph)) == len(counts)

    for tree in trees[:-1]:
        synograph.curation.join(tree, f"{tree} stand", property="cover")
        synograph.curation.separate(tree, f"dead {tree}", property="cover")
    assert "13 pairs together" in cli("refit", "-o", scorer).stdout
    cli("build", "--scorer", scorer, "--threshold", 0.5)
    assert {frozenset({"yew", "yew stand"}), frozenset({"dead yew"})} <= groups(synograph)
    assert not any(tree in scorer.read_text() for tree in trees[:3])
