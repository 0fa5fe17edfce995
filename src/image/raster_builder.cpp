#include "image/raster_builder.hpp"

#include "image/lanes.hpp"
#include "kernels/offload.hpp"

namespace recto {
namespace {

constexpr uint8_t neutral = 128;

// Rounding in JPEG's colour conversion leaves grey this far from neutral.
constexpr uint8_t tolerance = 2;

bool is_neutral(const uint8_t* chroma, int width) {
  constexpr uint8_t lowest = neutral - tolerance;
  constexpr uint8_t range = 2 * tolerance;
  ByteLanes outside{};
  int x = 0;
  for (; x + lane_count <= width; x += lane_count) {
    outside |= ByteLanes(load<ByteLanes>(chroma + x) - lowest > range);
  }
  for (; x < width; ++x) outside[0] |= uint8_t(uint8_t(chroma[x] - lowest) > range);
  return all_zero(outside);
}

void average_into(uint8_t* mean, const uint8_t* other, int width) {
  for (int x = 0; x < width; x += lane_count) {
    const auto a = load<ByteLanes>(mean + x);
    const auto b = load<ByteLanes>(other + x);
    store(mean + x, ByteLanes((a | b) - ((a ^ b) >> 1)));
  }
}

// Large enough to repay the transfer to a device, without being a colour copy of the whole page.
Plane band_for(Point size, PixelFormat format) {
  constexpr int band_pixels = 4 << 20;
  return {int(row_bytes(format, size.x)), std::clamp(band_pixels / size.x, 1, size.y)};
}

}  // namespace

void RasterBuilder::on_start() {
  const PageHeader& page = header();
  raster_ = {};
  band_ = {};
  raster_.luma = Plane(page.size.x, page.size.y);
  raster_.bilevel = bits_per_pixel(format()) == 1;
  raster_.orientation = page.orientation;
  raster_.resolution = page.resolution;
  split_ = Plane((page.size.x + 1) / 2, 2, neutral);
  pending_ = split_.copy();
  const unsigned flip = format() == PixelFormat::bits_1_black ? 255 : 0;
  for (unsigned bits = 0; bits < 256 && raster_.bilevel; ++bits) {
    for (int i = 0; i < 8; ++i) eight_pixels_[bits][i] = ((bits ^ flip) << i & 0x80) != 0 ? 255 : 0;
  }
}

void RasterBuilder::on_row(int y, const uint8_t* row) {
  if (y == 0 && offload_ != nullptr && format() != PixelFormat::grey &&
      offload_->takes(DeviceStage::grey, raster_.luma.box().area())) {
    band_ = band_for(header().size, format());
  }
  if (band_.empty()) return convert_row(y, row);
  const int held = y % band_.height();
  std::memcpy(band_.row(held), row, size_t(band_.width()));
  if (held + 1 == band_.height() || y + 1 == header().size.y) convert_band(y - held, held + 1);
}

void RasterBuilder::convert_band(int top, int rows) {
  const PixelRows band(band_.row(0), band_.stride(), {header().size.x, rows});
  const bool done = offload_->run([&](const ImagePasses& passes) {
    Plane luma(band.size.x, rows);
    if (raster_.bilevel) {
      passes.spread_bits(band, format() == PixelFormat::bits_1_black, luma);
    } else {
      Plane blue(split_.width(), rows);
      Plane red(split_.width(), rows);
      passes.split_colour(band, bits_per_pixel(format()) / 8, is_blue_first(format()), luma, blue,
                          red);
      for (int y = 0; y < rows; ++y) add_chroma(top + y, blue.row(y), red.row(y));
    }
    std::memcpy(raster_.luma.row(top), luma.row(0), size_t(luma.stride() * rows));
  });
  for (int y = 0; !done && y < rows; ++y) convert_row(top + y, band_.row(y));
}

void RasterBuilder::convert_row(int y, const uint8_t* row) {
  const int width = header().size.x;
  uint8_t* luma = raster_.luma.row(y);
  if (raster_.bilevel) {
    for (int x = 0; x < width; x += 8) store(luma + x, eight_pixels_[*row++]);
  } else if (format() == PixelFormat::grey) {
    std::memcpy(luma, row, size_t(width));
  } else {
    kernels_.split_colour(row, width, bits_per_pixel(format()) / 8, is_blue_first(format()), luma,
                          split_.row(0), split_.row(1));
    add_chroma(y, split_.row(0), split_.row(1));
  }
}

void RasterBuilder::add_chroma(int y, const uint8_t* blue, const uint8_t* red) {
  const int width = pending_.width();
  if (y % 2 == 0) {
    std::memcpy(pending_.row(0), blue, size_t(width));
    std::memcpy(pending_.row(1), red, size_t(width));
  } else {
    average_into(pending_.row(0), blue, width);
    average_into(pending_.row(1), red, width);
  }
  if (y % 2 == 0 && y + 1 < header().size.y) return;

  // The planes are made when colour first appears, so a grey page never pays for them.
  if (raster_.blue.empty()) {
    if (is_neutral(pending_.row(0), width) && is_neutral(pending_.row(1), width)) return;
    for (Plane* plane : {&raster_.blue, &raster_.red}) {
      *plane = Plane(width, (header().size.y + 1) / 2);
      std::memset(plane->row(0), neutral, size_t(plane->stride()) * (y / 2));
    }
  }
  std::memcpy(raster_.blue.row(y / 2), pending_.row(0), size_t(width));
  std::memcpy(raster_.red.row(y / 2), pending_.row(1), size_t(width));
}

Raster RasterBuilder::finish() {
  if (!damage().empty()) {
    raster_.damage = "part of the image is damaged (" + damage() +
                     "), so text may be missing; copy or scan it again";
  }
  if (has_later_frames()) {
    raster_.unread = "only the first of its frames was read; convert it to TIFF to read them all";
  }
  return std::move(raster_);
}

}  // namespace recto
