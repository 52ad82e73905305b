"""Fit the scorer's trees to pairs whose answer is known."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from synograph.core.errors import ModelError
from synograph.mining.scoring.features import COLUMNS, FEATURES
from synograph.mining.scoring.features.family import Numbers
from synograph.mining.scoring.model import STAGES, Forest, Scorer, Stage, Tree, has_meaning

FROM_SCRATCH = {
    "num_iterations": 300,
    "learning_rate": 0.06,
    "num_leaves": 16,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.3,
    "lambda_l2": 5,
}
CORRECTION = {
    "num_iterations": 100,
    "learning_rate": 0.1,
    "num_leaves": 4,
    "min_data_in_leaf": 5,
    "min_data_in_bin": 1,
    "feature_fraction": 0.2,  # many features part so few pairs, and only some say why
    "lambda_l2": 1,
}


class Examples(NamedTuple):
    """The answered pairs of one property."""

    table: Numbers  # their features
    same: NDArray[np.bool_]
    weight: float = 1  # of the property, against the others


def fit(scorer: Scorer, examples: Sequence[Examples]) -> Scorer:
    """Anew. A stage for which the examples lack the features stays as the scorer has it."""
    fitted = {stage: _trees(stage, examples, FROM_SCRATCH, Forest([])) for stage in STAGES}
    return Scorer({stage: Forest(fitted[stage] or scorer.forests[stage].trees) for stage in STAGES})


def corrected(scorer: Scorer, examples: Sequence[Examples]) -> Scorer:
    """With a few small trees more, which mend what it gets wrong about these."""
    return Scorer(
        {
            stage: Forest(forest.trees + _trees(stage, examples, CORRECTION, forest))
            for stage, forest in scorer.forests.items()
        }
    )


def _trees(
    stage: Stage, examples: Sequence[Examples], parameters: dict[str, Any], before: Forest
) -> list[Tree]:
    try:
        import lightgbm
    except ImportError:
        raise ModelError(
            "Fitting needs LightGBM: install Synograph with the extra `fit`."
        ) from None
    table = np.vstack([each.table for each in examples])
    same = np.concatenate([each.same for each in examples])
    # A property of many near copies must not outweigh the others.
    weights = np.concatenate(
        [np.full(len(each.same), each.weight / (10 + each.same.sum()) ** 0.5) for each in examples]
    )
    if stage == "encoder":
        rows = has_meaning(table)
        table, same, weights = table[rows], same[rows], weights[rows]
    if not len(table):
        return []
    names = [name for name in FEATURES if stage == "encoder" or not name.startswith("meaning")]
    data = lightgbm.Dataset(
        table[:, [COLUMNS[name] for name in names]],
        same,
        weight=weights / weights.mean(),
        init_score=before.log_odds(table) if before.trees else None,
    )
    fixed = {
        "objective": "binary",
        "monotone_constraints": [int(FEATURES[name].direction) for name in names],
        "feature_pre_filter": False,
        "max_bin": 63,
        "deterministic": True,
        "num_threads": 1,
        "verbosity": -1,
    }

    def tree(node: dict[str, Any]) -> Tree:
        if "leaf_value" in node:
            return round(float(node["leaf_value"]), 3)
        split = names[node["split_feature"]], round(node["threshold"], 4)
        return [*split, tree(node["left_child"]), tree(node["right_child"])]

    fitted = lightgbm.train(parameters | fixed, data).dump_model()
    return [tree(each["tree_structure"]) for each in fitted["tree_info"]]
