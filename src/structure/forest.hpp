// Gradient-boosted decision trees over integer features. models/structure/forest.py fits them.
#pragma once

#include <cstdint>
#include <span>

namespace recto {

struct TreeNode {
  static constexpr int16_t leaf = -1;

  int16_t feature;
  int16_t value;  // The highest that goes to the next node. Of a leaf, its score.
  int16_t skip;   // To the node for higher values. From a leaf, to the next tree.
};

// The trees one after another, each in preorder.
using Forest = std::span<const TreeNode>;

// Scores are log odds in these units, so above 0 means more likely than not.
constexpr int score_one = 256;

inline int score(Forest forest, std::span<const int16_t> features) {
  int sum = 0;
  for (size_t i = 0; i < forest.size();) {
    const TreeNode& node = forest[i];
    const bool is_leaf = node.feature == TreeNode::leaf;
    if (is_leaf) sum += node.value;
    i += is_leaf || features[size_t(node.feature)] > node.value ? size_t(node.skip) : 1;
  }
  return sum;
}

}  // namespace recto
