"""Fits gradient-boosted trees with LightGBM, and writes them for src/structure/forest.hpp."""
import math
import textwrap
from pathlib import Path
from typing import Any, Optional

import lightgbm
import numpy

LEAF = -1
SCORE_ONE = 256

Node = tuple[int, int, int]  # As TreeNode.
Forest = list[Node]


def fit(features: numpy.ndarray, answers: numpy.ndarray, trees: int = 60, leaves: int = 24,
        weights: Optional[numpy.ndarray] = None, rising: Optional[list[int]] = None) -> Forest:
    """`features` has a row of 16-bit integers for each answer, which is 0 or 1. The score never
    falls with a feature that has a 1 in `rising`."""
    settings = {"objective": "binary", "num_leaves": leaves, "learning_rate": min(0.3, 12 / trees),
                "min_data_in_leaf": 30, "lambda_l2": 5, "max_delta_step": 4, "max_bin": 63,
                "feature_fraction": 0.6, "use_missing": False, "force_col_wise": True,
                "deterministic": True, "seed": 0, "num_threads": 1, "verbose": -1,
                "monotone_constraints": rising or []}
    data = lightgbm.Dataset(features.astype(numpy.float32), answers, weight=weights)
    forest: Forest = []
    for tree in lightgbm.train(settings, data, trees).dump_model()["tree_info"]:
        nodes = preorder(tree["tree_structure"])
        forest += [(feature, value, len(nodes) - i if feature == LEAF else skip)
                   for i, (feature, value, skip) in enumerate(nodes)]
    return forest


def preorder(node: dict[str, Any]) -> Forest:
    if "leaf_value" in node:
        return [(LEAF, round(node["leaf_value"] * SCORE_ONE), 0)]
    low, high = preorder(node["left_child"]), preorder(node["right_child"])
    return [(node["split_feature"], math.floor(node["threshold"]), 1 + len(low)), *low, *high]


def scores(forest: Forest, features: numpy.ndarray) -> numpy.ndarray:
    """What the library's score() gives for each row."""
    feature, value, skip = numpy.array(forest).T
    sums = numpy.zeros(len(features), int)
    rows, at = numpy.arange(len(features)), sums.copy()
    while len(rows):
        leaf = feature[at] == LEAF
        sums[rows] += value[at] * leaf
        at = at + numpy.where(leaf | (features[rows, feature[at]] > value[at]), skip[at], 1)
        rows, at = rows[at < len(forest)], at[at < len(forest)]
    return sums


def write(path: Path, forests: dict[str, Forest], script: str) -> None:
    """Defines an array of TreeNode under each name."""
    text = f"// Written by {script}.\n"
    for name, forest in forests.items():
        nodes = " ".join("{%d,%d,%d}," % node for node in forest)
        lines = "\n".join(line.replace(" ", "") for line in textwrap.wrap(nodes, 108))
        text += f"\nconstexpr TreeNode {name}[] = {{\n{lines}\n}};\n"
    path.write_text(text)
