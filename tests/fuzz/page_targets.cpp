// The targets for what describes a page: image files and raw pixels.
#include <algorithm>
#include <cstring>

#include "base/unicode.hpp"
#include "engine/engine.hpp"
#include "engine/job.hpp"
#include "fuzz/targets.hpp"
#include "output/encode.hpp"
#include "output/formats.hpp"
#include "support/promises.hpp"

namespace recto::fuzz {
namespace {

// Larger pages find nothing new, and take longer.
constexpr Limits limits{.page_pixels = 1 << 20};

EngineConfig english() {
  EngineConfig options;
  options.threads = 1;
  options.limits = limits;
  return options;
}

void write_every_format(const Page& page, const PageSource& source) {
  for (const Format& format : formats()) {
    WriterOptions options;
    options.character_boxes = options.font_sizes = true;
    const std::unique_ptr<Writer> writer = format.make(options);
    std::string out;
    writer->begin(out);
    writer->add(page, source, out);
    writer->end(out);
    const std::string name = format.name;
    const bool binary =
        format.needs_image || name == "pdf-text" || name == "unlv" || name == "xlsx";
    expect(binary || is_utf8(out), name + " is UTF-8");
  }
}

}  // namespace

void image(Input input) {
  constexpr int most_pages = 3;
  static const Kernels kernels = kernels_for(best_isa());
  const Image file(FileBytes::borrow(input), "image");
  for (int page = 0; page < std::min(file.page_count(), most_pages); ++page) {
    const Raster raster = file.decode(page, kernels, limits, {});
    expect(raster.orientation >= 1 && raster.orientation <= 8, "an orientation is 1 to 8");
    expect(compress_page(file, page, limits).size == raster.luma.size(), "a page has one size");
  }
}

void pixels(Input input) {
  static const EngineCore engine(english());
  PixelsHeader header;
  if (input.size() <= sizeof header) return;
  std::memcpy(&header, input.data(), sizeof header);
  input = input.subspan(sizeof header);

  const auto format = PixelFormat(header.format % (int(PixelFormat::bgra) + 1));
  const int stride = std::max(header.row_bytes_low | header.row_bytes_high << 8, 1);
  const Point size{stride * 8 / bits_per_pixel(format), int(input.size()) / stride};
  const Image image =
      Image::from_pixels({input.data(), size, stride, format, {}}, limits)
          .relabelled("pixels", {200 + 50 * (header.stretch % 8), 200}, 1 + header.orientation % 8);

  JobOptions options;
  options.read.layout = LayoutMode(header.layout % (int(LayoutMode::raw_line) + 1));
  options.read.effort = Effort(header.effort % (int(Effort::best) + 1));
  if (header.inset > 0) options.regions = {{header.inset, header.inset / 2, size.x + 256, 200}};
  Job job(engine, options);
  job.add(image, 0);
  const Page page = job.take().page;
  const std::string broken = test::broken_promise(page);
  expect(broken.empty(), broken);
  write_every_format(
      page, {.name = "pixels", .image = &image, .kernels = &engine.kernels(), .limits = limits});
}

}  // namespace recto::fuzz
