#include <libdeflate.h>

#include <algorithm>

#include "image/expect.hpp"
#include "output/encode.hpp"

using namespace recto;
using namespace recto::test;

namespace {

struct Kind {
  int channels;
  int bits;
};
constexpr Kind kinds[] = {{1, 1},  {1, 2}, {1, 4},  {1, 8}, {1, 16}, {2, 8},
                          {2, 16}, {3, 8}, {3, 16}, {4, 8}, {4, 16}};

// Upright strokes, 3 pixels wide, on a transparent ground that hides the same colour.
Picture strokes(const std::function<unsigned(int y)>& level) {
  return {{120, 40}, 4, 8, [=](int x, int y, int channel) {
            return channel < 3 ? level(y) : x % 10 >= 4 && x % 10 < 7 ? 255 : 0;
          }};
}

// Rewrites the height in the header, with its checksum.
void claim_height(FileData& file, uint32_t height) {
  const auto put = [&](size_t at, uint32_t value) {
    for (size_t i = 0; i < 4; ++i) file[at + i] = uint8_t(value >> (24 - 8 * i));
  };
  put(20, height);
  put(29, libdeflate_crc32(0, &file[12], 17));
}

}  // namespace

LOOP_TEST(png_of_every_kind_with_every_filter, std::size(kinds)) {
  for (const Point size : {Point{1, 1}, Point{3, 2}, Point{203, 37}}) {
    const Picture picture = mostly_opaque(patterned(size, kinds[_i].channels, kinds[_i].bits));
    for (int filter = -1; filter < 5; ++filter) {
      for (const bool interlaced : {false, true}) {
        const Raster raster =
            decoded(png_file(picture, {.filter = filter, .interlaced = interlaced}));
        expect_picture(raster, picture, picture.channels == 1 ? 0.51 : 2);
        ck_assert(raster.bilevel == (picture.bits == 1));
      }
    }
  }
}

LOOP_TEST(png_palettes_with_transparency, 4) {
  const Picture picture = patterned({77, 21}, 1, 1 << _i);
  PngOptions options;
  for (int i = 0; i < 1 << picture.bits; ++i) {
    options.palette.push_back({uint8_t(i * 37), uint8_t(i / 2), 200, uint8_t(i == 0 ? 0 : 255)});
  }
  expect_raster(decoded(png_file(picture, options)), picture.size, [&](int x, int y) {
    const auto entry = options.palette[picture.sample(x, y, 0)];
    return entry[3] == 0 ? grey(255) : Colour{double(entry[0]), double(entry[1]), 200};
  });
}

TEST(a_palette_of_white_and_black_is_bilevel) {
  const Picture picture = patterned({70, 9}, 1, 1);
  const Raster raster =
      decoded(png_file(picture, {.palette = {{255, 255, 255, 255}, {0, 0, 0, 255}}}));
  ck_assert(raster.bilevel);
  expect_raster(raster, picture.size,
                [&](int x, int y) { return grey(255 - level_of(picture, x, y, 0)); });
}

TEST(a_transparent_colour_becomes_white_and_leaves_the_others) {
  for (const Kind kind : {Kind{1, 2}, Kind{1, 8}, Kind{1, 16}, Kind{3, 8}}) {
    const Picture picture{
        {40, 8}, kind.channels, kind.bits, [](int x, int, int) { return x < 20 ? 0U : 1U; }};
    const Raster raster = decoded(png_file(picture, {.transparent_colour = {0}}));
    expect_raster(raster, picture.size,
                  [&](int x, int y) { return grey(x < 20 ? 255 : level_of(picture, x, y, 0)); });
  }
}

TEST(the_ground_behind_transparency_keeps_strokes_visible) {
  const auto ground_and_stroke = [](const std::function<unsigned(int)>& level) {
    const Raster raster = decoded(png_file(strokes(level)));
    return Point{raster.luma.row(0)[0], raster.luma.row(0)[5]};
  };
  ck_assert(ground_and_stroke([](int) { return 0; }) == (Point{255, 0}));
  ck_assert(ground_and_stroke([](int) { return 255; }) == (Point{0, 255}));
  ck_assert(ground_and_stroke([](int y) { return y < 20 ? 255 : 0; }) == (Point{128, 255}));
}

TEST(a_white_sheet_with_transparent_margins_lies_on_white) {
  const Picture sheet{{120, 40}, 4, 8, [](int x, int, int channel) {
                        return channel < 3 || (x > 30 && x < 90) ? 255U : 0U;
                      }};
  ck_assert_int_eq(decoded(png_file(sheet)).luma.row(0)[0], 255);
}

TEST(png_resolution_and_orientation) {
  const Raster raster = decoded(
      png_file(patterned({9, 4}, 1), {.per_metre = 11811, .exif = exif_with_orientation(8)}));
  ck_assert(raster.resolution == (Point{300, 300}));
  ck_assert_int_eq(raster.orientation, 8);
  ck_assert(raster.luma.size() == (Point{9, 4}));
}

TEST(png_sides_over_32767) {
  for (const Point size : {Point{40'000, 3}, Point{3, 40'000}}) {
    expect_picture(decoded(png_file(patterned(size, 1))), patterned(size, 1));
  }
}

TEST(png_with_rows_to_spare_is_read_and_with_too_few_is_not) {
  FileData file = png_file(patterned({90, 30}, 3));
  claim_height(file, 28);
  expect_picture(decoded(file), patterned({90, 28}, 3));
  claim_height(file, 31);
  expect_refusal(file, Status::bad_image, "ends in the middle");
}

TEST(png_that_lacks_only_its_end_mark_is_read) {
  FileData file = png_file(patterned({90, 30}, 3));
  file.resize(file.size() - 12);
  expect_picture(decoded(file), patterned({90, 30}, 3));
}

TEST(png_with_a_changed_byte_is_refused) {
  FileData file = png_file(patterned({90, 30}, 3));
  file[100] ^= 1;
  expect_refusal(file, Status::bad_image, "the PNG data is damaged");
}

TEST(an_encoded_png_decodes_to_the_same) {
  const Picture picture = patterned({33, 7}, 1);
  FileData rows;
  for (int y = 0; y < 7; ++y) std::ranges::copy(picture.row(y, 0, 1), std::back_inserter(rows));
  const Raster raster =
      decoded(encode_png({rows.data(), {33, 7}, 33, PixelFormat::grey, {204, 98}}));
  expect_picture(raster, picture);
  ck_assert(raster.resolution == (Point{204, 98}));
}
