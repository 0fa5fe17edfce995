#include "train/learn/schedule.hpp"

#include <algorithm>

namespace recto::train {
namespace {

struct Recipe {
  float rate;
  int64_t lines;  // That a default run takes, within the two numbers of epochs.
  int64_t fewest_epochs;
  int64_t most_epochs;
};

constexpr Recipe tuning{.rate = 6e-3F, .lines = 11'000, .fewest_epochs = 4, .most_epochs = 60};
constexpr Recipe from_scratch{
    .rate = 4e-3F, .lines = 50'000, .fewest_epochs = 10, .most_epochs = 400};

const Recipe& recipe_for(Start start) { return start == Start::model ? tuning : from_scratch; }

constexpr int64_t longest_round = 2000;
constexpr float warming_updates = 20;

int64_t divided_up(int64_t count, int64_t divisor) { return (count + divisor - 1) / divisor; }

}  // namespace

Schedule::Schedule(Start start, int64_t set_size, int epochs)
    : start_(start), set_size_(set_size), epochs_(epochs), may_stop_early_(epochs == 0) {
  const Recipe& recipe = recipe_for(start);
  if (epochs == 0) {
    epochs_ =
        std::clamp(divided_up(recipe.lines, set_size), recipe.fewest_epochs, recipe.most_epochs);
  }
}

int64_t Schedule::end_of_round(int64_t lines) const {
  const int64_t round = divided_up(set_size_, divided_up(set_size_, longest_round));
  const int64_t in_epoch = lines % set_size_;
  return lines - in_epoch + std::min((in_epoch / round + 1) * round, set_size_);
}

// The error of a few dozen lines wavers, and the low rates of the end often gain again, so it takes
// a long drought to give up.
bool Schedule::is_over(int64_t lines, int64_t best_lines) const {
  return lines >= total_lines() || (may_stop_early_ && lines - best_lines > total_lines() / 2);
}

// The rate rises while Adam learns the size of the gradients, and then falls in a straight line.
// Each running mean starts as a plain mean, which does the work of Adam's bias correction.
AdamStep Schedule::step(int64_t lines, int64_t updates) const {
  const auto count = float(updates + 1);
  const float warmth = std::min(count / warming_updates, 1.0F);
  const float left = float(total_lines() - lines) / float(total_lines());
  return {.rate = recipe_for(start_).rate * warmth * left,
          .momentum_share = std::max(1 / count, 0.1F),
          .variance_share = std::max(1 / count, 0.005F),
          .average_share = std::min(10 / count, 1.0F)};
}

}  // namespace recto::train
