#include <allheaders.h>
#include <tiffio.h>

#include <bit>
#include <random>

#include "image/expect.hpp"

using namespace recto;
using namespace recto::test;

namespace {

constexpr Point size = {96, 40};

bool is_stroke(int x) { return x % 16 < 4; }

Picture strokes(unsigned ink, unsigned paper, int bits, int channels = 1) {
  return {size, channels, bits, [=](int x, int, int channel) {
            return channel == 3 ? (1U << bits) - 1 : is_stroke(x) ? ink : paper;
          }};
}

Picture noise(unsigned lowest, unsigned highest, int bits) {
  std::minstd_rand random(1);
  std::vector<unsigned> samples(size_t(size.x) * size.y);
  for (unsigned& sample : samples) sample = lowest + random() / 256 % (highest - lowest + 1);
  return {size, 1, bits, [=](int x, int y, int) { return samples[y * size.x + x]; }};
}

void expect_strokes(const Raster& raster, int ink, int paper, double tolerance = 1) {
  expect_raster(
      raster, size, [&](int x, int) { return grey(is_stroke(x) ? ink : paper); }, tolerance);
}

}  // namespace

TEST(ten_bits_in_sixteen_are_stretched) {
  for (const int channels : {1, 3, 4}) {
    expect_strokes(decoded(png_file(strokes(200, 1000, 16, channels))), 51, 255);
  }
  expect_strokes(decoded(tiff_file({{strokes(200, 1000, 16)}})), 51, 255);
  expect_strokes(decoded(tiff_file({{strokes(1000, 0, 16), PHOTOMETRIC_MINISWHITE}})), 0, 255);
}

TEST(zeros_and_ones_in_bytes_are_stretched_in_every_format) {
  const Picture picture = strokes(0, 1, 8);
  for (const int format :
       {IFF_PNG, IFF_TIFF, IFF_BMP, IFF_PNM, IFF_GIF, IFF_WEBP, IFF_JP2, IFF_SPIX}) {
    const FileData file = through_leptonica(picture, format);
    if (file.empty()) skip("Leptonica was built without this codec");
    expect_strokes(decoded(file), 0, 255);
  }
  const FileData row = picture.row(0, 0, 1);
  FileData rows;
  for (int y = 0; y < size.y; ++y) rows.insert(rows.end(), row.begin(), row.end());
  expect_strokes(
      decoded(Image::from_pixels({rows.data(), size, size.x, PixelFormat::grey, {}}, {})), 0, 255);
}

TEST(a_dark_jpeg_is_stretched) {
  expect_strokes(decoded(jpeg_file(strokes(6, 30, 8))), 51, 255, 20);
}

TEST(floats_are_scaled_by_their_range) {
  const auto read = [](float ink, float paper) {
    return decoded(
        tiff_file({{strokes(std::bit_cast<uint32_t>(ink), std::bit_cast<uint32_t>(paper), 32)}}));
  };
  expect_strokes(read(0.2F, 0.8F), 51, 204);
  expect_strokes(read(0.2F, 1.1F), 51, 255);
  expect_strokes(read(50, 250), 51, 255);
  expect_strokes(read(0.01F, 0.05F), 51, 255);
}

TEST(a_hot_pixel_does_not_set_the_range) {
  const auto expect = [](Picture picture, unsigned hot, int ink, int paper) {
    for (const Point place : {Point{0, 0}, Point{40, 7}, Point{95, 39}}) {
      Picture spotted = picture;
      spotted.sample = [&](int x, int y, int channel) {
        return Point{x, y} == place ? hot : picture.sample(x, y, channel);
      };
      const int colours = picture.channels == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK;
      expect_raster(decoded(tiff_file({{spotted, colours}})), size, [&](int x, int y) {
        return grey(Point{x, y} == place ? 255 : is_stroke(x) ? ink : paper);
      });
    }
  };
  const auto bits_of = [](float value) { return std::bit_cast<uint32_t>(value); };
  for (const int channels : {1, 3}) {
    expect(strokes(200, 1000, 16, channels), 65535, 51, 255);
    expect(strokes(200, 1000, 16, channels), 16000, 51, 255);
    expect(strokes(0, 1, 8, channels), 255, 0, 255);
    expect(strokes(bits_of(0.2F), bits_of(0.8F), 32, channels), bits_of(900), 51, 204);
    expect(strokes(bits_of(50), bits_of(250), 32, channels), bits_of(1e6), 51, 255);
  }
}

TEST(a_highlight_in_floats_is_clipped) {
  const auto is_lit = [](int x, int y) { return x >= 20 && x < 30 && y < 10; };
  const Picture picture{
      size, 1, 32, [&](int x, int y, int) {
        return std::bit_cast<uint32_t>(is_lit(x, y) ? 60.0F : is_stroke(x) ? 0.2F : 0.8F);
      }};
  expect_raster(decoded(tiff_file({{picture}})), size, [&](int x, int y) {
    return grey(is_lit(x, y) ? 255 : is_stroke(x) ? 51 : 204);
  });
}

TEST(samples_that_use_their_range_are_left_alone) {
  expect_strokes(decoded(png_file(strokes(10, 64, 8))), 10, 64);
  expect_strokes(decoded(png_file(strokes(250, 255, 8))), 250, 255);
}

TEST(a_blank_pages_noise_does_not_become_ink) {
  const auto expect_even = [](const FileData& file, int level, int tolerance) {
    expect_raster(
        decoded(file), size, [&](int, int) { return grey(level); }, tolerance);
  };
  expect_even(png_file(noise(0, 1, 8)), 0, 1);
  expect_even(png_file(noise(0, 12, 8)), 6, 6);
  // Noise in blotches, as after JPEG or a blur: alone, and clipped at black.
  for (const int pedestal : {0, 9}) {
    const Picture fine = noise(0, 5, 8);
    const auto blotches = [&](int x, int y, int) {
      int sum = pedestal - 10;
      for (int i = 0; i < 4; ++i) sum += int(fine.sample((x + i) % size.x, y, 0));
      return unsigned(std::max(sum, 0));
    };
    expect_even(png_file({size, 1, 8, blotches}), 10, 10);
  }
  expect_even(png_file(noise(0, 12, 16)), 0, 0);
  expect_even(png_file(noise(980, 1000, 16)), 253, 3);
  expect_even(tiff_file({{noise(20, 24, 8), PHOTOMETRIC_MINISWHITE}}), 233, 2);
  expect_even(tiff_file({{noise(980, 1000, 16), PHOTOMETRIC_MINISWHITE}}), 251, 1);
}

TEST(a_blank_page_in_poor_light_is_left_alone) {
  const Picture grain = noise(0, 3, 8);
  const Picture shaded{size, 1, 8,
                       [&](int x, int y, int) { return 30 + x / 4 + grain.sample(x, y, 0); }};
  expect_picture(decoded(png_file(shaded)), shaded, 0.5);
  expect_strokes(decoded(jpeg_file(strokes(0, 4, 8))), 0, 4, 3);
}

TEST(dark_print_on_a_transparent_ground_is_not_stretched) {
  const Picture picture{size, 2, 8, [](int x, int, int channel) {
                          return !is_stroke(x) ? 0U : channel == 0 ? 33U : 255U;
                        }};
  expect_strokes(decoded(png_file(picture)), 33, 255);
}
