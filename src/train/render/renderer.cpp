#include "train/render/renderer.hpp"

#include <cmath>

#include "base/unicode.hpp"
#include "prepare/resample.hpp"
#include "train/render/frame.hpp"
#include "train/render/jpeg.hpp"
#include "train/render/marks.hpp"

namespace recto::train {
namespace {

// A font's glyphs may be of any size, but FreeType's spans have 16-bit positions.
constexpr Point largest_frame{16384, 512};

Plane resized(const ImageKernels& kernels, const Plane& pixels, float aspect, int height,
              int blur_percent) {
  const float scale = float(height) / float(pixels.height());
  const int width = std::max(int(float(pixels.width()) * aspect * scale), height / 4 + 1);
  return with_width(kernels, with_height(kernels, pixels, height, blur_percent), width,
                    blur_percent);
}

// As it is stored, and then cut from the page when that is read.
Plane stored_and_cut(const ImageKernels& kernels, WornLine line, int height, Random& random) {
  if (line.resolution < 1) {
    const int rows = std::max(int(std::lround(float(line.pixels.height()) * line.resolution)), 4);
    line = {.pixels = resized(kernels, line.pixels, line.aspect, rows, 85 + int(random.below(35))),
            .jpeg_chance = line.jpeg_chance};
  }
  if (random.chance(line.jpeg_chance)) {
    const float step = skewed(2, std::min(float(line.pixels.height()) * 0.7F, 20.0F), random);
    add_jpeg_artefacts(line.pixels, step, {int(random.below(8)), int(random.below(8))});
  }
  return resized(kernels, line.pixels, line.aspect, height, line.pixels.height() > 34 ? 120 : 100);
}

}  // namespace

LineRenderer::LineRenderer(const FontSet& fonts, RenderOptions options, const ImageKernels& kernels)
    : fonts_(fonts), options_(std::move(options)), kernels_(kernels) {
  if (!options_.wear.empty()) return;
  for (const Wear& wear : kinds_of_wear()) options_.wear.push_back({&wear, wear.usual_weight});
}

std::optional<RenderedLine> LineRenderer::render(std::string_view text, Random random) {
  constexpr int most_tries = 8;
  std::optional<RenderedLine> line;
  for (int tries = 0; tries < most_tries && !line; ++tries) line = try_to_render(text, random);
  return line;
}

std::optional<RenderedLine> LineRenderer::try_to_render(std::string_view text, Random& random) {
  const bool is_text = int(random.below(100)) >= options_.non_text_percent;
  const Wear* const wear = weighted<const Wear*>(options_.wear, random);
  std::u32string codes = code_points(text);
  // What is mistaken for a line is mostly short.
  if (!is_text) codes.resize(std::min<size_t>(codes.size(), 1 + size_t(skewed(0, 30, random))));

  const TypeSettings type = wear->choose_type(random);
  std::vector<CharacterStyle> styles = choose_styles(fonts_, codes, random);
  if (random.chance(type.fixed_pitch) && std::ranges::all_of(codes, stands_alone)) {
    for (CharacterStyle& character : styles) character.style |= fixed_width;
  }
  const std::vector<PlacedGlyph> glyphs = typeset(codes, styles, type, random);
  if (glyphs.empty()) return std::nullopt;
  const Frame frame = frame_around(glyphs, type, random);
  if (frame.size.x > largest_frame.x || frame.size.y > largest_frame.y) return std::nullopt;

  RenderedLine line{.pixels = {}, .text = {}, .styles = {}, .font = styles[0].font, .wear = wear};
  Canvas canvas(frame.size.x, frame.size.y);
  const Printing printing{canvas, frame, type, glyphs, rasteriser_};
  if (is_text) {
    rasteriser_.draw(glyphs, type.hinting, {frame.origin, frame.baseline}, canvas);
    add_marks(printing, wear->ground, random);
    line.text = text;
    for (const CharacterStyle& character : styles) line.styles.push_back(character.style);
  } else {
    draw_non_text(printing, random);
  }

  WornLine worn = wear->apply(canvas, type, random);
  line.pixels = stored_and_cut(kernels_, std::move(worn), options_.height, random);
  return line;
}

}  // namespace recto::train
