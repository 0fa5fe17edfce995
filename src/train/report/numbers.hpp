// Numbers in reports.
#pragma once

#include <array>
#include <cstdio>
#include <string>

namespace recto::train {

// With a point in every language: no program of ours sets the locale for numbers.
inline std::string fixed(double value, int places) {
  std::array<char, 40> text{};
  std::snprintf(text.data(), text.size(), "%.*f", places, value);
  return text.data();
}

}  // namespace recto::train
