#include <tiffio.h>

#include <thread>

#include "base/byte_reader.hpp"
#include "image/bytes.hpp"
#include "image/expect.hpp"
#include "image/tiff_handle.hpp"
#include "output/encode.hpp"
#include "support/scratch.hpp"

using namespace recto;
using namespace recto::test;

namespace {

constexpr Point size = {83, 45};

// The page in strips and in tiles, in one plane and in several, in each kind of file.
void expect_every_arrangement(TiffPage page, const ColourAt& expected, double tolerance = 2) {
  for (const char* mode : {"wl", "wb", "w8"}) {
    for (const int tile_side : {0, 32}) {
      for (const bool planar : {false, true}) {
        if (planar && page.photometric == PHOTOMETRIC_YCBCR) continue;
        page.tile_side = tile_side;
        page.planar = planar;
        const Raster raster = decoded(tiff_file({page}, mode));
        expect_raster(raster, size, expected, tolerance);
        ASSERT_TEXT(raster.damage, "");
      }
    }
  }
}

// Page n is n + 10 pixels wide.
std::vector<TiffPage> numbered_pages(int count) {
  std::vector<TiffPage> pages(count);
  for (int i = 0; i < count; ++i) {
    pages[i] = {.picture = patterned({10 + i, 4}, 1), .compression = COMPRESSION_ADOBE_DEFLATE};
  }
  return pages;
}

// In a little-endian classic TIFF, where the link to page n's directory is.
size_t link_to(const FileData& file, int page) {
  uint64_t link = 4;
  for (int i = 0; i < page; ++i) {
    const uint64_t directory = little_endian(file, link, 4);
    link = directory + 2 + 12 * little_endian(file, directory, 2);
  }
  return size_t(link);
}

constexpr int depths[] = {1, 2, 4, 8, 12, 16};

}  // namespace

LOOP_TEST(grey_tiff_of_every_depth_and_polarity, std::size(depths)) {
  const Picture picture = patterned(size, 1, depths[_i]);
  const auto inverted = [&](int x, int y) { return grey(255 - level_of(picture, x, y, 0)); };
  expect_every_arrangement({picture, PHOTOMETRIC_MINISBLACK, COMPRESSION_LZW}, as_shown(picture));
  expect_every_arrangement({picture, PHOTOMETRIC_MINISWHITE, COMPRESSION_PACKBITS}, inverted);
  if (picture.bits <= 8) expect_every_arrangement({picture, PHOTOMETRIC_PALETTE}, inverted);
}

TEST(fax_tiff_keeps_both_resolutions) {
  const Picture picture = patterned(size, 1, 1);
  for (const int compression :
       {COMPRESSION_CCITTRLE, COMPRESSION_CCITTFAX3, COMPRESSION_CCITTFAX4}) {
    const Raster raster = decoded(
        tiff_file({{.picture = picture, .compression = compression, .resolution = {204, 98}}}));
    expect_picture(raster, picture);
    ck_assert(raster.bilevel && raster.resolution == (Point{204, 98}));
  }
}

LOOP_TEST(colour_tiff_with_and_without_alpha, 2) {
  for (const int channels : {2, 3, 4}) {
    const Picture picture = mostly_opaque(patterned(size, channels, 8 << _i));
    expect_every_arrangement(
        {.picture = picture,
         .photometric = channels == 2 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB,
         .compression = COMPRESSION_ADOBE_DEFLATE,
         .extra_sample = channels == 3 ? -1 : EXTRASAMPLE_UNASSALPHA},
        as_shown(picture));
  }
}

TEST(premultiplied_alpha_and_a_channel_that_is_not_alpha) {
  const Picture picture{size, 4, 8, [](int, int, int channel) { return channel < 3 ? 50U : 100U; }};
  TiffPage page{
      .picture = picture, .photometric = PHOTOMETRIC_RGB, .extra_sample = EXTRASAMPLE_ASSOCALPHA};
  expect_every_arrangement(page, [](int, int) { return grey(50 + 155); });
  page.extra_sample = EXTRASAMPLE_UNSPECIFIED;
  expect_every_arrangement(page, [](int, int) { return grey(50); });
}

TEST(cmyk_tiff) {
  const Picture inks = patterned(size, 4);
  expect_every_arrangement({inks, PHOTOMETRIC_SEPARATED}, [&](int x, int y) {
    const auto light = [&](int c) { return 255 - level_of(inks, x, y, c); };
    return Colour{light(0) * light(3) / 255, light(1) * light(3) / 255, light(2) * light(3) / 255};
  });
}

TEST(jpeg_in_tiff) {
  const Picture colour = smooth(size, 3);
  const Picture plain = smooth(size, 1);
  expect_every_arrangement({colour, PHOTOMETRIC_YCBCR, COMPRESSION_JPEG}, as_shown(colour), 5);
  expect_every_arrangement({colour, PHOTOMETRIC_RGB, COMPRESSION_JPEG}, as_shown(colour), 5);
  expect_every_arrangement({plain, PHOTOMETRIC_MINISBLACK, COMPRESSION_JPEG}, as_shown(plain), 5);
}

LOOP_TEST(tiff_orientation_is_reported_and_not_applied, 8) {
  const Picture luma = patterned(size, 1);
  const Picture ycbcr{size, 3, 8,
                      [&](int x, int y, int c) { return c == 0 ? luma.sample(x, y, 0) : 128; }};
  for (TiffPage page : {TiffPage{luma}, TiffPage{ycbcr, PHOTOMETRIC_YCBCR}}) {
    page.orientation = _i + 1;
    expect_every_arrangement(page, as_shown(luma));
    ck_assert_int_eq(decoded(tiff_file({page})).orientation, _i + 1);
  }
}

TEST(thumbnails_are_not_pages_unless_there_is_nothing_else) {
  std::vector<TiffPage> pages = numbered_pages(4);
  pages[0].subfile_type = pages[2].subfile_type = FILETYPE_REDUCEDIMAGE;
  pages[3].subfile_type = FILETYPE_PAGE;
  const Image image = image_of(tiff_file(pages, "wb8"));
  ck_assert_int_eq(image.page_count(), 2);
  ck_assert_int_eq(decoded(image, 0).luma.width(), 11);
  ck_assert_int_eq(decoded(image, 1).luma.width(), 13);
  ck_assert_int_eq(decoded(tiff_file({pages[0]})).luma.width(), 10);
}

// As in a camera's DNG.
TEST(a_page_below_its_thumbnail_is_found) {
  std::vector<TiffPage> pages = numbered_pages(2);
  pages[0].subfile_type = FILETYPE_REDUCEDIMAGE;
  FileData file = tiff_file(pages);
  // The thumbnail's last tag becomes the link to a subdirectory, and the list ends with it.
  const size_t link = link_to(file, 1);
  std::ranges::copy(std::array<uint8_t, 8>{0x4a, 1, 4, 0, 1, 0, 0, 0}, &file[link - 12]);
  std::copy_n(&file[link], 4, &file[link - 4]);
  std::fill_n(&file[link], 4, 0);
  ck_assert_int_eq(image_of(file).page_count(), 1);
  expect_picture(decoded(file), pages[1].picture);
}

TEST(a_jbig_strip_of_any_size_is_read) {
  if (TIFFIsCODECConfigured(COMPRESSION_JBIG) == 0) skip("libtiff was built without JBIG");
  const Picture picture{{4200, 4100}, 1, 1, [](int x, int y, int) { return unsigned(x > y); }};
  const Raster raster =
      decoded(tiff_file({{picture, PHOTOMETRIC_MINISBLACK, COMPRESSION_JBIG, 4100}}));
  ASSERT_TEXT(raster.damage, "");
  ck_assert(raster.luma.row(4099)[4099] == 0 && raster.luma.row(4099)[4100] == 255);
}

TEST(threads_decode_pages_of_one_file_in_any_order) {
  constexpr int count = 300;
  const Image image = image_of(tiff_file(numbered_pages(count)));
  ck_assert_int_eq(image.page_count(), count);
  std::vector<int> widths(count);
  const auto decode_from = [&](int first) {
    for (int i = first; i >= 0; i -= 2) widths[i] = decoded(image, i).luma.width();
  };
  std::thread other(decode_from, count - 1);
  decode_from(count - 2);
  other.join();
  for (int i = 0; i < count; ++i) ck_assert_int_eq(widths[i], 10 + i);
  ck_assert(error_of([&] { decoded(image, count); }).status() == Status::argument);
}

TEST(a_bad_page_does_not_lose_the_others) {
  FileData file = tiff_file(numbered_pages(3));
  file[link_to(file, 1) + 4] = 0xff;  // The second page's pixels follow the first's directory.
  const Image image = image_of(file);
  ASSERT_CONTAINS(error_of([&] { decoded(image, 1); }).what(),
                  "test.img, page 2: the TIFF data is damaged");
  ck_assert_int_eq(decoded(image, 0).luma.width(), 10);
  ck_assert_int_eq(decoded(image, 2).luma.width(), 12);
}

TEST(a_directory_with_no_entries_is_damage_and_not_a_lack_of_memory) {
  const FileData file{'I', 'I', '*', 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
  ASSERT_CONTAINS(error_of([&] { decoded(image_of(file)); }).what(), "the TIFF data is damaged");
}

TEST(a_list_of_pages_that_loops_or_breaks_off_ends_with_an_error) {
  FileData loop = tiff_file(numbered_pages(3));
  FileData cut = loop;
  cut.resize(link_to(cut, 3) - 20);
  std::copy_n(&loop[link_to(loop, 1)], 4, &loop[link_to(loop, 3)]);
  ck_assert_int_eq(image_of(loop).page_count(), 4);
  ck_assert_int_eq(decoded(image_of(loop), 2).luma.width(), 12);
  ASSERT_CONTAINS(error_of([&] { decoded(image_of(loop), 3); }).what(), "runs in a circle");
  ck_assert_int_eq(decoded(image_of(cut), 1).luma.width(), 11);
  ASSERT_CONTAINS(error_of([&] { decoded(image_of(cut), 2); }).what(),
                  "page 3: the file ends in the middle");
}

TEST(a_tiff_that_ends_at_a_link_is_read_with_a_warning) {
  const FileData whole = tiff_file(numbered_pages(3));
  ASSERT_TEXT(decoded(image_of(whole), 2).unread, "");
  for (size_t kept = 0; kept < 4; ++kept) {
    const Image image = image_of({whole.data(), whole.data() + link_to(whole, 2) + kept});
    ck_assert_int_eq(image.page_count(), 2);
    ASSERT_TEXT(decoded(image, 0).unread, "");
    ASSERT_CONTAINS(decoded(image, 1).unread, "later pages may be missing");
  }
}

TEST(damaged_fax_lines_are_reported) {
  FileData file =
      tiff_file({{.picture = patterned(size, 1, 1), .compression = COMPRESSION_CCITTFAX3}});
  std::fill_n(&file[40], 12, 0xb5);
  ASSERT_CONTAINS(decoded(file).damage, "part of the image is damaged");
}

TEST(an_encoded_g4_tiff_decodes_to_the_same) {
  const Picture picture = patterned(size, 1, 1);
  FileData rows;
  for (int y = 0; y < size.y; ++y) {
    for (const uint8_t byte : picture.row(y, 0, 1)) rows.push_back(uint8_t(~byte));
  }
  FaxTiff fax;
  fax.add({rows.data(), {8, 1}, 1, PixelFormat::bits_1_black, {}});
  fax.add({rows.data(), size, (size.x + 7) / 8, PixelFormat::bits_1_black, {300, 200}});
  const Raster raster = decoded(Image(FileBytes::borrow(fax.file()), "fax.tif"), 1);
  expect_picture(raster, picture);
  ck_assert(raster.bilevel && raster.resolution == (Point{300, 200}));
}

TEST(a_long_file_that_is_cut_short_says_so) {
  const TiffPage page{patterned({600, 600}, 1)};
  Scratch scratch;
  const std::string path = scratch.write("book.tif", as_text(tiff_file({page, page, page, page})));
  const Image book = Image::open(path);
  expect_picture(decoded(book, 3), page.picture);
  std::filesystem::resize_file(path, 1000);
  ASSERT_CONTAINS(error_of([&] { decoded(book, 3); }).what(),
                  "book.tif, page 4: the file was cut short");
}

TEST(a_harmless_warning_does_not_hide_damage) {
  FileData file;
  TiffHandle tiff(&file);
  TIFFWarningExtR(tiff, "test", "Old-style LZW codes");
  ck_assert(!tiff.has_met_damage());
  TIFFErrorExtR(tiff, "test", "Bad code word at line %d", 7);
  TIFFErrorExtR(tiff, "test", "Bad code word at line %d", 8);
  ck_assert(tiff.has_met_damage());
  ASSERT_CONTAINS(tiff.take_complaint(), "line 7");
}
