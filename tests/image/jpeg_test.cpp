#include <algorithm>

#include "base/byte_reader.hpp"
#include "image/expect.hpp"
#include "output/encode.hpp"

using namespace recto;
using namespace recto::test;

namespace {

constexpr double lossy = 5;
constexpr Point samplings[] = {{1, 1}, {2, 1}, {1, 2}, {2, 2}, {4, 1}};

}  // namespace

LOOP_TEST(jpeg_of_every_sampling, std::size(samplings)) {
  for (const int channels : {1, 3}) {
    for (const Point size : {Point{128, 64}, Point{191, 77}}) {
      for (const bool progressive : {false, true}) {
        const Picture picture = smooth(size, channels);
        const Raster raster = decoded(
            jpeg_file(picture, {.luma_sampling = samplings[_i], .progressive = progressive}));
        expect_picture(raster, picture, lossy);
        ck_assert(raster.damage.empty());
      }
    }
  }
}

TEST(jpeg_stored_as_rgb) {
  const Picture picture = smooth({90, 70}, 3);
  expect_picture(decoded(jpeg_file(picture, {.luma_sampling = {1, 1}, .transform = false})),
                 picture, lossy);
}

LOOP_TEST(jpeg_in_cmyk_and_ycck, 2) {
  const Picture inks = smooth({90, 70}, 4);
  const auto shown = [&](int x, int y) {
    const auto light = [&](int c) {
      return level_of(inks, x, y, c) * level_of(inks, x, y, 3) / 255;
    };
    return Colour{light(0), light(1), light(2)};
  };
  expect_raster(decoded(jpeg_file(inks, {.transform = _i == 1})), inks.size, shown, lossy);
}

TEST(grey_stored_as_colour_has_no_chroma) {
  Picture picture = patterned({90, 70}, 3);
  picture.sample = [base = picture](int x, int y, int) { return base.sample(x, y, 0); };
  ck_assert(decoded(jpeg_file(picture)).blue.empty());
  ck_assert(decoded(png_file(picture)).red.empty());
}

TEST(colour_that_starts_low_on_the_page_is_kept) {
  const Picture picture{{41, 41}, 3, 8, [](int x, int y, int c) {
                          return x == 40 && y == 40 && c == 0 ? 255U : 90U;
                        }};
  const Raster raster = decoded(png_file(picture));
  ck_assert(!raster.red.empty());
  expect_picture(raster, picture);
}

LOOP_TEST(exif_orientation_is_reported_and_not_applied, 10) {
  const Picture picture = smooth({90, 70}, 1);
  const Raster raster =
      decoded(jpeg_file(picture, {.resolution = {200, 100}, .exif = exif_with_orientation(_i)}));
  ck_assert_int_eq(raster.orientation, _i >= 1 && _i <= 8 ? _i : 1);
  ck_assert(raster.resolution == (Point{200, 100}));
  expect_picture(raster, picture, lossy);
}

TEST(exif_tags_may_be_in_any_order) {
  FileData exif = {'M', 'M', 0, 42, 0, 0, 0, 8, 0, 2};
  exif.insert(exif.end(), {0x01, 0x31, 0, 2, 0, 0, 0, 2, 'x', 0, 0, 0});  // Software.
  exif.insert(exif.end(), {0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0});    // Orientation.
  exif.insert(exif.end(), {0, 0, 0, 0});
  ck_assert_int_eq(decoded(jpeg_file(smooth({8, 8}, 1), {.exif = exif})).orientation, 6);
}

TEST(damaged_exif_is_ignored) {
  for (FileData exif = exif_with_orientation(6); !exif.empty(); exif.pop_back()) {
    const Raster raster = decoded(jpeg_file(smooth({8, 8}, 1), {.exif = exif}));
    ck_assert_int_eq(raster.orientation, exif.size() >= 22 ? 6 : 1);
  }
}

TEST(harmless_faults_in_a_jpeg_pass_in_silence) {
  const Picture picture = smooth({90, 70}, 3);
  FileData file = jpeg_file(picture);
  file.insert(file.begin() + 20, {1, 2, 3});  // Stray bytes after the JFIF marker.
  file.resize(file.size() - 2);               // No end mark.
  const Raster raster = decoded(file);
  expect_picture(raster, picture, lossy);
  ASSERT_TEXT(raster.damage, "");
}

TEST(a_million_segments_before_the_exif_take_no_time) {
  FileData segments;
  for (int i = 0; i < 1'000'000; ++i) segments.insert(segments.end(), {0xff, 0xe1, 0, 2});
  FileData file = jpeg_file(smooth({90, 70}, 1), {.exif = exif_with_orientation(6)});
  file.insert(file.begin() + 2, segments.begin(), segments.end());
  ck_assert_int_eq(decoded(file).orientation, 6);
}

// libjpeg-turbo 3 reads them, and other versions refuse them. No PDF viewer would show one.
TEST(a_lossless_jpeg_is_read_right_or_named) {
  FileData file = {0xff, 0xd8, 0xff, 0xc3, 0, 11, 8, 0, 1, 0, 2, 1, 1, 0x11, 0};  // 2 x 1, grey.
  file.insert(file.end(),
              {0xff, 0xc4, 0, 20, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 7});
  // Each code is a 0 and seven bits: 64 more than the starting 128, and then 127 less.
  file.insert(file.end(), {0xff, 0xda, 0, 8, 1, 1, 0, 1, 0, 0, 64, 0, 0xff, 0xd9});
  try {
    expect_raster(
        decoded(file), {2, 1}, [](int x, int) { return grey(x == 0 ? 192 : 65); }, 0);
    ck_assert(compress_page(image_of(file), 0, {}).compression == Compression::png);
  } catch (const Error& error) {
    ASSERT_CONTAINS(error.what(), "a lossless or hierarchical JPEG cannot be read");
  }
}

TEST(a_jpeg_of_12_bits_is_named) {
  FileData file = jpeg_file(smooth({8, 8}, 1));
  const size_t frame = as_text(file).find("\xff\xc0");
  file[frame + 1] = 0xc1;
  file[frame + 4] = 12;
  expect_refusal(file, Status::unsupported, "a JPEG of more than 8 bits");
  ck_assert(error_of([&] { compress_page(image_of(file), 0, {}); }).status() ==
            Status::unsupported);
}

TEST(a_jpeg_with_a_hole_is_read_and_reported) {
  FileData file = jpeg_file(patterned({200, 100}, 1));
  file.erase(file.end() - 2000, file.end() - 2);
  ASSERT_CONTAINS(decoded(file).damage, "part of the image is damaged");
}

TEST(a_progressive_jpeg_cut_between_scans_is_refused) {
  FileData file = jpeg_file(patterned({200, 100}, 1), {.progressive = true});
  const FileData scan = {0xff, 0xda};
  file.erase(std::find_end(file.begin(), file.end(), scan.begin(), scan.end()), file.end());
  expect_refusal(file, Status::bad_image, "ends in the middle");
}
