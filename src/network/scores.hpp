// What the network says about a line: for each timestep, the few classes worth considering.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace recto {

constexpr int columns_per_step = 3;

// Natural logarithms are in 1/1024ths, and stop at -20.
constexpr int log_one = 1024;
constexpr int log_floor = -20 * log_one;

struct Candidate {
  uint16_t code;  // A class of the network.
  int16_t log_p;  // Its share of the softmax over all classes, allowed or not.
};

// Indices of Step::styles.
enum StyleIndex : uint8_t { bold_style, italic_style, fixed_width_style };
constexpr int style_one = 8;

struct Step {
  static constexpr int capacity = 6;

  int16_t null_log_p;
  uint16_t count;
  // Allowed classes other than null, best first and the lower code first on a tie. Those under a
  // hundredth of the best allowed class, null included, are left out.
  std::array<Candidate, capacity> best;
  // The log odds, in 1/style_one, that a character read at this step has each style. Zero if
  // the model does not tell styles.
  std::array<int8_t, 4> styles{};
};

using LineScores = std::vector<Step>;

}  // namespace recto
