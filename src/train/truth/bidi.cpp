#include "train/truth/bidi.hpp"

#include <algorithm>
#include <new>
#include <numeric>

#include <fribidi.h>

#include "base/unicode.hpp"

namespace recto::train {
namespace {

bool is_right_to_left_letter(char32_t code) {
  const FriBidiCharType type = fribidi_get_bidi_type(code);
  return (type == FRIBIDI_TYPE_RTL || type == FRIBIDI_TYPE_AL) && !is_direction_mark(code);
}

}  // namespace

bool is_direction_mark(char32_t code) {
  return code == 0x061C || code == 0x200E || code == 0x200F || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

bool has_right_to_left(std::u32string_view text) {
  return std::ranges::any_of(text, is_right_to_left_letter);
}

// A line may begin anywhere in a sentence, so its first letter says little about its paragraph.
// These are the weights of is_right_to_left() in the decoder.
bool runs_right_to_left(std::u32string_view text) {
  int64_t balance = 0;
  for (const char32_t code : text) {
    if (is_right_to_left_letter(code)) balance += 2;
    if (fribidi_get_bidi_type(code) == FRIBIDI_TYPE_LTR && !is_direction_mark(code)) balance -= 1;
  }
  return balance > 0;
}

std::vector<size_t> display_indices(std::u32string_view text) {
  std::vector<FriBidiStrIndex> order(text.size());
  std::iota(order.begin(), order.end(), 0);
  if (has_right_to_left(text)) {
    const std::vector<FriBidiChar> codes(text.begin(), text.end());
    const auto length = FriBidiStrIndex(text.size());
    std::vector<FriBidiCharType> types(text.size());
    std::vector<FriBidiBracketType> brackets(text.size());
    std::vector<FriBidiLevel> levels(text.size());
    FriBidiParType direction = runs_right_to_left(text) ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    fribidi_get_bidi_types(codes.data(), length, types.data());
    fribidi_get_bracket_types(codes.data(), length, types.data(), brackets.data());
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), length, &direction,
                                            levels.data()) == 0 ||
        fribidi_reorder_line(0, types.data(), length, 0, direction, levels.data(), nullptr,
                             order.data()) == 0) {
      throw std::bad_alloc();
    }
  }
  std::vector<size_t> indices;
  for (const FriBidiStrIndex index : order) {
    if (!is_direction_mark(text[size_t(index)])) indices.push_back(size_t(index));
  }
  return indices;
}

std::string display_order(std::string_view text) {
  const std::u32string codes = code_points(text);
  std::string displayed;
  for (const size_t index : display_indices(codes)) append_utf8(displayed, codes[index]);
  return displayed;
}

// Reordering a line twice usually restores it. Where it does not, an override mark keeps the order.
std::string reading_order(std::string_view displayed) {
  std::string turned = display_order(displayed);
  if (display_order(turned) == displayed) return turned;
  std::string forced;
  append_utf8(forced, FRIBIDI_CHAR_LRO);
  return forced + std::string(displayed);
}

}  // namespace recto::train
