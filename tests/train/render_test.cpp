// The parts of the renderer: filters, fonts, typesetting and whole lines.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "kernels/kernels.hpp"
#include "support/check.hpp"
#include "train/render/corpus.hpp"
#include "train/render/frame.hpp"
#include "train/render/jpeg.hpp"
#include "train/render/renderer.hpp"

namespace recto::train {
namespace {

using namespace std::string_view_literals;

FontSet installed(const std::vector<std::string>& families) {
  try {
    return FontSet(families);
  } catch (const Error& error) {
    test::skip(error.what());
  }
}

const Font& regular(const FontSet& fonts) {
  return *std::ranges::find(fonts.fonts(), 0, &Font::style);
}

std::vector<PlacedGlyph> set_in(const Font& font, std::u32string_view text) {
  std::vector<CharacterStyle> styles;
  for (const char32_t code : text) styles.push_back({&font, 0, code});
  Random random(0);
  return typeset(text, styles, {}, random);
}

// The sum of the levels, each times weight(x, y).
double moment(const Canvas& canvas, const auto& weight) {
  double sum = 0;
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) sum += canvas.row(y)[x] * double(weight(x, y));
  }
  return sum;
}

// The line lies at each place in a vector in turn.
LOOP_TEST(blur_spreads_a_line_by_its_radius, Canvas::lanes) {
  const int middle = 10 + _i;
  for (const bool upright : {false, true}) {
    Canvas canvas(29, 29);
    canvas.add_ink(upright ? Box{middle, 0, middle + 1, 29} : Box{0, middle, 29, middle + 1}, 255);
    blur(canvas, 1.5F, 0.5F);
    const auto offset = [&](int x, int y) { return (upright ? x : y) - middle; };
    const double ink = moment(canvas, [](int, int) { return 1; });
    const double squares =
        moment(canvas, [&](int x, int y) { return offset(x, y) * offset(x, y); });
    ck_assert_double_eq_tol(ink, 29 * 255, 29 * 4);
    ck_assert_double_eq(moment(canvas, offset), 0);
    ck_assert_double_eq_tol(std::sqrt(squares / ink), upright ? 1.5 : 0.5, 0.05);
  }
}

LOOP_TEST(noise_has_the_deviation_that_is_asked_for, 4) {
  Canvas canvas(1000, 120);
  Random random(1);
  add_noise(canvas, Grain(_i), 20, random);
  const double squares = moment(canvas, [&](int x, int y) { return canvas.row(y)[x]; });
  ck_assert_double_eq_tol(std::sqrt(squares / (1000 * 120)), 20, 2);
}

TEST(levels_are_stretched_and_clipped) {
  const std::array<int16_t, 5> levels{-300, 100, 101, 150, 600};
  for (const auto& [high, expected] : {std::pair{100, std::array{0, 0, 255, 255, 255}},
                                       std::pair{200, std::array{0, 0, 2, 127, 254}}}) {
    Canvas canvas(5, 1);
    std::ranges::copy(levels, canvas.row(0));
    stretch_levels(canvas, 100, high);
    ck_assert(std::ranges::equal(std::span(canvas.row(0), 5), expected));
  }
}

TEST(paint_follows_its_mask) {
  Canvas canvas(4, 1);
  Canvas mask(4, 1);
  std::ranges::copy(std::array<int16_t, 4>{255, 51, 0, 255}, mask.row(0));
  canvas.add_ink(canvas.box(), 100);
  paint(canvas, mask, {1, 0}, -100);
  ck_assert(std::ranges::equal(std::span(canvas.row(0), 4), std::array{100, -100, 60, 100}));
}

TEST(jpeg_artefacts_grow_with_the_step) {
  Plane sharp(21, 13, 200);
  for (int y = 2; y < 11; ++y) sharp.row(y)[y + 4] = 30;
  const auto worst_change = [&](float step) {
    Plane stored = sharp.copy();
    add_jpeg_artefacts(stored, step, {3, 5});
    int worst = 0;
    for (int y = 0; y < sharp.height(); ++y) {
      for (int x = 0; x < sharp.width(); ++x) {
        worst = std::max(worst, std::abs(stored.row(y)[x] - sharp.row(y)[x]));
      }
    }
    return worst;
  };
  ck_assert_int_le(worst_change(0.4F), 2);
  ck_assert_int_gt(worst_change(12), 15);
  ck_assert_int_lt(worst_change(12), 100);
}

TEST(a_variable_font_gives_its_named_styles_but_hairlines) {
  const FontSet fonts = installed({"Inter"});
  std::map<std::string, const Font*> instances;
  for (const Font& font : fonts.fonts()) {
    if (font.description().index >> 16 != 0) instances[font.description().name] = &font;
  }
  if (instances.empty()) test::skip("the variable font Inter is not installed");
  ck_assert(!instances.contains("Inter Thin"));
  ck_assert_int_eq(instances.at("Inter Regular")->style(), 0);
  ck_assert_int_eq(instances.at("Inter Bold")->style(), bold);
  const auto ink = [&](const char* name) {
    Canvas canvas(40, 40);
    Rasteriser().draw(set_in(*instances.at(name), U"l"), Hinting::none, {5, 30}, canvas);
    return moment(canvas, [](int, int) { return 1; });
  };
  ck_assert_double_gt(ink("Inter Bold"), 1.4 * ink("Inter Regular"));
}

TEST(a_family_has_its_styles) {
  const FontSet fonts = installed({"Liberation Mono", "Liberation Serif", "Liberation Serif"});
  std::vector<std::string> styles;
  for (const FontFamily& family : fonts.families()) {
    std::string& digits = styles.emplace_back();
    for (const Font* font : family) digits += char('0' + font->style());
    digits.erase(std::unique(digits.begin(), digits.end()), digits.end());
  }
  // By name: Bold, Bold Italic, Italic, Regular.
  ASSERT_TEXT(joined(styles, " "), "5764 1320");
}

TEST(wrapping_keeps_every_word_that_can_be_drawn) {
  const FontSet fonts = installed({"Liberation Serif"});
  std::string text = "漢字 \x01 \u200D\r\n" + std::string(200, 'x') + '\n';
  std::vector<std::string> expected;
  for (int number = 0; number < 300; ++number) {
    text += expected.emplace_back(std::to_string(number)) + (number % 7 == 0 ? " a字\t" : "  ");
  }
  Corpus corpus(fonts, Random(3));
  corpus.add(text);
  ck_assert((corpus.missing() == std::map<char32_t, size_t>{{1, 1}, {U'字', 44}, {U'漢', 1}}));

  std::vector<std::string> numbers;
  size_t letters = 0;
  for (const std::string& line : corpus.take_lines()) {
    ck_assert_uint_le(line.size(), longest_rendered_line);
    if (line[0] == 'x') letters += line.size();
    for (std::string_view rest = line; line[0] != 'x' && !rest.empty();) {
      numbers.emplace_back(take_until(rest, ' '));
    }
  }
  ck_assert(std::ranges::is_permutation(numbers, expected));
  ck_assert_uint_eq(letters, 200);
}

TEST(each_character_gets_a_font_that_has_it) {
  const FontSet fonts = installed({"Liberation Serif", "Liberation Mono", "DejaVu Sans"});
  const std::u32string text = U"₹5 H₂O x⁷ ABC def";
  int styles_seen = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const std::vector<CharacterStyle> styles = choose_styles(fonts, text, random);
    ck_assert_uint_eq(styles.size(), text.size());
    for (const CharacterStyle& character : styles) {
      ck_assert(character.font->has(character.code));
      ck_assert_int_eq(character.font->style() & ~character.style, 0);
      styles_seen |= 1 << character.style;
    }
    const CharacterStyle& seven = styles[text.find(U'⁷')];
    ck_assert(seven.code == U'⁷' ? seven.rise == 0 : seven.code == U'7' && seven.rise > 0);
  }
  ck_assert_int_eq(styles_seen, 0xFF);
}

TEST(small_capitals_stand_for_small_letters_after_a_capital) {
  const FontSet fonts = installed({"Liberation Serif"});
  int lines = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    ck_assert(choose_styles(fonts, U"né", random)[1].code == U'é');
    const std::vector<CharacterStyle> styles = choose_styles(fonts, U"Né", random);
    ck_assert(styles[0].scale == 1 && (styles[1].code == U'É') == (styles[1].scale < 1));
    lines += int(styles[1].code == U'É');
  }
  ck_assert_int_gt(lines, 0);
}

TEST(a_line_with_a_missing_glyph_is_not_set) {
  const FontSet fonts = installed({"Liberation Serif"});
  ck_assert_uint_eq(set_in(regular(fonts), U"a b").size(), 2);
  ck_assert(set_in(regular(fonts), U"a 字").empty());
}

TEST(fixed_width_is_imitated_with_one_pitch) {
  const FontSet fonts = installed({"Liberation Serif"});
  std::vector<CharacterStyle> styles;
  for (const char32_t code : U"iWlM"sv) styles.push_back({&regular(fonts), fixed_width, code});
  Random random(0);
  std::vector<float> centres;
  for (const PlacedGlyph& glyph : typeset(U"iWlM", styles, {.may_track = false}, random)) {
    ck_assert_float_lt(glyph.bounds().right - glyph.bounds().left, 0.62F * glyph.em);
    centres.push_back((glyph.bounds().left + glyph.bounds().right) / 2);
  }
  ck_assert_float_eq_tol(centres[1] - centres[0], centres[3] - centres[2], 0.5F);
  ck_assert_float_eq_tol(centres[1] - centres[0], centres[2] - centres[1], 0.5F);
}

TEST(a_larger_x_height_leaves_the_baseline_and_the_ascenders) {
  const PlacedGlyph glyph{.x_height = 1.1F, .descent = 0.5F};
  for (const auto& [from, to] :
       {std::pair{0.0F, 0.0F}, {0.46F, 0.506F}, {0.8F, 0.8F}, {-0.2F, -0.1F}}) {
    ck_assert_float_eq_tol(glyph.reshaped(from), to, 0.001F);
  }
}

TEST(right_to_left_text_is_set_in_the_order_of_print) {
  const FontSet fonts = installed({"DejaVu Sans"});
  const Font& font = regular(fonts);
  std::vector<uint32_t> expected;
  for (const char32_t code : std::u32string(U"(ג)12בא")) {
    expected.push_back(set_in(font, std::u32string{code})[0].id);
  }
  const std::vector<PlacedGlyph> glyphs = set_in(font, U"אב 12 (ג)");
  ck_assert(std::ranges::equal(glyphs, expected, {}, &PlacedGlyph::id));
  ck_assert(std::ranges::is_sorted(glyphs, {}, &PlacedGlyph::x));
}

TEST(a_frame_holds_all_the_ink) {
  const FontSet fonts = installed({"DejaVu Sans"});
  for (const char32_t* const text : {U"Ẫn jeep ∫", U"was", U"_", U"’"}) {
    const std::vector<PlacedGlyph> glyphs = set_in(regular(fonts), text);
    for (uint64_t seed = 0; seed < 200; ++seed) {
      Random random(seed);
      const Frame frame = frame_around(glyphs, {}, random);
      for (const PlacedGlyph& glyph : glyphs) {
        const GlyphBounds ink = glyph.bounds();
        ck_assert(frame.origin + ink.left >= 0 && frame.origin + ink.right <= float(frame.size.x));
        ck_assert(frame.baseline - ink.top > -0.5F);
        ck_assert(frame.baseline - ink.bottom < float(frame.size.y) + 0.5F);
      }
    }
  }
}

bool same_pixels(const Plane& a, const Plane& b) {
  bool same = a.size() == b.size();
  for (int y = 0; same && y < a.height(); ++y) {
    same = std::equal(a.row(y), a.row(y) + a.width(), b.row(y));
  }
  return same;
}

// One renderer has drawn other lines before, and the other uses other kernels.
LOOP_TEST(a_line_depends_only_on_its_text_and_seed, kinds_of_wear().size()) {
  const FontSet fonts = installed({"Liberation Serif", "DejaVu Sans"});
  const RenderOptions options{30, {{&kinds_of_wear()[_i], 1}}, 15};
  const Kernels best = kernels_for(best_isa());
  const Kernels scalar = kernels_for(Isa::scalar);
  LineRenderer used(fonts, options, best.image);
  for (uint64_t seed = 0; seed < 60; ++seed) {
    const std::string text = seed % 4 == 0 ? "." : "Größe 12² of jam";
    const RenderedLine line = used.render(text, Random(seed)).value();
    const RenderedLine again =
        LineRenderer(fonts, options, scalar.image).render(text, Random(seed)).value();
    ck_assert(same_pixels(line.pixels, again.pixels));
    ck_assert_int_eq(line.pixels.height(), 30);
    ck_assert_uint_eq(line.styles.size(), code_points(line.text).size());
  }
}

}  // namespace
}  // namespace recto::train
