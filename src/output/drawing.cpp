// A picture of what was found, for people to look at.
// It is one PNG: the pages below one another, upright and faded, with the results drawn on them.
#include <algorithm>
#include <new>
#include <utility>

#include "base/byte_reader.hpp"
#include "image/image.hpp"
#include "image/leptonica.hpp"
#include "image/samples.hpp"
#include "output/encode.hpp"
#include "output/formats.hpp"
#include "output/upright.hpp"

namespace recto {
namespace {

struct Rgb {
  uint8_t red, green, blue;

  // Leptonica's form.
  [[nodiscard]] uint32_t pixel() const { return uint32_t{red} << 24 | green << 16 | blue << 8; }
};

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

PixPtr owned(PIX* pix) {
  if (pix == nullptr) throw std::bad_alloc();
  return PixPtr(pix);
}

// Leptonica leaves out whatever falls outside the picture.
class Drawing {
 public:
  explicit Drawing(const Page& page)
      : size_(turned_size(page, page.size)),
        pix_(owned(pixCreate(size_.x, size_.y, 32))),
        turn_(turning(page)),
        pen_(1 + std::max(page.size.x, page.size.y) / 2000) {}

  void add_image(const Raster& raster) {
    // A pixel's corner turns into another corner of the new pixel.
    const Box first = turn_(Box{0, 0, 1, 1});
    const Point origin = turn_(Point{});
    for (int y = 0; y < raster.luma.height(); ++y) {
      for (int x = 0; x < raster.luma.width(); ++x) {
        const Point corner = turn_(Point{x, y});
        pixSetPixel(pix(), corner.x + first.left - origin.x, corner.y + first.top - origin.y,
                    faded_pixel(raster, x, y).pixel());
      }
    }
  }

  void add_block(const Block& block) {
    for (const Paragraph& paragraph : block.paragraphs) {
      for (const Line& line : paragraph.lines) add_line(line);
      // A dot starts each paragraph.
      const Point start = turn_(
          paragraph.lines.front().quad[paragraph.direction == Direction::right_to_left ? 1 : 0]);
      fill(Box{start.x, start.y, start.x, start.y}.grown(3 * pen_, 3 * pen_),
           colour_of(block.kind));
    }
    for (const Cell& cell : block.cells) frame(cell.box, pen_, colour_of(block.kind));
    frame(block.box.grown(2 * pen_, 2 * pen_), 2 * pen_, colour_of(block.kind));
  }

  void add_rejected(const RejectedLine& line) {
    const Quad quad = turn_(line.quad);
    outline(quad, pen_, warning_colour);
    stroke(quad[3], quad[1], pen_, warning_colour);
  }

  void add_warning(const Warning& warning) {
    frame(warning.box, 3 * pen_, warning_colour);
    const Quad quad = turn_(corners(warning.box));
    stroke(quad[0], quad[2], pen_, warning_colour);
    stroke(quad[1], quad[3], pen_, warning_colour);
  }

  void add_order(const std::vector<Block>& blocks) {
    std::vector<std::pair<Point, Rgb>> labels;
    for (const Block& block : blocks) {
      if (block.paragraphs.empty()) continue;
      const Box box = turn_(block.box);
      const Point place{box.left - 10 * pen_, box.top};
      if (!labels.empty()) arrow(labels.back().first, place);
      labels.emplace_back(place, colour_of(block.kind));
    }
    int number = 0;
    for (const auto& [place, colour] : labels) label(++number, place, colour);
  }

  [[nodiscard]] PIX* pix() const { return pix_.get(); }

 private:
  void fill(const Box& box, Rgb colour) {
    BOX* area = boxCreate(box.left, box.top, box.width(), box.height());
    pixSetInRectArbitrary(pix(), area, colour.pixel());
    boxDestroy(&area);
  }

  void stroke(Point from, Point to, int thickness, Rgb colour) {
    pixRenderLineArb(pix(), from.x, from.y, to.x, to.y, thickness, colour.red, colour.green,
                     colour.blue);
  }

  void outline(const Quad& quad, int thickness, Rgb colour) {
    for (size_t i = 0; i < quad.size(); ++i) stroke(quad[i], quad[(i + 1) % 4], thickness, colour);
  }

  // Multiplies, which leaves dark print dark. The mask is the quad's upper side swept down it.
  void tint(const Quad& quad, Rgb colour) {
    const Box box = intersection(bounds(quad), {0, 0, size_.x, size_.y});
    if (box.empty()) return;
    const PixPtr mask = owned(pixCreate(box.width(), box.height(), 1));
    const Point down{quad[3].x - quad[0].x, quad[3].y - quad[0].y};
    const int steps = std::max({std::abs(down.x), std::abs(down.y), 1});
    for (int step = 0; step <= steps; ++step) {
      const int x = int(int64_t{down.x} * step / steps) - box.left;
      const int y = int(int64_t{down.y} * step / steps) - box.top;
      pixRenderLine(mask.get(), quad[0].x + x, quad[0].y + y, quad[1].x + x, quad[1].y + y, 2,
                    L_SET_PIXELS);
    }
    const PixPtr piece = owned(pixCreate(box.width(), box.height(), 32));
    pixRasterop(piece.get(), 0, 0, box.width(), box.height(), PIX_SRC, pix(), box.left, box.top);
    pixMultiplyByColor(piece.get(), piece.get(), nullptr, colour.pixel());
    pixCombineMaskedGeneral(pix(), piece.get(), mask.get(), box.left, box.top);
  }

  // The head is half-way along, where no label covers it.
  void arrow(Point from, Point to) {
    stroke(from, to, pen_, order_colour);
    const Point tip{(from.x + to.x) / 2, (from.y + to.y) / 2};
    const int64_t length = std::max({std::abs(from.x - to.x), std::abs(from.y - to.y), 1});
    const Point back{int(int64_t{8} * pen_ * (from.x - to.x) / length),
                     int(int64_t{8} * pen_ * (from.y - to.y) / length)};
    for (const int side : {-2, 2}) {
      stroke(tip, {tip.x + back.x + back.y / side, tip.y + back.y - back.x / side}, pen_,
             order_colour);
    }
  }

  // Not in Leptonica's fonts: loading one clears the host's libtiff handlers.
  void label(int number, Point centre, Rgb colour) {
    // Five rows of three dots, an octal digit for each row.
    constexpr unsigned dots[] = {075557, 026227, 071747, 071717, 055711,
                                 074717, 074757, 071111, 075757, 075717};
    const std::string digits = std::to_string(number);
    const int dot = 2 * pen_ + 1;
    const Point size{(4 * int(digits.size()) + 1) * dot, 7 * dot};
    const int left = std::max(0, std::min(centre.x - size.x / 2, size_.x - size.x));
    const int top = std::max(0, std::min(centre.y - size.y / 2, size_.y - size.y));
    fill({left, top, left + size.x, top + size.y}, colour);
    for (int i = 0; i < 15 * int(digits.size()); ++i) {
      if ((dots[digits[i / 15] - '0'] >> (14 - i % 15) & 1) == 0) continue;
      const int x = left + (1 + i / 15 * 4 + i % 3) * dot;
      const int y = top + (1 + i % 15 / 3) * dot;
      fill({x, y, x + dot, y + dot}, {255, 255, 255});
    }
  }

  void frame(const Box& box, int thickness, Rgb colour) {
    outline(turn_(corners(box)), thickness, colour);
  }

  void add_line(const Line& line) {
    for (const Word& word : line.words) {
      tint(turn_(word.quad), colour_of_confidence(word.confidence));
    }
    outline(turn_(line.quad), pen_, line_colour);
    stroke(turn_(line.baseline_start), turn_(line.baseline_end), pen_, baseline_colour);
  }

  Point size_;
  PixPtr pix_;
  Transform turn_;
  int pen_;  // Thick enough to show when the whole page is on a screen.
};

class DrawingWriter final : public Writer {
 public:
  explicit DrawingWriter(std::string comment) : comment_(std::move(comment)) {}

  void add(const Page& page, const PageSource& source, std::string& /*out*/) override {
    const Point size = turned_size(page, page.size);
    size_ = {std::max(size_.x, size.x), size_.y + size.y};
    // A PNG starts with its height, so the pages wait in memory.
    constexpr int64_t most_pixels = 100'000'000;
    constexpr int bytes_a_pixel = 9;  // Its page, the whole, and the PNG.
    const int64_t pixels = int64_t{size_.x} * size_.y;
    with_file_named(source.image->name(), source.image->page_number(source.index), [&] {
      if (pixels * bytes_a_pixel > source.limits.page_bytes) {
        throw Error({Limit::page_bytes, pixels * bytes_a_pixel, source.limits.page_bytes},
                    "the drawing would need", "draw less");
      }
      if (!pages_.empty() && pixels > most_pixels) {
        throw Error(Status::limit, "the drawing has no room for this page", "draw fewer at a time");
      }
    });
    const Raster raster = source.image->decode(source.index, *source.kernels, source.limits, {});
    const LeptonicaSilence silence;
    Drawing& drawing = pages_.emplace_back(page);
    drawing.add_image(raster);
    for (const Block& block : page.blocks) drawing.add_block(block);
    for (const RejectedLine& line : page.rejected_lines) drawing.add_rejected(line);
    for (const Warning& warning : page.warnings) drawing.add_warning(warning);
    drawing.add_order(page.blocks);
  }

  void end(std::string& out) override {
    const LeptonicaSilence silence;
    const PixPtr all = owned(pixCreate(std::max(size_.x, 1), std::max(size_.y, 1), 32));
    int top = 0;
    for (const Drawing& page : std::exchange(pages_, {})) {
      pixRasterop(all.get(), 0, top, size_.x, size_.y, PIX_SRC, page.pix(), 0, 0);
      top += pixGetHeight(page.pix());
    }
    if (!comment_.empty()) pixSetText(all.get(), comment_.c_str());
    out += as_text(encode_png(all.get()));
  }

 private:
  std::string comment_;
  std::vector<Drawing> pages_;
  Point size_;
};

}  // namespace

std::unique_ptr<Writer> make_drawing_writer(const WriterOptions& options) {
  return std::make_unique<DrawingWriter>(options.comment);
}

}  // namespace recto
