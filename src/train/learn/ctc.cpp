#include "train/learn/ctc.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/layer_types.hpp"
#include "train/learn/sample.hpp"

namespace recto::train {
namespace {

// A path goes through states: a blank, the first label, a blank, and so on. From step to step it
// stays, moves on by one, or skips the blank between two different labels. Everything here is
// the logarithm of a sum over paths, since a new character can be too unlikely for any float.
class Lattice {
 public:
  Lattice(const FloatKernels& kernels, int blank, std::span<const int> labels)
      : kernels_(kernels), classes_(2 * labels.size() + 1, blank) {
    skips_.assign(width() + panel, impossible);
    for (size_t n = 0; n < labels.size(); ++n) {
      classes_[2 * n + 1] = labels[n];
      if (n > 0 && labels[n] != labels[n - 1]) skips_[2 * n + 1] = 0;
    }
  }

  [[nodiscard]] int states() const { return int(classes_.size()); }
  [[nodiscard]] int width() const { return in_whole_panels(states()); }
  [[nodiscard]] int class_at(int state) const { return classes_[state]; }

  // Paths from the left end (`direction` is 1) or from the right end (-1), before their first step.
  void start(int direction) {
    direction_ = direction;
    paths_.assign(width() + 2 * panel, impossible);
    paths()[direction > 0 ? 0 : states() - 1] = 0;
  }

  // Takes one step. `arrivals` gets the paths that reach each state, before its score is added.
  // The best score is then subtracted from all paths, to keep their precision, and is returned.
  float advance(const float* scores, float* arrivals) {
    kernels_.join_paths(paths(), -direction_, &skips_[direction_ > 0 ? 0 : 2], arrivals, width());
    float best = impossible;
    for (int state = 0; state < states(); ++state) {
      paths()[state] = arrivals[state] + scores[classes_[state]];
      best = std::max(best, paths()[state]);
    }
    for (int state = 0; state < states(); ++state) paths()[state] -= best;
    return best;
  }

  [[nodiscard]] float* paths() { return &paths_[panel]; }

 private:
  const FloatKernels& kernels_;
  std::vector<int> classes_;
  Floats skips_;  // 0 for a state that a path from the left may skip to.
  Floats paths_;  // With a panel of impossible states on either side.
  int direction_ = 1;
};

// Fills the rest of the last panel, so that the kernels take no notice of it.
float largest_of(const FloatKernels& kernels, float* values, int count) {
  std::fill(values + count, values + in_whole_panels(count), impossible);
  return kernels.largest(values, in_whole_panels(count));
}

// Turns `count` logarithms into shares that sum to 1, and returns the logarithm of their sum.
double normalise(const FloatKernels& kernels, float* values, int count, float largest) {
  const float sum = kernels.softmax(values, largest, in_whole_panels(count));
  std::fill(values + count, values + in_whole_panels(count), 0.0F);
  return double{largest} + std::log(sum);
}

// The errors of the styles' logits at one step, where `shares` are those of the states.
std::array<float, type_styles> style_errors(const FloatKernels& kernels, const float* logits,
                                            std::string_view styles, const Floats& shares) {
  // Reading the characters matters more.
  constexpr float weight = 0.2F;
  float known = 0;
  std::array<float, type_styles> errors{};
  for (size_t n = 0; n < styles.size(); ++n) {
    const float share = shares[2 * n + 1];
    if (share < 1e-3F || styles[n] == unknown_style) continue;
    known += share;
    for (int style = 0; style < type_styles; ++style)
      errors[style] -= ((styles[n] - '0') >> style & 1) != 0 ? weight * share : 0;
  }
  for (int style = 0; known > 0 && style < type_styles; ++style) {
    std::array<float, panel> odds{logits[style], 0};
    normalise(kernels, odds.data(), 2, largest_of(kernels, odds.data(), 2));
    errors[style] += weight * known * odds[0];
  }
  return errors;
}

}  // namespace

int fewest_steps(std::span<const int> labels) {
  int steps = int(labels.size());
  for (size_t n = 1; n < labels.size(); ++n) steps += int(labels[n] == labels[n - 1]);
  return steps;
}

// The softmax's divisor is the same for all paths, so paths are weighed by their logits alone.
CtcResult ctc(const FloatKernels& kernels, Classes classes, std::span<const int> labels,
              Rows scores, int steps, std::string_view styles) {
  CtcResult result;
  Lattice lattice(kernels, classes.blank, labels);
  RowBuffer buffer;
  const Rows from_right = buffer.reshape(steps, lattice.width());
  lattice.start(-1);
  for (int step = steps - 1; step >= 0; --step) lattice.advance(scores[step], from_right[step]);

  Floats shares(lattice.width());
  int best_before = classes.blank;
  lattice.start(1);
  for (int step = 0; step < steps; ++step) {
    result.loss -= lattice.advance(scores[step], shares.data());
    for (int state = 0; state < lattice.states(); ++state) {
      shares[state] = lattice.paths()[state] + from_right[step][state];
    }
    const double all_paths = normalise(kernels, shares.data(), lattice.states(),
                                       largest_of(kernels, shares.data(), lattice.states()));
    if (step == steps - 1) result.loss -= all_paths;

    float* const logits = scores[step];
    std::array<float, type_styles> of_styles{};
    if (classes.with_styles)
      of_styles = style_errors(kernels, logits + classes.count, styles, shares);

    const float largest = largest_of(kernels, logits, classes.count);
    const auto best = int(std::find(logits, logits + classes.count - 1, largest) - logits);
    if (best != best_before && best != classes.blank) result.reading.push_back(best);
    best_before = best;

    result.loss += normalise(kernels, logits, classes.count, largest);
    if (classes.with_styles) std::ranges::copy(of_styles, logits + classes.count);
    for (int state = 0; state < lattice.states(); ++state) {
      scores[step][lattice.class_at(state)] -= shares[state];
    }
  }
  return result;
}

}  // namespace recto::train
