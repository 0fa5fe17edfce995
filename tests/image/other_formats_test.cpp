#include <allheaders.h>

#include <algorithm>

#include "base/byte_reader.hpp"
#include "image/expect.hpp"
#include "support/scratch.hpp"

using namespace recto;
using namespace recto::test;
using namespace std::literals;

namespace {

void expect_levels(const FileData& file, Point size, const std::vector<int>& levels) {
  expect_raster(decoded(file), size, [&](int x, int y) { return grey(levels[y * size.x + x]); });
}

constexpr int formats[] = {IFF_BMP, IFF_PNM, IFF_GIF, IFF_WEBP, IFF_JP2, IFF_SPIX};

}  // namespace

LOOP_TEST(what_leptonica_writes_is_read_whole_and_refused_when_cut, std::size(formats)) {
  const int format = formats[_i];
  for (const Picture& picture :
       {patterned({75, 41}, 1, 1), patterned({75, 41}, 1), patterned({75, 41}, 3)}) {
    if (format == IFF_GIF && picture.channels == 3) continue;
    FileData file = through_leptonica(picture, format);
    if (file.empty()) skip("Leptonica was built without this codec");
    expect_picture(decoded(file), picture);
    ck_assert(error_of([&] { decoded(image_of(file), 0, {.page_pixels = 3000}); }).status() ==
              Status::limit);
    file.resize(file.size() * 3 / 4);
    expect_refusal(file, Status::bad_image, "test.img: ");
  }
}

TEST(gif_transparency_and_later_frames) {
  // Two pixels: colour 0, which is black but transparent, and colour 1.
  const std::string_view frame = "!\xf9\4\1\0\0\0\0,\0\0\0\0\2\0\1\0\0\2\2\x44\x0a\0"sv;
  const std::string screen("GIF89a\2\0\1\0\x80\0\0\0\0\0\x40\x40\x40"sv);
  const FileData one = bytes_of(screen + std::string(frame) + ";");
  const FileData two = bytes_of(screen + std::string(frame) + std::string(frame) + ";");
  for (const FileData& file : {one, two, FileData(one.begin(), one.end() - 2)}) {
    expect_levels(file, {2, 1}, {255, 0x40});
    ck_assert(decoded(file).unread.empty() == (file != two));
  }
}

TEST(a_gif_that_lacks_only_its_end_code_is_read) {
  // Clear, 0, 1 and 1 fill the first two bytes of the block. The third holds only the end code.
  const std::string_view file =
      "GIF89a\3\0\1\0\x80\0\0\0\0\0\x80\x80\x80,\0\0\0\0\3\0\1\0\0\3\3\x08\x11"sv;
  expect_levels(bytes_of(file), {3, 1}, {0, 0x80, 0x80});
}

TEST(gif_with_its_rows_interlaced) {
  FileData file =
      through_leptonica({{1, 9}, 1, 8, [](int, int y, int) { return 10 * y; }}, IFF_GIF);
  if (file.empty()) skip("Leptonica was built without GIF");
  const size_t frame = 13 + (6 << (file[10] & 7));
  ck_assert_int_eq(file[frame], ',');
  file[frame + 9] |= 0x40;
  expect_levels(file, {1, 9}, {0, 50, 30, 60, 20, 70, 40, 80, 10});
}

// Large enough to fill the table of an LZW, and to be decoded in several pieces.
LOOP_TEST(a_large_picture_is_read_in_pieces, 3) {
  const Picture picture = patterned({1500, 700}, 1);
  const FileData file = through_leptonica(picture, std::array{IFF_GIF, IFF_WEBP, IFF_JP2}.at(_i));
  if (file.empty()) skip("Leptonica was built without this codec");
  expect_picture(decoded(file), picture);
}

TEST(a_jpeg_2000_that_ends_in_zeros_is_reported) {
  FileData file = through_leptonica(patterned({75, 41}, 1), IFF_JP2);
  if (file.empty()) skip("Leptonica was built without JPEG 2000");
  ASSERT_TEXT(decoded(file).damage, "");
  std::fill(file.end() - 8, file.end(), 0);
  ASSERT_CONTAINS(decoded(file).damage, "part of the image is damaged");
}

TEST(a_jpeg_2000_may_not_ask_for_more_work_than_it_has_pixels) {
  FileData file = through_leptonica(patterned({75, 41}, 1), IFF_JP2);
  if (file.empty()) skip("Leptonica was built without JPEG 2000");
  const size_t style = as_text(file).find({"\xff\x52\0\x0c", 4});
  file.at(style + 6) = file.at(style + 7) = 0xff;  // Layers.
  expect_refusal(file, Status::unsupported, "so many layers");
}

TEST(webp_orientation_and_alpha) {
  const Picture picture = mostly_opaque(patterned({75, 41}, 4));
  FileData file = through_leptonica(picture, IFF_WEBP);
  if (file.empty()) skip("Leptonica was built without WebP");
  const FileData exif = exif_with_orientation(6);
  std::ranges::copy("EXIF"sv, std::back_inserter(file));
  append_little_endian(file, uint32_t(exif.size()));
  file.insert(file.end(), exif.begin(), exif.end());
  for (int i = 0; i < 4; ++i) file[4 + i] = uint8_t((file.size() - 8) >> 8 * i);
  const Raster raster = decoded(file);
  expect_picture(raster, picture);
  ck_assert_int_eq(raster.orientation, 6);
}

TEST(bmp_with_runs) {
  const std::vector<uint32_t> palette = {0xffffff, 0x101010, 0x808080};
  expect_levels(bmp_file({4, 2}, 8, 1, palette, {4, 1, 0, 0, 0, 3, 2, 1, 2, 0, 0, 1}), {4, 2},
                {128, 16, 128, 255, 16, 16, 16, 16});
  expect_levels(bmp_file({4, 2}, 4, 2, palette, {3, 0x12, 0, 2, 0, 1, 1, 0x20, 0, 1}), {4, 2},
                {255, 255, 255, 128, 16, 128, 16, 255});
}

TEST(bmp_with_bit_fields_and_from_the_top_down) {
  expect_levels(bmp_file({1, -2}, 16, 3, {0xf800, 0x7e0, 0x1f}, {255, 255, 0, 0, 0, 0, 0, 0}),
                {1, 2}, {255, 0});
  const std::vector<uint32_t> masks = {0xff0000, 0xff00, 0xff, 0xff000000};
  expect_levels(bmp_file({2, 1}, 32, 6, masks, {9, 9, 9, 0, 9, 9, 9, 255}), {2, 1}, {255, 9});
  expect_levels(bmp_file({2, 1}, 32, 6, masks, {9, 9, 9, 0, 7, 7, 7, 0}), {2, 1}, {9, 7});
}

TEST(pnm_in_text_with_comments_and_any_maximum) {
  expect_levels(bytes_of("P1 # bits\n3 1\n01 0"), {3, 1}, {255, 0, 255});
  expect_levels(bytes_of("P2\n2 1 1000\n200 1000\n"), {2, 1}, {51, 255});
  expect_levels(bytes_of("P3 1 1 5 2 2 2"), {1, 1}, {102});
  expect_levels(bytes_of("P5 2 1 100\n\x0a\x20"), {2, 1}, {26, 82});
  expect_levels(
      bytes_of(
          "P7\nWIDTH 2\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n\1\0\1\xff"sv),
      {2, 1}, {255, 1});
}

TEST(pam_in_cmyk_with_and_without_alpha) {
  const std::string start = "P7\nWIDTH 2\nHEIGHT 1\nMAXVAL 255\n";
  expect_levels(bytes_of(start + "DEPTH 4\nTUPLTYPE CMYK\nENDHDR\n" +
                         std::string("\0\0\0\0\xc8\xc8\xc8\0"sv)),
                {2, 1}, {255, 55});
  expect_levels(bytes_of(start + "DEPTH 5\nTUPLTYPE CMYK_ALPHA\nENDHDR\n" +
                         std::string("\0\0\0\xff\0\0\0\0\xc8\xff"sv)),
                {2, 1}, {255, 55});
}

// By its number, with no number, and by an ICC profile.
LOOP_TEST(jpeg_2000_in_cmyk, 3) {
  const Picture inks = patterned({75, 41}, 4);
  FileData file = through_leptonica(inks, IFF_JP2);
  if (file.empty()) skip("Leptonica was built without JPEG 2000");
  std::string colour =
      "\0\0\0\x0f"
      "colr\1\0\0\0\0\0"s +
      char(_i == 0 ? 12 : 0);
  if (_i == 2)
    colour =
        "\0\0\0\x1f"
        "colr\2\0\0"s +
        std::string(16, '\0') + "CMYK";
  const std::string_view text = as_text(file);
  const size_t boxes = text.find("jp2h") - 4;
  std::string remade(text.substr(0, text.find("colr") - 4));
  remade += colour;
  remade[boxes + 3] = char(remade.size() - boxes);
  remade += text.substr(text.find("jp2c") - 4);
  expect_raster(decoded(bytes_of(remade)), inks.size, [&](int x, int y) {
    const auto light = [&](int c) { return 255 - level_of(inks, x, y, c); };
    return Colour{light(0) * light(3) / 255, light(1) * light(3) / 255, light(2) * light(3) / 255};
  });
}

TEST(a_second_image_in_a_plain_pnm_is_reported) {
  ASSERT_TEXT(decoded(bytes_of("P1 2 1 01\n")).unread, "");
  ASSERT_CONTAINS(decoded(bytes_of("P1 2 1 01\nP1 2 1 10\n")).unread, "only the first");
}

TEST(pnm_images_that_follow_one_another_are_pages) {
  const Image image = image_of(bytes_of("P5 2 1 255\nabP4 9 1\nabP6 1 1 999\nabcdefP5 9"));
  ck_assert_int_eq(image.page_count(), 4);
  ck_assert_int_eq(decoded(image, 1).luma.width(), 9);
  ck_assert_int_eq(decoded(image, 2).luma.width(), 1);
  ASSERT_CONTAINS(error_of([&] { decoded(image, 3); }).what(), "page 4: the file ends");
}

TEST(blanks_between_pnm_images_lose_no_page) {
  const Image image =
      image_of(bytes_of("P5 2 1 255\nab\nP5 1 1 255\nc\r\n# third\nP5 3 1 255\ndef\n"));
  ck_assert_int_eq(image.page_count(), 3);
  ck_assert_int_eq(decoded(image, 2).luma.row(0)[2], 'f');
}

TEST(a_long_pnm_that_is_cut_short_says_so) {
  const std::string page = "P5 600 600 255\n" + std::string(360'000, 'x');
  Scratch scratch;
  const std::string path = scratch.write("book.pgm", page + page);
  const Image book = Image::open(path);
  std::filesystem::resize_file(path, page.size() + 1000);
  ck_assert_int_eq(decoded(book, 0).luma.row(599)[599], 'x');
  ASSERT_CONTAINS(error_of([&] { decoded(book, 1); }).what(),
                  "book.pgm, page 2: the file was cut short");
}

TEST(a_file_of_one_page_outlasts_its_being_cut_short) {
  const Picture picture = patterned({600, 600}, 3);
  Scratch scratch;
  const std::string path = scratch.write("page.bmp", as_text(through_leptonica(picture, IFF_BMP)));
  const Image page = Image::open(path);
  std::filesystem::resize_file(path, 0);
  expect_picture(decoded(page), picture);
}

TEST(pixels_from_memory_in_every_format_and_stride) {
  constexpr Point size = {71, 9};
  for (const PixelFormat format :
       {PixelFormat::bits_0_black, PixelFormat::bits_1_black, PixelFormat::grey, PixelFormat::rgb,
        PixelFormat::bgr, PixelFormat::rgba, PixelFormat::bgra}) {
    const int bits = bits_per_pixel(format);
    const Picture picture = mostly_opaque(patterned(size, (bits + 7) / 8, std::min(bits, 8)));
    Picture stored = picture;
    stored.sample = [&](int x, int y, int c) {
      const bool swapped = (format == PixelFormat::bgr || format == PixelFormat::bgra) && c < 3;
      return picture.sample(x, y, swapped ? 2 - c : c) ^
             unsigned(format == PixelFormat::bits_1_black);
    };
    const auto used = ptrdiff_t(row_bytes(format, size.x));
    for (const ptrdiff_t stride : {used, used + 5, -used}) {
      FileData memory(size_t(std::abs(stride)) * size.y);
      uint8_t* const top = memory.data() + (stride < 0 ? -stride * (size.y - 1) : 0);
      for (int y = 0; y < size.y; ++y)
        std::ranges::copy(stored.row(y, 0, stored.channels), top + y * stride);
      expect_picture(decoded(Image::from_pixels({top, size, stride, format, {}}, {})), picture);
    }
  }
}

TEST(a_stride_in_pixels_is_refused) {
  const FileData memory(300);
  const Error error = error_of([&] {
    Image::from_pixels({memory.data(), {10, 10}, 10, PixelFormat::rgb, {}}, {});
  });
  ASSERT_CONTAINS(error.what(), "give the stride in bytes");
}
