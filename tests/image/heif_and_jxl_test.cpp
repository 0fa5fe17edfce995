// The files are from make_files.py.
#include <random>

#include "image/expect.hpp"
#include "kernels/kernels.hpp"

using namespace recto;
using namespace recto::test;

namespace {

constexpr const char* pictures[] = {"plain.heic", "alpha.heic", "turned.heic", "plain.avif",
                                    "alpha.avif", "deep.avif",  "turned.avif", "plain.jxl",
                                    "alpha.jxl",  "deep.jxl"};

FileData file_named(const std::string& name) {
  const char* const source = std::getenv("top_srcdir");
  const FileBytes file = FileBytes::open(
      (source != nullptr ? source : "..") + ("/tests/image/files/" + name), INT64_MAX);
  return {file.bytes().begin(), file.bytes().end()};
}

// The middle of each quarter, in reading order.
void expect_quarters(const Raster& raster, const std::array<int, 4>& levels) {
  for (int i = 0; i < 4; ++i) {
    const Point at{raster.luma.width() * (1 + i % 2 * 2) / 4,
                   raster.luma.height() * (1 + i / 2 * 2) / 4};
    ck_assert_int_le(std::abs(raster.luma.row(at.y)[at.x] - levels.at(i)), 4);
  }
}

constexpr int red = 88;
constexpr std::array upright = {red, 255, 128, 0};

}  // namespace

LOOP_TEST(heif_and_jpeg_xl_are_read_as_they_are_shown, std::size(pictures)) {
  const Image image = image_of(file_named(pictures[_i]));
  ck_assert_int_eq(image.page_count(), 1);  // plain.heic has a thumbnail.
  const Raster raster = decoded(image);
  ck_assert(raster.luma.size() == (Point{128, 64}));
  ck_assert_int_eq(raster.orientation, 1);
  expect_quarters(raster, upright);
  ck_assert_int_le(std::abs(raster.red.row(8)[16] - 208), 4);
  ASSERT_TEXT(raster.damage + raster.unread, "");
}

TEST(jpeg_xl_orientation_is_reported_and_not_applied) {
  const Raster raster = decoded(file_named("turned.jxl"));
  ck_assert_int_eq(raster.orientation, 6);
  expect_quarters(raster, {255, 0, red, 128});
}

LOOP_TEST(heif_and_jpeg_xl_have_the_resolution_of_their_exif, 3) {
  const std::array names = {"turned.heic", "turned.avif", "turned.jxl"};
  // It is given along the stored axes, which only JPEG XL keeps.
  ck_assert(decoded(file_named(names.at(_i))).resolution ==
            (_i < 2 ? Point{200, 300} : Point{300, 200}));
}

TEST(jpeg_xl_in_cmyk_is_refused) {
  // The header of 8 x 8 pixels with a channel of black.
  FileData file = {0xff, 0xa, 0x41, 0xc0, 0x28, 0x0, 0x9};
  file.resize(16);
  expect_refusal(file, Status::unsupported, "a JPEG XL in CMYK cannot be read");
}

TEST(the_images_of_a_heif_are_pages) {
  const Image image = image_of(file_named("two.heic"));
  ck_assert_int_eq(image.page_count(), 2);
  expect_quarters(decoded(image, 0), upright);
  expect_quarters(decoded(image, 1), {255, red, 0, 128});
}

LOOP_TEST(later_frames_of_avif_and_jpeg_xl_are_reported, 2) {
  const Raster raster = decoded(file_named(_i == 0 ? "frames.avif" : "frames.jxl"));
  expect_quarters(raster, upright);
  ASSERT_CONTAINS(raster.unread, "only the first of its frames was read");
}

LOOP_TEST(heif_and_jpeg_xl_obey_limits_and_deadlines, std::size(pictures)) {
  const Image image = image_of(file_named(pictures[_i]));
  const std::atomic<bool> cancelled = true;
  const auto status = [&](const Limits& limits, const Deadline& deadline) {
    return error_of([&] { return image.decode(0, kernels_for(Isa::scalar), limits, deadline); })
        .status();
  };
  ck_assert(status({.page_pixels = 128 * 64 - 1}, {}) == Status::limit);
  ck_assert(status({.page_bytes = page_memory(128, 128)}, {}) == Status::limit);
  ck_assert(status({}, {&cancelled, std::nullopt}) == Status::cancelled);
}

LOOP_TEST(truncated_heif_and_jpeg_xl_are_refused_in_silence, std::size(pictures)) {
  const FileData whole = file_named(pictures[_i]);
  const off_t printed = printed_by([&] {
    for (size_t size = 16; size < whole.size() * 3 / 4; size += 1 + size / 16) {
      expect_refusal({whole.begin(), whole.begin() + ptrdiff_t(size)}, Status::bad_image,
                     "test.img: the file ends in the middle of the image");
    }
  });
  ck_assert_int_eq(printed, 0);
}

LOOP_TEST(changed_heif_and_jpeg_xl_give_a_page_or_an_error, std::size(pictures)) {
  std::minstd_rand random(1);
  int refused = 0;
  const off_t printed = printed_by([&] {
    for (int trial = 0; trial < 60; ++trial) {
      FileData file = file_named(pictures[_i]);
      file[random() % file.size()] = uint8_t(random());
      try {
        decoded(image_of(file), 0, {.page_pixels = 1'000'000});
      } catch (const Error&) {
        ++refused;
      }
    }
  });
  // Debian 12's libjxl and libde265 cannot be silenced, and AVIF tiles and alpha go to dav1d.
  const std::string_view name = pictures[_i];
  const bool may_print = name != "deep.avif" && name != "turned.avif";
  ck_assert(printed == 0 || may_print);
  ck_assert_int_gt(refused, 5);
}
