#include "support/accuracy.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "base/unicode.hpp"

namespace recto::test {
namespace {

std::u32string tidied(std::string_view text) {
  std::u32string tidy;
  for (const char32_t point : code_points(composed(text))) {
    if (point > U' ') {
      tidy += point;
    } else if (!tidy.empty() && tidy.back() != U' ') {
      tidy += U' ';
    }
  }
  if (tidy.ends_with(U' ')) tidy.pop_back();
  return tidy;
}

}  // namespace

int edit_distance(std::string_view text, std::string_view truth) {
  const std::u32string wanted = tidied(truth);
  std::vector<int> row(wanted.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char32_t point : tidied(text)) {
    int diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const int replaced = diagonal + (point == wanted[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

double character_error(std::string_view text, std::string_view truth) {
  return 100.0 * edit_distance(text, truth) / double(std::max<size_t>(tidied(truth).size(), 1));
}

}  // namespace recto::test
