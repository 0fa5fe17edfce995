// Draws training lines: text and fonts to worn images.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/plane.hpp"
#include "kernels/image_kernels.hpp"
#include "train/render/choice.hpp"
#include "train/render/fonts.hpp"
#include "train/render/rasteriser.hpp"
#include "train/render/wear.hpp"

namespace recto::train {

struct RenderOptions {
  int height = 48;
  std::vector<Weighted<const Wear*>> wear;  // Empty for all kinds, at their usual weights.
  int non_text_percent = 0;
};

struct RenderedLine {
  Plane pixels;
  std::string text;             // Empty if the image is not of text.
  std::vector<uint8_t> styles;  // For each character of the text.
  const Font* font = nullptr;   // Of the first character.
  const Wear* wear = nullptr;
};

// For one thread at a time. A line depends on nothing but the arguments of render().
class LineRenderer {
 public:
  LineRenderer(const FontSet& fonts, RenderOptions options, const ImageKernels& kernels);

  // `text` is a line of a Corpus. Nothing if no font that was tried can shape it.
  std::optional<RenderedLine> render(std::string_view text, Random random);

 private:
  std::optional<RenderedLine> try_to_render(std::string_view text, Random& random);

  const FontSet& fonts_;
  RenderOptions options_;
  const ImageKernels& kernels_;
  Rasteriser rasteriser_;
};

}  // namespace recto::train
