// The cheapest edits that turn a truth into its reading.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace recto::train {

// A run of matching characters, or of edits. The two kinds alternate.
struct AlignedRun {
  std::u32string truth;
  std::u32string reading;
  int edits = 0;  // 0 if the two are the same.
};

std::vector<AlignedRun> align(std::u32string_view truth, std::u32string_view reading);

// The form in which texts are compared.
std::u32string comparable(std::string_view text);

}  // namespace recto::train
