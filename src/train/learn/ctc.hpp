// Connectionist temporal classification: the loss of a line whose characters' places are unknown.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "train/learn/rows.hpp"

namespace recto::train {

// One for each label, and one for a blank between equal labels.
int fewest_steps(std::span<const int> labels);

struct Classes {
  int count;
  int blank;
  bool with_styles = false;  // Whether the logits of the type styles follow those of the classes.
};

struct CtcResult {
  double loss = 0;           // Minus the logarithm of the labels' probability. For reports only.
  std::vector<int> reading;  // The best class of each step, without repeats and blanks.
};

// Replaces `steps` rows of logits by the loss's gradient. `steps` is at least fewest_steps().
// `styles` is as Sample's. Each label's style is learnt at the steps where that label is read.
CtcResult ctc(const FloatKernels& kernels, Classes classes, std::span<const int> labels,
              Rows scores, int steps, std::string_view styles = {});

}  // namespace recto::train
