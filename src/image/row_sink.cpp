#include "image/row_sink.hpp"

#include <algorithm>

#include "image/bytes.hpp"

namespace recto {

Point checked_size(int64_t width, int64_t height, const Limits& limits, int codec_bytes) {
  // Keeps coordinates, and the bytes of a row, far inside an int.
  constexpr int64_t longest_side = 1'000'000;
  const std::string size = std::to_string(width) + "x" + std::to_string(height);
  if (width <= 0 || height <= 0) throw damaged("image", "its size is given as " + size);
  if (width > longest_side || height > longest_side) {
    throw Error(Status::limit, size + " has a side over the limit of 1000000 pixels",
                "cut it into pages");
  }
  if (width * height > limits.page_pixels) {
    throw Error({Limit::page_pixels, width * height, limits.page_pixels}, size + " is",
                "scale it down");
  }
  constexpr int raster_bytes = 2;
  check_page_memory(limits, std::max(page_memory(int(width), int(height)),
                                     width * height * (raster_bytes + codec_bytes)));
  return {int(width), int(height)};
}

Point resolution_from(double x, double y, double units_per_inch) {
  const auto per_inch = [&](double per_unit) {
    const double doubled = 2 * per_unit * units_per_inch;
    return doubled >= 2 * 10 && doubled <= 2 * 100'000 ? (int(doubled) + 1) / 2 : 0;
  };
  const Point resolution{per_inch(x), per_inch(y)};
  return resolution.x != 0 && resolution.y != 0 ? resolution : Point{};
}

void RowSink::receive(const std::function<void()>& read) {
  const auto read_with = [&](Stretch stretch, uint8_t ground) {
    stretch_ = stretch;
    compositor_ = Compositor(ground);
    damage_.clear();
    read();
  };
  read_with({}, Compositor::white);
  if (const auto stretch = range_.stretch(*converter_)) read_with(*stretch, Compositor::white);
  const uint8_t ground = compositor_.best_ground();
  if (ground != Compositor::white) read_with(stretch_, ground);
}

void RowSink::start(const PageHeader& header, SampleLayout layout) {
  deadline_.check();
  header_ = header;
  if (header_.orientation < 1 || header_.orientation > 8) header_.orientation = 1;
  stretch_.apply_to(layout);
  converter_.emplace(std::move(layout), header.size.x);
  range_ = {};
  next_row_ = 0;
  on_start();
}

void RowSink::add(const uint8_t* row) {
  deadline_.check();
  range_.add(*converter_, row);
  row = converter_->convert(row);
  if (bits_per_pixel(format()) == 32) row = compositor_.compose(row, header_.size.x);
  on_row(next_row_++, row);
}

void RowSink::add_all(const uint8_t* top_row, ptrdiff_t stride) {
  for (int y = 0; y < header_.size.y; ++y) add(top_row + y * stride);
}

}  // namespace recto
