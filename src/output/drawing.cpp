#include "output/drawing.hpp"

#include <algorithm>
#include <utility>

#include "base/byte_reader.hpp"
#include "image/encode.hpp"
#include "image/image.hpp"
#include "image/samples.hpp"
#include "output/painter.hpp"
#include "output/upright.hpp"

namespace recto {
namespace {

constexpr Rgb line_colour = {130, 130, 130};
constexpr Rgb baseline_colour = {0, 150, 190};
constexpr Rgb order_colour = {220, 0, 170};
constexpr Rgb warning_colour = {230, 0, 0};

Rgb colour_of(BlockKind kind) {
  constexpr std::array<Rgb, 4> colours = {
      {{0, 70, 220}, {130, 40, 200}, {230, 120, 0}, {120, 80, 30}}};
  return colours[size_t(kind)];
}

// Red up to 50%, through yellow at 75%, to green at 100%.
Rgb colour_of_confidence(int confidence) {
  constexpr int pale = 140;
  constexpr int range = 255 - pale;
  const int step =
      std::clamp((confidence - full_confidence / 2) * 4 * range / full_confidence, 0, 2 * range);
  return {uint8_t(std::min(255, 255 + range - step)), uint8_t(std::min(255, pale + step)), pale};
}

Rgb faded_pixel(const Raster& raster, int x, int y) {
  const auto chroma = [&](const Plane& half) {
    return half.empty() ? 128 : half.row(y / 2)[x / 2];
  };
  const Rgba colour = rgb_of(raster.luma.row(y)[x], chroma(raster.blue), chroma(raster.red));
  const auto fade = [](int level) { return uint8_t(112 + level * 144 / 256); };
  return {fade(colour[0]), fade(colour[1]), fade(colour[2])};
}

class Drawing {
 public:
  explicit Drawing(const Page& page)
      : painter_(turned_size(page, page.size)),
        turn_(turning(page)),
        pen_(1 + std::max(page.size.x, page.size.y) / 2000) {}

  void add_image(const Raster& raster) {
    // A pixel's corner turns into another corner of the new pixel.
    const Box first = turn_(Box{0, 0, 1, 1});
    const Point origin = turn_(Point{});
    for (int y = 0; y < raster.luma.height(); ++y) {
      for (int x = 0; x < raster.luma.width(); ++x) {
        const Point corner = turn_(Point{x, y});
        painter_.set({corner.x + first.left - origin.x, corner.y + first.top - origin.y},
                     faded_pixel(raster, x, y));
      }
    }
  }

  void add_block(const Block& block) {
    for (const Paragraph& paragraph : block.paragraphs) {
      for (const Line& line : paragraph.lines) add_line(line);
      // A dot starts each paragraph.
      const Point start = turn_(
          paragraph.lines.front().quad[paragraph.direction == Direction::right_to_left ? 1 : 0]);
      painter_.line(start, start, 6 * pen_, colour_of(block.kind));
    }
    for (const Cell& cell : block.cells) frame(cell.box, pen_, colour_of(block.kind));
    frame(block.box.grown(2 * pen_, 2 * pen_), 2 * pen_, colour_of(block.kind));
  }

  void add_warning(const Warning& warning) {
    frame(warning.box, 3 * pen_, warning_colour);
    const Quad quad = turn_(corners(warning.box));
    painter_.line(quad[0], quad[2], pen_, warning_colour);
    painter_.line(quad[1], quad[3], pen_, warning_colour);
  }

  void add_order(const std::vector<Block>& blocks) {
    std::vector<std::pair<Point, Rgb>> labels;
    for (const Block& block : blocks) {
      if (block.paragraphs.empty()) continue;
      const Box box = turn_(block.box);
      const Point place{box.left - 10 * pen_, box.top};
      if (!labels.empty()) painter_.arrow(labels.back().first, place, pen_, order_colour);
      labels.emplace_back(place, colour_of(block.kind));
    }
    int number = 0;
    for (const auto& [place, colour] : labels)
      painter_.number(++number, place, 2 * pen_ + 1, colour);
  }

  [[nodiscard]] PixelView view() const { return painter_.view(); }

 private:
  void frame(const Box& box, int thickness, Rgb colour) {
    painter_.outline(turn_(corners(box)), thickness, colour);
  }

  void add_line(const Line& line) {
    for (const Word& word : line.words) {
      painter_.tint(turn_(word.quad), colour_of_confidence(word.confidence));
    }
    painter_.outline(turn_(line.quad), pen_, line_colour);
    painter_.line(turn_(line.baseline_start), turn_(line.baseline_end), pen_, baseline_colour);
  }

  Painter painter_;
  Transform turn_;
  int pen_;  // Thick enough to show when the whole page is on a screen.
};

class DrawingWriter final : public Writer {
 public:
  void add(const Page& page, const PageSource& source, std::string& /*out*/) override {
    const Point size = turned_size(page, page.size);
    size_ = {std::max(size_.x, size.x), size_.y + size.y};
    // A PNG starts with its height, so the pages wait in memory.
    constexpr int64_t most_pixels = 100'000'000;
    constexpr int bytes_a_pixel = 9;  // Its page, the whole, and the rows for the PNG.
    const int64_t pixels = int64_t{size_.x} * size_.y;
    if (pixels * bytes_a_pixel > source.limits.page_bytes) {
      throw Error(Status::limit, source.image->page_name(source.index) +
                                     ": the drawing would need more memory than a page may have; "
                                     "draw less or raise RECTO_LIMIT_PAGE_MEMORY");
    }
    if (!pages_.empty() && pixels > most_pixels) {
      throw Error(Status::limit,
                  source.image->page_name(source.index) +
                      ": the drawing has no room for this page; draw fewer at a time");
    }
    const Raster raster = source.image->decode(source.index, *source.kernels, source.limits, {});
    Drawing& drawing = pages_.emplace_back(page);
    drawing.add_image(raster);
    for (const Block& block : page.blocks) drawing.add_block(block);
    for (const Warning& warning : page.warnings) drawing.add_warning(warning);
    drawing.add_order(page.blocks);
  }

  void end(std::string& out) override {
    Painter all({std::max(size_.x, 1), std::max(size_.y, 1)});
    int top = 0;
    for (const Drawing& page : std::exchange(pages_, {})) {
      all.paste(page.view(), top);
      top += page.view().size.y;
    }
    out += as_text(encode_png(all.view()));
  }

 private:
  std::vector<Drawing> pages_;
  Point size_;
};

}  // namespace

std::unique_ptr<Writer> make_drawing_writer(const WriterOptions& /*options*/) {
  return std::make_unique<DrawingWriter>();
}

}  // namespace recto
