#include <allheaders.h>
#include <tiffio.h>

#include <random>

#include "base/byte_reader.hpp"
#include "image/expect.hpp"
#include "kernels/kernels.hpp"

using namespace recto;
using namespace recto::test;
using namespace std::string_view_literals;

namespace {

// In formats that we have no writer of our own for. Leptonica may lack some.
std::vector<FileData> rarer_files() {
  std::vector<FileData> files;
  for (const int format : {IFF_GIF, IFF_WEBP, IFF_JP2}) {
    files.push_back(through_leptonica(patterned({50, 40}, 1), format));
  }
  std::erase(files, FileData{});
  return files;
}

std::vector<FileData> good_files() {
  const Picture colour = patterned({50, 40}, 3);
  return {png_file(colour),
          png_file(colour, {.interlaced = true}),
          jpeg_file(colour),
          jpeg_file(colour, {.progressive = true}),
          jpeg_file(patterned({50, 40}, 4)),
          tiff_file({{.picture = colour,
                      .photometric = PHOTOMETRIC_RGB,
                      .compression = COMPRESSION_LZW,
                      .tile_side = 16,
                      .planar = true}}),
          tiff_file({{colour, PHOTOMETRIC_YCBCR, COMPRESSION_JPEG}}),
          tiff_file({{patterned({50, 40}, 1, 1), PHOTOMETRIC_MINISWHITE, COMPRESSION_CCITTFAX4}})};
}

void expect_one_line_with_remedy(const Error& error) {
  const std::string_view message = error.what();
  ck_assert_msg(message.starts_with("test.img") && message.find("; ") != message.npos &&
                    message.find('\n') == message.npos,
                "%s", error.what());
}

}  // namespace

TEST(a_file_that_is_no_image_is_named_for_what_it_is) {
  expect_refusal({}, Status::bad_image, "test.img: the file is empty");
  expect_refusal(bytes_of("BMW owners' club, minutes"), Status::bad_image,
                 "test.img: this is not an image");
  expect_refusal(bytes_of("%PDF-1.7\n"), Status::unsupported, "this is a PDF");
  expect_refusal(bytes_of("AT&TFORM"), Status::unsupported, "ddjvu");
}

TEST(a_truncated_file_is_always_an_error) {
  for (const FileData& whole : good_files()) {
    for (size_t size = 8; size < whole.size() * 3 / 4; size += 1 + size / 16) {
      expect_refusal({whole.begin(), whole.begin() + ptrdiff_t(size)}, Status::bad_image,
                     "test.img: the file ends in the middle of the image");
    }
  }
}

TEST(changed_bytes_give_a_page_or_one_line_and_print_nothing) {
  std::minstd_rand random(1);
  int refused = 0;
  std::vector<FileData> files = good_files();
  std::ranges::move(rarer_files(), std::back_inserter(files));
  const off_t printed = printed_by([&] {
    for (const FileData& whole : files) {
      for (int trial = 0; trial < 150; ++trial) {
        FileData file = whole;
        const size_t near_end = random() % std::min<size_t>(200, file.size());
        file[trial % 2 == 0 ? near_end : file.size() - 1 - near_end] = uint8_t(random());
        try {
          decoded(image_of(file), 0, {.page_pixels = 1'000'000});
        } catch (const Error& error) {
          expect_one_line_with_remedy(error);
          ++refused;
        }
      }
    }
  });
  ck_assert_int_eq(printed, 0);
  ck_assert_int_gt(refused, 300);
}

TEST(leptonica_prints_nothing_and_keeps_the_hosts_message_level) {
  setMsgSeverity(L_SEVERITY_INFO);
  FileData file = through_leptonica(patterned({50, 40}, 1), IFF_SPIX);
  file.resize(file.size() - 1);
  ck_assert_int_eq(
      printed_by([&] { expect_refusal(file, Status::bad_image, "SPIX data is damaged"); }), 0);
  ck_assert_int_eq(setMsgSeverity(L_SEVERITY_INFO), L_SEVERITY_INFO);
}

TEST(the_hosts_libtiff_handlers_are_left_alone) {
  const TIFFErrorHandler hosts = [](const char*, const char*, va_list) {
    ck_abort_msg("the host's handler was called");
  };
  FileData file =
      tiff_file({{patterned({50, 40}, 1), PHOTOMETRIC_MINISBLACK, COMPRESSION_ADOBE_DEFLATE}});
  file[8] = 0xff;
  TIFFSetErrorHandler(hosts);
  expect_refusal(file, Status::bad_image, "TIFF data is damaged");
  ck_assert(TIFFSetErrorHandler(nullptr) == hosts);
}

TEST(the_size_limit_is_checked_before_any_pixel_is_read) {
  const Error error = error_of([] { decoded(bytes_of("P5 30000 40000 255\n")); });
  ASSERT_CONTAINS(error.what(), "test.img: 30000x40000 is 1200 megapixels and the limit is 300");
  for (const FileData& file : good_files()) {
    ck_assert(error_of([&] { decoded(image_of(file), 0, {.page_pixels = 1999}); }).status() ==
              Status::limit);
    ck_assert_int_eq(decoded(image_of(file), 0, {.page_pixels = 2000}).luma.width(), 50);
  }
}

TEST(decoding_can_be_cancelled) {
  const std::atomic<bool> cancelled = true;
  for (const FileData& file : good_files()) {
    const Error error = error_of([&] {
      return image_of(file).decode(0, kernels_for(Isa::scalar), {}, {&cancelled, std::nullopt});
    });
    ck_assert(error.status() == Status::cancelled);
  }
}

TEST(a_header_may_not_promise_more_than_its_file_holds) {
  const auto with = [](FileData file, std::string_view mark, size_t offset,
                       std::string_view bytes) {
    std::ranges::copy(bytes, file.begin() + ptrdiff_t(as_text(file).find(mark) + offset));
    return file;
  };
  const Picture grey = patterned({50, 40}, 1);
  const FileData lzw = tiff_file({{grey, PHOTOMETRIC_MINISBLACK, COMPRESSION_LZW, 60'000}});
  const FileData fax = tiff_file({{patterned({8, 2}, 1, 1), 0, COMPRESSION_CCITTFAX4, 60'000}});
  constexpr std::string_view width = "\0\1\3\0\1\0\0\0"sv;
  constexpr std::string_view height = "\1\1\3\0\1\0\0\0"sv;
  for (const FileData& file :
       {with(jpeg_file(grey), "\xff\xc0", 5, "\x30\x30\x30\x30"),
        with(with(lzw, width, 9, "\x30"), height, 9, "\x30"), with(fax, height, 9, "\x30"),
        bmp_file({9000, 9000}, 8, 0, {0}, {}), bytes_of("P5 9000 9000 255\n"),
        bytes_of("GIF89a\2\0\1\0\x80\0\0rgbRGB,\0\0\0\0\x30\x30\x30\x30\0\2\2\x44\x0a\0"sv)}) {
    expect_refusal(file, Status::bad_image, "the file ends in the middle of the image");
  }
}

TEST(vast_tiles_on_a_small_image_cost_no_memory) {
  FileData file = tiff_file({{.picture = patterned({10, 10}, 3, 16),
                              .photometric = PHOTOMETRIC_RGB,
                              .compression = COMPRESSION_LZW,
                              .tile_side = 16}});
  for (const auto side : {"\x42\1\3\0\1\0\0\0"sv, "\x43\1\3\0\1\0\0\0"sv}) {
    std::ranges::copy("\0\x10"sv, file.begin() + ptrdiff_t(as_text(file).find(side) + side.size()));
  }
  expect_refusal(file, Status::bad_image, "far larger than the image");
}

TEST(what_a_codec_needs_counts_towards_the_limit_on_memory) {
  const Picture colour = smooth({200, 200}, 3);
  const Limits limits{.page_bytes = page_memory(200, 200)};
  ck_assert_int_eq(decoded(image_of(jpeg_file(colour)), 0, limits).luma.width(), 200);
  const Image progressive = image_of(jpeg_file(colour, {.progressive = true}));
  ASSERT_CONTAINS(error_of([&] { decoded(progressive, 0, limits); }).what(),
                  "bytes of memory and the limit is 240000");
}

TEST(a_file_with_too_many_pages_is_refused) {
  const TiffPage page{patterned({8, 8}, 1)};
  const Image book = image_of(tiff_file({page, page, page}));
  ck_assert_int_eq(decoded(book, 2, {.pages = 3}).luma.width(), 8);
  ASSERT_CONTAINS(error_of([&] { decoded(book, 0, {.pages = 2}); }).what(),
                  "test.img: it has 3 pages and the limit is 2");
}

// Every fourth byte starts a directory of 1,000 entries, which links to the next.
TEST(tiff_directories_that_overlap_are_not_all_walked) {
  constexpr uint32_t directories = 2000;
  FileData file = bytes_of("II*\0\x08\0\0\0"sv);
  for (uint32_t i = 0; i < directories; ++i) append_little_endian(file, 1000);
  file.resize(8 + 2 + 12'000);
  for (uint32_t i = 1; i < directories; ++i) append_little_endian(file, 8 + 4 * i);
  ck_assert_int_eq(image_of(file).page_count(), 2);
}
