// Reads the pages that tests draw. With RECTO_TEST_PAGES set to a folder, the brightness of each
// is saved there under the name of its test.
#pragma once

#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "engine/options.hpp"
#include "output/text.hpp"
#include "page/page.hpp"
#include "support/accuracy.hpp"
#include "support/canvas.hpp"

namespace recto::test {

// Skips the test if a language is not installed.
EngineCore engine_for(const std::string& languages = "eng", int threads = 1);

// These fail the test unless the result keeps the promises of page/page.hpp.
Page read(const EngineCore& engine, const Raster& raster, const ReadOptions& options = {});
Page read(const Raster& raster, const std::string& languages = "eng");
Page read(const Canvas& canvas, const std::string& languages = "eng");

// All in reading order.
std::vector<Block> blocks_of(const Page& page, BlockKind kind);
std::vector<Paragraph> paragraphs_of(const Page& page);
std::vector<Line> lines_of(const Page& page);
std::vector<Word> words_of(const Page& page);

// The first with this text. Fails the test if there is none.
Word word_of(const Page& page, const std::string& text);

// How far apart the edges of two boxes are, at most.
int distance(const Box& a, const Box& b);

// Prints a measurement as a TAP comment.
void report(const std::string& what, double percent);

}  // namespace recto::test

#define ASSERT_PAGE(page, truth, most_errors)                                       \
  do {                                                                              \
    const std::string actual_text = ::recto::page_text(page);                       \
    const int error_count = ::recto::test::edit_distance(actual_text, truth);       \
    ck_assert_msg(error_count <= (most_errors), "%d errors in \"%s\"", error_count, \
                  actual_text.c_str());                                             \
  } while (false)

#define ASSERT_NEAR(actual, expected, most_pixels)                                      \
  do {                                                                                  \
    const ::recto::Box got = (actual);                                                  \
    const ::recto::Box wanted = (expected);                                             \
    ck_assert_msg(::recto::test::distance(got, wanted) <= (most_pixels),                \
                  "%d,%d to %d,%d is not %d,%d to %d,%d", got.left, got.top, got.right, \
                  got.bottom, wanted.left, wanted.top, wanted.right, wanted.bottom);    \
  } while (false)
