// What a line starts with that could number it or mark it as an item.
#pragma once

#include <cstdint>
#include <string_view>

namespace recto {

enum class MarkerKind : uint8_t {
  none,
  bare_number,  // 4
  clause,       // 4.2
  note,         // ¹ †
  stray,        // One character, as a model that lacks bullets reads them.
  dash,
  bullet,
  number,  // 4. 4) (4) [4]
  letter,  // a. a) (a) (iv)
};

struct Marker {
  MarkerKind kind = MarkerKind::none;
  int length = 0;  // In code points.
  int value = 0;   // Its last number, its letter's place in the alphabet, or the bullet itself.
  int parts = 0;   // 2 in "4.2".
};

// A marker is always followed by some text.
Marker marker_of(std::u32string_view line);

// As in "Figure 3" and "Tab. II".
bool starts_like_caption(std::u32string_view line);

// As in "12", "- 12 -", "xii" and "Page 3 of 8".
bool is_page_number(std::u32string_view line);

}  // namespace recto
