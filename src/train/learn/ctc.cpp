#include "train/learn/ctc.hpp"

#include <algorithm>
#include <cmath>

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

// Turns `count` logarithms into shares that sum to 1, and returns the logarithm of their sum.
double normalise(const FloatKernels& kernels, float* values, int count) {
  const float largest = *std::max_element(values, values + count);
  kernels.exponentiate(values, largest, in_whole_panels(count));
  float sum = 0;
  for (int n = 0; n < count; ++n) sum += values[n];
  const float scale = 1 / sum;
  for (int n = 0; n < count; ++n) values[n] *= scale;
  std::fill(values + count, values + in_whole_panels(count), 0.0F);
  return double{largest} + std::log(sum);
}

std::vector<int> best_path(Classes classes, Rows scores, int steps) {
  std::vector<int> reading;
  int before = classes.blank;
  for (int step = 0; step < steps; ++step) {
    const auto best =
        int(std::max_element(scores[step], scores[step] + classes.count) - scores[step]);
    if (best != before && best != classes.blank) reading.push_back(best);
    before = best;
  }
  return reading;
}

}  // namespace

int fewest_steps(std::span<const int> labels) {
  int steps = int(labels.size());
  for (size_t n = 1; n < labels.size(); ++n) steps += int(labels[n] == labels[n - 1]);
  return steps;
}

// The softmax's divisor is the same for all paths, so paths are weighed by their logits alone.
CtcResult ctc(const FloatKernels& kernels, Classes classes, std::span<const int> labels,
              Rows scores, int steps) {
  CtcResult result{.reading = best_path(classes, scores, steps)};
  Lattice lattice(kernels, classes.blank, labels);
  RowBuffer buffer;
  const Rows from_right = buffer.reshape(steps, lattice.width());
  lattice.start(-1);
  for (int step = steps - 1; step >= 0; --step) lattice.advance(scores[step], from_right[step]);

  Floats shares(lattice.width());
  lattice.start(1);
  for (int step = 0; step < steps; ++step) {
    result.loss -= lattice.advance(scores[step], shares.data());
    for (int state = 0; state < lattice.states(); ++state) {
      shares[state] = lattice.paths()[state] + from_right[step][state];
    }
    const double all_paths = normalise(kernels, shares.data(), lattice.states());
    if (step == steps - 1) result.loss -= all_paths;

    result.loss += normalise(kernels, scores[step], classes.count);
    for (int state = 0; state < lattice.states(); ++state) {
      scores[step][lattice.class_at(state)] -= shares[state];
    }
  }
  return result;
}

}  // namespace recto::train
