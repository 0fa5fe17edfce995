#include "pdf/scan_image.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "image/compressed_page.hpp"

namespace recto::pdf {
namespace {

using Coding = Scan::Coding;

void append_big_endian(std::vector<uint8_t>& bytes, uint32_t number, int size) {
  for (int i = size - 1; i >= 0; --i) bytes.push_back(uint8_t(number >> 8 * i));
}

// TIFF packs samples and Group 4 data as PDF does, so a header is all that they need.
std::vector<uint8_t> as_tiff(const Scan& scan) {
  enum Type : uint8_t { shorts = 3, longs = 4 };
  struct Field {
    uint16_t tag;
    uint32_t value;
    Type type = longs;
    uint32_t count = 1;
  };
  constexpr uint32_t palette_start = 256;
  const auto palette_size = uint32_t(scan.palette.size());
  const uint32_t photometric = palette_size > 0     ? 3
                               : scan.channels == 4 ? 5
                               : scan.channels == 3 ? 2
                                                    : uint32_t(!scan.zero_is_white);
  std::vector<Field> fields = {{256, uint32_t(scan.size.x)},
                               {257, uint32_t(scan.size.y)},
                               {258, uint32_t(scan.bits)},
                               {259, scan.coding == Coding::group_4 ? 4U : 1U},
                               {262, photometric},
                               {273, palette_start + 2 * palette_size},
                               {277, uint32_t(scan.channels)},
                               {279, uint32_t(scan.data.size())}};
  if (palette_size > 0) fields.push_back({320, palette_start, shorts, palette_size});

  std::vector<uint8_t> file = {'M', 'M', 0, 42, 0, 0, 0, 8, 0, uint8_t(fields.size())};
  for (const Field& field : fields) {
    append_big_endian(file, field.tag, 2);
    append_big_endian(file, field.type, 2);
    append_big_endian(file, field.count, 4);
    append_big_endian(file, field.value, 4);
  }
  file.resize(palette_start);
  for (size_t channel = 0; channel < 3; ++channel) {
    for (size_t i = channel; i < palette_size; i += 3)
      file.insert(file.end(), 2, uint8_t(scan.palette[i]));
  }
  file.insert(file.end(), scan.data.begin(), scan.data.end());
  return file;
}

// Sheet feeders write JPEGs with a false height, and some programs put bytes before the first mark.
std::optional<Image> checked_file(const Scan& scan, const Limits& limits) {
  try {
    Image image(FileBytes::own({scan.data.begin(), scan.data.end()}), "");
    const std::optional<CompressedPage> stored = image.stored_form(0, limits);
    if (stored && stored->size == scan.size) return image;
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

// As EXIF numbers it, given the map from the stored pixels to those that are shown.
int orientation_of(const AffineMap& m) {
  if (std::abs(m.a) > std::abs(m.b)) return m.d > 0 ? (m.a > 0 ? 1 : 2) : (m.a > 0 ? 4 : 3);
  return m.b > 0 ? (m.c > 0 ? 5 : 6) : (m.c > 0 ? 8 : 7);
}

}  // namespace

AffineMap to_user_space(const Scan& scan) {
  return AffineMap{1.0 / scan.size.x, 0, 0, -1.0 / scan.size.y, 0, 1}.then(scan.placement);
}

std::optional<Image> image_of(const Scan& scan, const PageFrame& frame, const Limits& limits) {
  const bool is_file = scan.coding == Coding::jpeg || scan.coding == Coding::jpeg_2000;
  const std::optional<Image> image =
      is_file ? checked_file(scan, limits) : Image(FileBytes::own(as_tiff(scan)), "");
  if (!image) return std::nullopt;
  const AffineMap m = to_user_space(scan).then(frame.to_shown());
  const auto per_inch = [&](double x, double y) {
    const double points = std::max(std::abs(x), std::abs(y)) * frame.unit;
    return int(std::clamp(144 / points, 1.0, 200'000.0) + 1) / 2;
  };
  return image->relabelled("", {per_inch(m.a, m.b), per_inch(m.c, m.d)}, orientation_of(m));
}

}  // namespace recto::pdf
