#include "image/row_sink.hpp"

#include <algorithm>

#include "image/faults.hpp"

namespace recto {

Point checked_size(int64_t width, int64_t height, const Limits& limits, int codec_bytes) {
  // Keeps coordinates, and the bytes of a row, far inside an int.
  constexpr int64_t longest_side = 1'000'000;
  constexpr int64_t mega = 1'000'000;
  const std::string size = std::to_string(width) + "x" + std::to_string(height);
  if (width <= 0 || height <= 0) throw_damaged("image", "its size is given as " + size);
  if (width > longest_side || height > longest_side) {
    throw Error(Status::limit, size + " has a side over the limit of " +
                                   std::to_string(longest_side) + " pixels; cut it into pages");
  }
  if (width * height > limits.page_pixels) {
    const bool round = limits.page_pixels % mega == 0;
    const int64_t unit = round ? mega : 1;
    throw Error(Status::limit, size + " is " + std::to_string((width * height + unit - 1) / unit) +
                                   (round ? " megapixels" : " pixels") + " and the limit is " +
                                   std::to_string(limits.page_pixels / unit) +
                                   "; scale it down or raise RECTO_LIMIT_PAGE_PIXELS");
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

void RowSink::start(const PageHeader& header) {
  deadline_.check();
  header_ = header;
  if (header_.orientation < 1 || header_.orientation > 8) header_.orientation = 1;
  next_row_ = 0;
  on_start();
}

void RowSink::add(const uint8_t* row) {
  deadline_.check();
  if (bits_per_pixel(header_.format) == 32) row = compositor_.compose(row, header_.size.x);
  on_row(next_row_++, row);
}

void RowSink::note_damage(const std::string& detail) {
  if (damage_.empty()) damage_ = damage_note(detail);
}

bool RowSink::change_ground() {
  const uint8_t best = compositor_.best_ground();
  if (best == compositor_.ground()) return false;
  compositor_ = Compositor(best);
  return true;
}

}  // namespace recto
