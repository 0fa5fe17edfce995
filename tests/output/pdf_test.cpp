// What no model or scanner gives us. tests/cli/pdf_output_test.py has the ordinary cases.
#include <sys/wait.h>

#include <array>
#include <cstdio>

#include "output/formats.hpp"
#include "support/check.hpp"
#include "support/image_files.hpp"

using namespace recto;
using namespace recto::test;

namespace {

Page page_with(const std::vector<std::string>& texts, Point size) {
  Page page;
  page.size = size;
  Line& line = page.blocks.emplace_back().paragraphs.emplace_back().lines.emplace_back();
  for (const std::string& text : texts) {
    const int left = 10 + 50 * int(line.words.size());
    Word& word = line.words.emplace_back();
    word.text = text;
    word.quad = corners({left, 10, left + 40, 30});
    line.quad = corners({10, 10, left + 40, 30});
  }
  return page;
}

std::string written(MakeWriter* make, const Page& page, const Image* image = nullptr,
                    const WriterOptions& options = {}) {
  const auto writer = make(options);
  PageSource source;
  source.image = image;
  std::string out;
  writer->begin(out);
  writer->add(page, source, out);
  writer->end(out);
  return out;
}

constexpr char poppler[] = "pdftotext -enc UTF-8 /dev/stdin -";
constexpr char mupdf[] = "mutool draw -q -F txt /dev/stdin";

std::string first_line_from(const std::string& viewer, const std::string& pdf) {
  FILE* const file = std::tmpfile();
  ck_assert(std::fwrite(pdf.data(), 1, pdf.size(), file) == pdf.size());
  std::rewind(file);
  const std::string command = viewer + " 2>/dev/null </dev/fd/" + std::to_string(fileno(file));
  FILE* const output = popen(command.c_str(), "r");
  std::array<char, 200> line{};
  const bool has_line = std::fgets(line.data(), line.size(), output) != nullptr;
  constexpr int not_found = 127;
  const int status = pclose(output);
  if (WEXITSTATUS(status) == not_found) skip("pdftotext or mutool is not installed");
  ck_assert(has_line && std::fclose(file) == 0);
  return line.data();
}

}  // namespace

TEST(any_text_comes_back_from_a_pdf) {
  const Page page = page_with({"a(b\\", ">Tj", "\U00020BB7野\U00010437", "x\xffy"}, {300, 40});
  const std::string line = "a(b\\ >Tj \U00020BB7野\U00010437 x\uFFFDy\n";
  ASSERT_TEXT(first_line_from(poppler, written(make_text_only_pdf_writer, page)), line);
  ASSERT_TEXT(first_line_from(mupdf, written(make_text_only_pdf_writer, page)), line);

  WriterOptions for_ocrmypdf;
  for_ocrmypdf.stored_frame = true;
  const std::string pdf = written(make_text_only_pdf_writer, page, nullptr, for_ocrmypdf);
  ASSERT_TEXT(first_line_from(poppler, pdf), line);
  ck_assert(pdf.find("/f-0-2") == std::string::npos);
}

TEST(a_photograph_tagged_72_dpi_makes_a_page_of_a_usual_size) {
  Page page = page_with({"a"}, {2970, 3960});
  page.resolution = {72, 72};
  const auto pdf = [&](const WriterOptions& options) {
    return written(make_text_only_pdf_writer, page, nullptr, options);
  };
  ASSERT_CONTAINS(pdf({}), "/MediaBox[0 0 594 792]");
  WriterOptions options;
  options.stored_frame = true;
  ASSERT_CONTAINS(pdf(options), "/MediaBox[0 0 2970 3960]");
  options.stored_frame = false;
  options.resolution = 72;
  ASSERT_CONTAINS(pdf(options), "/MediaBox[0 0 2970 3960]");
  page.size = {842, 1191};
  ASSERT_CONTAINS(pdf({}), "/MediaBox[0 0 842 1191]");
}

TEST(a_pdf_page_without_a_resolution_is_of_a_usual_size) {
  ASSERT_CONTAINS(written(make_text_only_pdf_writer, page_with({"a"}, {2550, 3300})),
                  "/MediaBox[0 0 612 792]");
  ASSERT_CONTAINS(written(make_text_only_pdf_writer, page_with({"a"}, {960, 96})),
                  "/MediaBox[0 0 720 72]");
}

TEST(a_pdf_page_is_never_over_200_inches) {
  Page page = page_with({"a"}, {900, 36'000});
  page.resolution = {100, 100};
  ASSERT_CONTAINS(written(make_text_only_pdf_writer, page), "/MediaBox[0 0 324 12960]");
}

TEST(a_pdf_refuses_an_image_that_is_not_the_pages) {
  const Image image = image_of(png_file(patterned({50, 40}, 1)));
  const Error error = error_of([&] {
    written(make_pdf_writer, page_with({"a"}, {300, 40}), &image);
  });
  ASSERT_CONTAINS(error.what(), "test.img: the page was not read from this image");
}
