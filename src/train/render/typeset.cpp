#include "train/render/typeset.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>

#include "train/render/choice.hpp"
#include "train/truth/bidi.hpp"

namespace recto::train {
namespace {

// Characters that are shaped together.
struct Run {
  size_t begin = 0;
  size_t end = 0;
  bool right_to_left = false;
};

// From left to right.
std::vector<Run> runs_of(std::u32string_view text, std::span<const CharacterStyle> styles) {
  const bool bidirectional = has_right_to_left(text);
  std::vector<size_t> order(text.size());
  std::iota(order.begin(), order.end(), 0);
  if (bidirectional) order = display_indices(text);

  std::vector<Run> runs;
  for (const size_t index : order) {
    if (!runs.empty() && styles[index].same_run(styles[runs.back().begin])) {
      Run& run = runs.back();
      const bool single = run.end == run.begin + 1;
      if (index == run.end && (single || !run.right_to_left)) {
        run = {run.begin, index + 1, false};
        continue;
      }
      if (index + 1 == run.begin && run.right_to_left) {
        run.begin = index;
        continue;
      }
    }
    runs.push_back({index, index + 1, bidirectional});
  }
  return runs;
}

hb_feature_t feature(const char* tag, bool on) {
  return {hb_tag_from_string(tag, 4), on ? 1U : 0U, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
}

// What a compositor decides for a whole line. Lengths are in ems.
struct Composition {
  Composition(std::u32string_view text, const TypeSettings& settings, Random& random)
      : historic(text.find(U'ſ') != std::u32string_view::npos) {
    const bool separate = std::ranges::all_of(text, stands_alone);
    if (separate && settings.may_track) {
      // Headings are spaced out, but digits that stand apart are mostly the cells of a table.
      const bool has_digits = text.find_first_of(U"0123456789") != std::u32string_view::npos;
      const uint32_t spaced_weight = has_digits ? 2 : text.size() < 30 ? 9 : 4;
      tracking = weighted<float>({{0, 62},
                                  {random.between(-0.035F, 0.05F), 32},
                                  {skewed(0.06F, has_digits ? 0.5F : 0.8F, random), spaced_weight}},
                                 random);
    }
    word_space = weighted<float>({{1, 45}, {0.75F + skewed(0, 1.9F, random), 55}}, random);
    if (historic && random.chance(0.4F)) word_space = random.between(0.5F, 0.9F);
    wide_gap_chance = random.chance(0.15F) ? 0.35F : 0;
    // Old books, and French ones, have a thin space before high punctuation and inside quotes.
    thin_space = random.chance(historic ? 0.5F : 0.14F) ? random.between(0.08F, 0.24F) : 0;
    // Contextual alternates turn "->" into an arrow and "x" into a multiplication sign.
    features = {feature("calt", !separate),
                feature("liga", tracking < 0.03F && random.chance(0.7F)),
                feature("kern", random.chance(0.75F)),
                feature("onum", historic || random.chance(0.06F)),
                feature("zero", random.chance(0.2F)),
                feature("tnum", random.chance(0.35F)),
                feature("dlig", historic && tracking < 0.03F && random.chance(0.7F))};
    pitch = random.between(0.5F, 0.62F);
    splits_quotes = random.chance(0.3F);
    if (settings.hinting != Hinting::none) return;
    if (random.chance(0.3F))
      stop_scale = random.between(0.85F, settings.clogging > 0 ? 1.6F : 1.4F);
    if (separate && random.chance(0.4F)) {
      for (float& width : letter_widths) width = 1 + random.within(0.16F);
    }
  }

  bool historic;
  bool splits_quotes = false;  // A double quotation mark is set as two single ones.
  float pitch = 0;             // Where fixed width is imitated.
  float tracking = 0;
  float word_space = 1;  // Times the font's own.
  float wide_gap_chance = 0;
  float thin_space = 0;
  float stop_scale = 1;  // Typefaces differ most in the size of their stops and quotation marks.
  std::array<float, 61> letter_widths{};  // By code, and 0 for the font's own.
  std::array<hb_feature_t, 7> features{};
};

class Typesetter {
 public:
  Typesetter(std::u32string_view text, std::span<const CharacterStyle> styles,
             const TypeSettings& settings, Random& random)
      : styles_(styles),
        settings_(settings),
        random_(random),
        composition_(text, settings, random) {
    for (const CharacterStyle& character : styles) codes_.push_back(character.code);
  }

  // Returns whether the font had every glyph.
  bool add(const Run& run) {
    const CharacterStyle& style = styles_[run.begin];
    hb_buffer_t* const buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, codes_.data(), int(codes_.size()), unsigned(run.begin),
                        int(run.end - run.begin));
    hb_buffer_set_direction(buffer, run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    // Left unset, it would come from the locale.
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(style.font->shaper(), buffer, composition_.features.data(),
             unsigned(composition_.features.size()));

    unsigned count = 0;
    const hb_glyph_info_t* const glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* const places = hb_buffer_get_glyph_positions(buffer, nullptr);
    for (unsigned i = 0; i < count; ++i) {
      const char32_t code = codes_[glyphs[i].cluster];
      if (code == U' ') {
        add_space(style, float(places[i].x_advance) / Font::units);
      } else if (const uint32_t single = half_of_quote(style, code); single != 0) {
        hb_glyph_position_t place{};
        place.x_advance = hb_font_get_glyph_h_advance(style.font->shaper(), single);
        // The code brings a thin space, which belongs on the inner side of the pair.
        add_glyph(style, code == U'”' ? code : 0, single, place);
        add_glyph(style, code == U'“' ? code : 0, single, place);
      } else if (glyphs[i].codepoint != 0) {
        add_glyph(style, code, glyphs[i].codepoint, places[i]);
      } else if (!is_invisible(code)) {
        return false;
      }
    }
    return true;
  }

  std::vector<PlacedGlyph> finish() && {
    const float bend = random_.within(settings_.curvature) * settings_.em;
    const float tilt = random_.within(settings_.curvature) * settings_.em;
    for (PlacedGlyph& glyph : placed_) {
      const float along = 2 * glyph.x / std::max(pen_, 12 * settings_.em) - 1;
      glyph.y += along * (tilt + along * bend) - bend / 2;
    }
    return std::move(placed_);
  }

 private:
  // The glyph that is set twice for `code`, or 0.
  [[nodiscard]] uint32_t half_of_quote(const CharacterStyle& style, char32_t code) const {
    hb_codepoint_t glyph = 0;
    if (composition_.splits_quotes && (code == U'“' || code == U'”') &&
        (style.style & fixed_width) == 0) {
      hb_font_get_nominal_glyph(style.font->shaper(), code == U'“' ? U'‘' : U'’', &glyph);
    }
    return glyph;
  }

  void advance(float ems) {
    const float pixels = ems * settings_.em * settings_.stretch;
    pen_ += settings_.hinting >= Hinting::full ? std::floor(pixels + 0.55F) : pixels;
  }

  // It stays plainly wider than the gaps between letters.
  void add_space(const CharacterStyle& style, float width) {
    const float narrowest = composition_.historic ? 0.13F : 0.2F;
    if ((style.style & fixed_width) == 0) width *= composition_.word_space;
    if ((style.style & ~style.font->style() & fixed_width) != 0) width = composition_.pitch;
    // Hand compositors filled a tight line by leaving out the space after a comma.
    if (composition_.historic && after_stop_ && random_.chance(0.3F)) {
      starts_word_ = true;
      return advance(random_.between(0, narrowest));
    }
    if (random_.chance(composition_.wide_gap_chance)) width += skewed(0.2F, 2, random_);
    advance(std::max(width, narrowest + composition_.thin_space) +
            2 * std::max(composition_.tracking, 0.0F));
    starts_word_ = true;
  }

  void add_glyph(const CharacterStyle& style, char32_t code, uint32_t id,
                 const hb_glyph_position_t& place) {
    const std::u32string_view stops = composition_.historic ? U";:!?," : U";:!?";
    after_stop_ = stops.find(code) != std::u32string_view::npos;
    if (!starts_word_ && (after_stop_ || code == U'”')) advance(composition_.thin_space);

    const int imitated = style.style & ~style.font->style();
    const float emboldening = (imitated & bold) != 0 ? 0.035F : 0;
    float width = float(place.x_advance) / Font::units;
    float offset = float(place.x_offset) / Font::units;
    float narrowing = 1;
    if ((imitated & fixed_width) != 0 && width > 0) {
      narrowing = std::min(composition_.pitch / width, 1.15F);
      offset = (composition_.pitch - width * narrowing) / 2;
      width = composition_.pitch;
    } else if (const float own =
                   composition_.letter_widths[code % composition_.letter_widths.size()];
               own > 0 && width > 0 && (style.style & fixed_width) == 0) {
      narrowing = own;
      width *= own;
    }
    const bool is_quote = std::u32string_view(U"'\"‘’“”").find(code) != std::u32string_view::npos;
    const float enlarged = is_quote || code == U'.' || code == U',' ? composition_.stop_scale : 1;
    const float scale = style.scale * (1 + random_.within(settings_.wobble));
    const float em = settings_.em * scale * enlarged;
    // A quotation mark keeps its top, and a stop of fixed width its middle.
    const float fall = is_quote ? style.font->bounds(id).top * (em - em / enlarged) : 0;
    if ((style.style & fixed_width) != 0) {
      offset -= width * (1 - 1 / enlarged) / 2;
    } else {
      width *= enlarged;
    }
    const float jitter = settings_.jitter * settings_.em;
    // Only strokes that are wide enough can be made thinner.
    const float weight = std::max(settings_.weight, (style.style & bold) != 0 ? -1.0F : -0.008F);
    const PlacedGlyph glyph{.font = style.font,
                            .id = id,
                            .x = pen_ + offset * em * settings_.stretch + random_.within(jitter),
                            .y = float(place.y_offset) / Font::units * em +
                                 style.rise * settings_.em - fall + random_.within(jitter),
                            .em = em,
                            .stretch = settings_.stretch,
                            .narrowing = narrowing,
                            .x_height = settings_.x_height,
                            .descent = settings_.descent,
                            .slant = settings_.slant + ((imitated & italic) != 0 ? 0.21F : 0) +
                                     random_.within(settings_.wobble),
                            .emboldening = emboldening * em,
                            .spread = (weight + skewed(0, settings_.clogging, random_)) * em,
                            .density = 1 - skewed(0, settings_.unevenness, random_),
                            .starts_word = starts_word_};
    if (!style.font->bounds(id).empty()) {
      placed_.push_back(glyph);
      starts_word_ = false;
    }
    if (place.x_advance != 0) advance(width * scale + composition_.tracking + emboldening);
    if (code == U'“') advance(composition_.thin_space);
  }

  std::span<const CharacterStyle> styles_;
  const TypeSettings& settings_;
  Random& random_;
  Composition composition_;
  std::vector<uint32_t> codes_;
  std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)> buffer_{hb_buffer_create(),
                                                                     hb_buffer_destroy};
  std::vector<PlacedGlyph> placed_;
  float pen_ = 0;
  bool starts_word_ = true;
  bool after_stop_ = false;
};

}  // namespace

float PlacedGlyph::reshaped(float height) const {
  constexpr float waist = 0.46F;
  constexpr float top = 0.72F;
  if (height < 0) return height * descent;
  const float share = std::min(height / waist, std::max((top - height) / (top - waist), 0.0F));
  return height + share * waist * (x_height - 1);
}

GlyphBounds PlacedGlyph::bounds() const {
  const GlyphBounds ink = font->bounds(id);
  const auto [least_lean, most_lean] = std::minmax({slant * ink.bottom, slant * ink.top});
  return {x + (ink.left * narrowing + least_lean) * em * stretch,
          x + (ink.right * narrowing + most_lean) * em * stretch + emboldening,
          y + reshaped(ink.bottom) * em, y + reshaped(ink.top) * em};
}

std::vector<PlacedGlyph> typeset(std::u32string_view text, std::span<const CharacterStyle> styles,
                                 const TypeSettings& settings, Random& random) {
  Typesetter typesetter(text, styles, settings, random);
  for (const Run& run : runs_of(text, styles)) {
    if (!typesetter.add(run)) return {};
  }
  return std::move(typesetter).finish();
}

}  // namespace recto::train
