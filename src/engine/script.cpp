#include "engine/script.hpp"

#include <algorithm>
#include <array>

#include "base/unicode.hpp"

namespace recto {
namespace {

struct Range {
  char32_t first;  // It runs up to the next.
  Script script;
  int weight = 1;
};

constexpr Script plain(const char* name) { return {name, false}; }
constexpr Script joined(const char* name) { return {name, false, true}; }
constexpr Script square(const char* name) { return {name, false, false, true}; }

// Most models also know the Latin letters, so others count for more; and it is by their few kana
// that the Japanese models differ from the Chinese.
constexpr std::array<Range, 30> ranges{{
    {0x0000, {"Latin"}},
    {0x0370, {"Greek"}, 3},
    {0x0400, {"Cyrillic"}, 3},
    {0x0530, {"Armenian"}, 3},
    {0x0590, plain("Hebrew"), 4},
    {0x0600, joined("Arabic"), 3},
    {0x0700, joined("Syriac"), 4},
    {0x0780, plain("Thaana"), 4},
    {0x0900, joined("Devanagari"), 3},
    {0x0980, joined("Bengali"), 3},
    {0x0A00, joined("Gurmukhi"), 3},
    {0x0A80, plain("Gujarati"), 3},
    {0x0B00, plain("Oriya"), 3},
    {0x0B80, plain("Tamil"), 3},
    {0x0C00, plain("Telugu"), 3},
    {0x0C80, plain("Kannada"), 3},
    {0x0D00, plain("Malayalam"), 3},
    {0x0D80, plain("Sinhala"), 3},
    {0x0E00, plain("Thai"), 3},
    {0x0E80, plain("Lao"), 3},
    {0x0F00, joined("Tibetan"), 3},
    {0x1000, plain("Myanmar"), 3},
    {0x10A0, plain("Georgian"), 3},
    {0x1200, plain("Ethiopic")},
    {0x1780, plain("Khmer"), 3},
    {0x1800, {"Latin"}, 0},
    {0x3040, square("Japanese"), 40},
    {0x3100, square("Han")},
    {0xAC00, square("Korean"), 3},
    {0xD800, {"Latin"}, 0},
}};

}  // namespace

Script script_of(const Language& language) {
  std::array<int, ranges.size()> votes{};
  for (const CharsetEntry& entry : language.model.charset()) {
    if (!entry.letter || entry.text.empty()) continue;
    std::string_view text = entry.text;
    const char32_t code = take_code_point(text);
    const auto range = std::partition_point(ranges.begin(), ranges.end(),
                                            [&](const Range& r) { return r.first <= code; }) -
                       1;
    votes[size_t(range - ranges.begin())] += range->weight;
  }
  return ranges[size_t(std::max_element(votes.begin(), votes.end()) - votes.begin())].script;
}

}  // namespace recto
