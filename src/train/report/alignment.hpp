// The cheapest edits that turn a truth into its reading.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace recto::train {

// Right and wrong stretches take turns.
struct Stretch {
  std::u32string truth;
  std::u32string reading;
  int edits = 0;  // 0 if the two are the same.
};

std::vector<Stretch> align(std::u32string_view truth, std::u32string_view reading);

// The form in which texts are compared.
std::u32string comparable(std::string_view text);

std::string utf8(std::u32string_view codes);

}  // namespace recto::train
