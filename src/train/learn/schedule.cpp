#include "train/learn/schedule.hpp"

#include <algorithm>

namespace recto::train {
namespace {

// How long a run is if the user does not say: this many lines, within the two numbers of epochs.
struct Length {
  int64_t lines;
  int64_t fewest_epochs;
  int64_t most_epochs;
};

constexpr Length tuning{.lines = 11'000, .fewest_epochs = 4, .most_epochs = 40};
constexpr Length from_scratch{.lines = 30'000, .fewest_epochs = 10, .most_epochs = 400};

constexpr float warm_up_updates = 20;

constexpr int64_t longest_round = 2000;

int64_t divided_up(int64_t count, int64_t divisor) { return (count + divisor - 1) / divisor; }

}  // namespace

Schedule::Schedule(Start start, int64_t set_size, int epochs, LearningRate rate)
    : set_size_(set_size), epochs_(epochs), may_stop_early_(epochs == 0), rate_(rate) {
  const Length& usual = start == Start::model ? tuning : from_scratch;
  if (epochs == 0) {
    epochs_ = std::clamp(divided_up(usual.lines, set_size), usual.fewest_epochs, usual.most_epochs);
  }
}

int64_t Schedule::end_of_round(int64_t lines) const {
  const int64_t round = divided_up(set_size_, divided_up(set_size_, longest_round));
  const int64_t in_epoch = lines % set_size_;
  return lines - in_epoch + std::min((in_epoch / round + 1) * round, set_size_);
}

// Early stopping waits half the run, since the error on a few dozen lines is noisy and the low
// rates at the end often lower it again. A run that has not yet done better than its starting model
// is never stopped early.
bool Schedule::is_over(int64_t lines, int64_t best_lines) const {
  if (lines >= total_lines()) return true;
  return may_stop_early_ && best_lines > 0 && lines - best_lines > total_lines() / 2;
}

// The rate rises while Adam learns the size of the gradients, and then falls in a straight line.
// Each running mean starts as a plain mean, which does the work of Adam's bias correction.
AdamStep Schedule::step(int64_t lines, int64_t updates) const {
  const auto count = float(updates + 1);
  const float warm_up = std::min(count / warm_up_updates, 1.0F);
  const float left = float(total_lines() - lines) / float(total_lines());
  return {.rate = warm_up * (rate_.last + (rate_.first - rate_.last) * left),
          .momentum_share = std::max(1 / count, 0.1F),
          .variance_share = std::max(1 / count, 0.005F),
          .average_share = std::min(10 / count, 1.0F)};
}

}  // namespace recto::train
