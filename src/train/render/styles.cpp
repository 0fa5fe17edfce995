#include "train/render/styles.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <span>

#include "train/render/choice.hpp"

namespace recto::train {
namespace {

constexpr std::u32string_view plain_signs = U"0123456789+−=()n";
constexpr std::u32string_view raised_signs = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ";
constexpr std::u32string_view lowered_signs = U"₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙ";

utf8proc_category_t category_of(char32_t code) { return utf8proc_category(utf8proc_int32_t(code)); }

// Documents borrow signs from other fonts, but seldom a letter.
size_t cost_of(const Font& font, std::u32string_view text) {
  constexpr size_t letter_cost = 100;
  size_t cost = 0;
  for (const char32_t code : text) {
    if (font.has(code)) continue;
    cost += code < 0x80 || category_of(code) <= UTF8PROC_CATEGORY_ME ? letter_cost : 1;
  }
  return cost;
}

// One of the family's fonts that are nearest to the style. Italic cannot be taken away, nor bold.
const Font* member_of(const FontFamily& family, uint8_t style, Random& random) {
  const auto distance = [&](const Font* font) {
    const int extra = font->style() & ~style & (bold | italic);
    const int lacking = ~font->style() & style;
    return 4 * extra + lacking;
  };
  const int least = distance(*std::ranges::min_element(family, {}, distance));
  FontFamily nearest;
  std::ranges::copy_if(family, std::back_inserter(nearest),
                       [&](const Font* font) { return distance(font) == least; });
  return one_of(nearest, random);
}

struct Choice {
  const FontFamily* family = nullptr;
  const Font* font = nullptr;
};

Choice choose_font(const FontSet& fonts, std::u32string_view text, uint8_t style, Random& random) {
  constexpr int most_tries = 24;
  const size_t tolerated = random.chance(0.4F) ? 3 : 0;
  Choice best;
  size_t least = SIZE_MAX;
  for (int tries = 0; tries < most_tries && least > tolerated; ++tries) {
    const FontFamily& family = one_of(fonts.families(), random);
    const Font* const font = member_of(family, style, random);
    if (const size_t cost = cost_of(*font, text); cost < least) {
      least = cost;
      best = {&family, font};
    }
  }
  return best;
}

// The first font from a random one on that `fits`, or null.
const Font* find_font(const FontSet& fonts, Random& random, const auto& fits) {
  const size_t count = fonts.fonts().size();
  const size_t first = random.below(uint32_t(count));
  for (size_t i = 0; i < count; ++i) {
    if (const Font& font = fonts.fonts()[(first + i) % count]; fits(font)) return &font;
  }
  return nullptr;
}

// Sets a few words in bold, italic or another, fixed-width, font.
void emphasise(const FontSet& fonts, const FontFamily& family, std::u32string_view text,
               Random& random, std::span<CharacterStyle> styles) {
  const size_t begin = text.rfind(U' ', random.below(uint32_t(text.size()))) + 1;
  size_t end = begin;
  do {
    end = std::min(text.find(U' ', end + 1), text.size());
  } while (end < text.size() && random.chance(0.45F));
  const std::u32string_view words = text.substr(begin, end - begin);

  auto style = uint8_t((styles[0].style ^ (random.chance(0.5F) ? bold : italic)) & ~fixed_width);
  const Font* font = member_of(family, style, random);
  if (random.chance(0.15F)) {
    style = 0;
    font = find_font(fonts, random, [&](const Font& other) {
      return other.style() == fixed_width && cost_of(other, words) == 0;
    });
  }
  if (font == nullptr || cost_of(*font, words) > 0) return;
  for (CharacterStyle& character : styles.subspan(begin, words.size())) {
    character.font = font;
    character.style = style | font->style();
  }
}

// What follows the label of a form was added later, mostly by a typewriter, and is out of line.
void fill_in(const FontSet& fonts, std::u32string_view value, Random& random,
             std::span<CharacterStyle> styles) {
  const bool typed = random.chance(0.7F);
  const Font* const font = find_font(fonts, random, [&](const Font& other) {
    return other.style() == (typed ? fixed_width : 0) && cost_of(other, value) == 0;
  });
  if (font == nullptr) return;
  const float scale = random.between(0.9F, 1.3F);
  const float rise = random.between(-0.08F, 0.22F);
  for (CharacterStyle& character : styles) {
    character = {font, font->style(), character.code, scale, rise};
  }
}

// Word processors shrink and move ordinary digits, and do not use the font's own raised ones.
void imitate_raised_signs(Random& random, std::span<CharacterStyle> styles) {
  const bool always = random.chance(0.6F);
  const float scale = random.between(0.58F, 0.72F);
  const float rise = random.between(0.3F, 0.42F);
  const float fall = random.between(0.1F, 0.22F);
  for (CharacterStyle& character : styles) {
    const size_t raised = raised_signs.find(character.code);
    const size_t index = std::min(raised, lowered_signs.find(character.code));
    if (index == std::u32string_view::npos || !character.font->has(plain_signs[index])) continue;
    if (!always && character.font->has(character.code)) continue;
    character.code = plain_signs[index];
    character.scale = scale;
    character.rise = index == raised ? rise : -fall;
  }
}

// They stand for small letters. Without a full capital in the line, they would be read as capitals.
void make_small_capitals(Random& random, std::span<CharacterStyle> styles) {
  const auto is_capital = [](const CharacterStyle& character) {
    return category_of(character.code) == UTF8PROC_CATEGORY_LU;
  };
  if (!is_capital(styles[0])) return;
  const float scale = random.between(0.7F, 0.82F);
  for (CharacterStyle& character : styles) {
    const auto capital = char32_t(utf8proc_toupper(utf8proc_int32_t(character.code)));
    if (capital == character.code || !character.font->has(capital)) continue;
    character.code = capital;
    character.scale *= scale;
  }
}

}  // namespace

std::vector<CharacterStyle> choose_styles(const FontSet& fonts, std::u32string_view text,
                                          Random& random) {
  const uint8_t wanted =
      weighted<uint8_t>({{0, 74}, {bold, 13}, {italic, 10}, {bold | italic, 3}}, random);
  const auto [family, font] = choose_font(fonts, text, wanted, random);
  // Whole lines are seldom printed in an imitated style.
  const auto style = uint8_t(font->style() | (random.chance(0.25F) ? wanted : 0));
  std::vector<CharacterStyle> styles;
  for (const char32_t code : text) styles.push_back({font, style, code});

  for (int runs = 0; runs < 2 && random.chance(0.14F); ++runs) {
    emphasise(fonts, *family, text, random, styles);
  }
  if (const size_t colon = text.find(U": "); colon < 24 && random.chance(0.25F)) {
    fill_in(fonts, text.substr(colon + 1), random, std::span(styles).subspan(colon + 1));
  }
  imitate_raised_signs(random, styles);
  if (random.chance(text.size() < 30 ? 0.035F : 0.008F)) make_small_capitals(random, styles);

  const Font* fallback = font;
  for (CharacterStyle& character : styles) {
    if (character.font->has(character.code)) continue;
    if (!fallback->has(character.code)) {
      const auto has_it = [&](const Font& other) { return other.has(character.code); };
      fallback = find_font(fonts, random, [&](const Font& other) {
        return other.style() == character.style && has_it(other);
      });
      if (fallback == nullptr) fallback = find_font(fonts, random, has_it);
    }
    character.font = fallback;
    character.style = fallback->style();
  }
  return styles;
}

}  // namespace recto::train
