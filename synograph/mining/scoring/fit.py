"""Fit the scorer's trees to pairs whose answer is known."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from synograph.core.errors import ModelError
from synograph.mining.scoring.features import Features
from synograph.mining.scoring.model import Forest, Numbers, Scorer, Stage, Tree, as_table

# More of these never speaks against a pair, or never for it. That steadies a fit on few columns.
RISING = (
    "ratio sorted_ratio jaro letters letters_margin letters_lead meaning meaning_margin "
    "meaning_lead usual_synonyms whole_synonyms leftover_aside leftover_in_name leftover_small "
    "leftover_broader leftover_near_name leftover_kind expansion_share share_among_rivals "
    "omitted_ratio entailed"
).split()
FALLING = (
    "vetoed part_vetoed letters_behind meaning_behind leftover_opposite rivals closer_candidates "
    "related_rarer related_both_known related_rest_used leftover_alone"
).split()
FROM_SCRATCH = {
    "num_iterations": 300,
    "learning_rate": 0.05,
    "num_leaves": 12,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.3,
    "lambda_l2": 5,
}
CORRECTION = {
    "num_iterations": 40,
    "learning_rate": 0.1,
    "num_leaves": 4,
    "min_data_in_leaf": 5,
    "min_data_in_bin": 1,
    "lambda_l2": 3,
}


class Example(NamedTuple):
    property: str
    features: Features
    same: bool


def fit(scorer: Scorer, examples: Sequence[Example]) -> Scorer:
    """Anew. A stage for which the examples lack the features stays as the scorer has it."""
    embedded = [each for each in examples if "meaning" in each.features]
    fitted: dict[Stage, Forest] = {
        "fast": _forest(examples, _features(examples, "entailed", "meaning"), FROM_SCRATCH),
        "encoder": _forest(embedded, _features(embedded, "entailed"), FROM_SCRATCH),
        "entailment": _entailment_stage(embedded),
    }
    return Scorer(
        {stage: fitted[stage] if fitted[stage].trees else scorer.forests[stage] for stage in fitted}
    )


def _entailment_stage(embedded: Sequence[Example]) -> Forest:
    """It corrects scores on unseen properties, so each half of them is scored by the other."""
    names = sorted({each.property for each in embedded})
    judged: list[Example] = []
    start: list[float] = []
    for half in (set(names[::2]), set(names[1::2])):
        own = [each for each in embedded if each.property in half and "entailed" in each.features]
        others = [each for each in embedded if own and each.property not in half]
        forest = _forest(others, _features(others, "entailed"), FROM_SCRATCH)
        judged += own
        start += forest.log_odds([each.features for each in own]).tolist()
    return _forest(judged, ["entailed", "contained"], CORRECTION, np.array(start))


def corrected(scorer: Scorer, examples: Sequence[Example]) -> Scorer:
    """With a few small trees more, which mend what it gets wrong about these."""

    def extended(stage: Stage, own: Sequence[Example], *without: str) -> Forest:
        forest = scorer.forests[stage]
        start = forest.log_odds([each.features for each in own])
        more = _forest(own, _features(own, *without), CORRECTION, start)
        return Forest(forest.trees + more.trees)

    embedded = [each for each in examples if "meaning" in each.features]
    return Scorer(
        {
            **scorer.forests,
            "fast": extended("fast", examples, "entailed", "meaning"),
            "encoder": extended("encoder", embedded, "entailed"),
        }
    )


def _features(examples: Sequence[Example], *without: str) -> list[str]:
    names = {name for each in examples for name in each.features}
    return sorted(name for name in names if not name.startswith(without))


def _forest(
    examples: Sequence[Example],
    features: list[str],
    parameters: dict[str, Any],
    start: Numbers | None = None,
) -> Forest:
    try:
        import lightgbm
    except ImportError:
        raise ModelError(
            "Fitting needs LightGBM: install Synograph with the extra `fit`."
        ) from None
    if not examples:
        return Forest([])
    # A column of many near copies must not outweigh the others.
    joined = Counter(each.property for each in examples if each.same)
    weights = np.array([(10 + joined[each.property]) ** -0.5 for each in examples])
    data = lightgbm.Dataset(
        as_table([each.features for each in examples], features),
        np.array([each.same for each in examples]),
        weight=weights / weights.mean(),
        init_score=start,
    )
    fixed = {
        "objective": "binary",
        "monotone_constraints": [(name in RISING) - (name in FALLING) for name in features],
        "feature_pre_filter": False,
        "max_bin": 63,
        "deterministic": True,
        "num_threads": 1,
        "verbosity": -1,
    }

    def tree(node: dict[str, Any]) -> Tree:
        if "leaf_value" in node:
            return round(float(node["leaf_value"]), 3)
        split = features[node["split_feature"]], round(node["threshold"], 4)
        return [*split, tree(node["left_child"]), tree(node["right_child"])]

    fitted = lightgbm.train(parameters | fixed, data).dump_model()
    return Forest([tree(each["tree_structure"]) for each in fitted["tree_info"]])
