// The boxes of the result, and that it is the same however it was computed.
#include <cstdlib>
#include <utility>

#include "engine/progress.hpp"
#include "engine/read_pages.hpp"
#include "support/pages.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

// All of a page but its times.
std::string digest(const Page& page) {
  std::string out = page_text(page);
  const auto add = [&](const Box& box, std::initializer_list<int> more) {
    for (const int n : {box.left, box.top, box.right, box.bottom}) out += std::to_string(n) + ',';
    for (const int n : more) out += std::to_string(n) + ' ';
  };
  add({}, {page.quarter_turns, page.skew_millidegrees});
  for (const Warning& warning : page.warnings) add(warning.box, {int(warning.kind)});
  for (const Block& block : page.blocks) add(block.box, {int(block.kind), block.rows});
  for (const Line& line : lines_of(page)) {
    add(line.box, {line.baseline_start.y, line.baseline_end.y, line.x_height, line.ascent});
    for (const Word& word : line.words) {
      add(word.box, {word.confidence, word.cell});
      for (const Character& c : word.characters) add(c.box, {c.confidence});
    }
  }
  return out;
}

// Between them they take most paths: colour, a panel, turning, tilting and second readings.
std::vector<Raster> varied_pages() {
  Canvas poster(700, 620, 0xF0E8C8);
  poster.fill({20, 20, 680, 90}, 0x203080);
  poster.text("Island news", {40, 30}, {.size = 40, .colour = white});
  poster.text(prose(0, 4), {30, 120}, justified(300));
  poster.text(prose(4, 4), {370, 120}, justified(300));
  Canvas tilted(560, 420);
  tilted.rotate(14);
  tilted.text(prose(8, 5), {60, 130}, body(440, 16));
  std::vector<Raster> pages;
  pages.push_back(poster.raster());
  pages.push_back(turned_by_quarters(scanned(tilted.raster()), 3));
  pages.push_back(canvas_around("No. 58", 4).raster());
  return pages;
}

std::string digest_alone(const EngineCore& engine, const std::vector<Raster>& pages) {
  std::string all;
  for (const Raster& raster : pages) {
    const Page page = read(engine, raster);
    ck_assert(!words_of(page).empty());
    all += digest(page);
  }
  return all;
}

}  // namespace

LOOP_TEST(word_boxes_fit_their_ink, 3) {
  constexpr std::array words{"Quickly", "we", "gathered", "some", "dry", "wood,", "then", "(1987)"};
  const TextStyle style = body(0, std::array{16, 32, 90}.at(_i), "Liberation Sans");
  Canvas canvas(int(style.size * 26), int(style.size * 3));
  std::vector<Box> boxes;
  int left = 20;
  for (const char* const word : words) {
    boxes.push_back(canvas.text(word, {left, 15}, style));
    left = boxes.back().right + int(style.size / 3);
  }
  const Page page = read(canvas);
  for (size_t i = 0; i < words.size(); ++i)
    ASSERT_NEAR(word_of(page, words.at(i)).box, boxes[i], 2);
}

TEST(character_boxes_fit_their_ink) {
  const std::string text = "Whimpering";
  Canvas canvas(420, 100);
  std::vector<Box> boxes;
  int left = 20;
  for (const char letter : text) {
    boxes.push_back(canvas.text({letter}, {left, 20}, body(0, 44, "DejaVu Sans")));
    left = boxes.back().right + 1;
  }
  const Word word = word_of(read(canvas), text);
  for (size_t i = 0; i < text.size(); ++i) ASSERT_NEAR(word.characters.at(i).box, boxes[i], 2);
}

TEST(line_has_the_baseline_and_heights_of_its_type) {
  const TextStyle style = body(0, 40, "DejaVu Sans");
  const auto ink = [&](const char* text) { return Canvas(1, 1).text(text, {30, 30}, style); };
  Canvas canvas(800, 120);
  canvas.text("a happy child looked up at the sky", {30, 30}, style);
  const Line line = lines_of(read(canvas)).at(0);
  const int baseline = ink("x").bottom;
  for (const int error : {line.baseline_start.y - baseline, line.baseline_end.y - baseline,
                          line.x_height - ink("x").height(), line.ascent - ink("h").height(),
                          line.descent - (ink("p").bottom - baseline)}) {
    ck_assert_int_le(std::abs(error), 2);
  }
}

TEST(quadrilateral_follows_a_tilted_line) {
  Canvas canvas(700, 400);
  canvas.rotate(20);
  const Box ink = canvas.text("a happy child looked up at the sky", {70, 180});
  const Quad drawn =
      translation(-350, -200).then(rotation(20'000)).then(translation(350, 200))(corners(ink));
  const Quad found = lines_of(read(canvas)).at(0).quad;
  for (size_t i = 0; i < 4; ++i) {
    ck_assert_int_le(std::abs(found.at(i).x - drawn.at(i).x), 4);
    ck_assert_int_le(std::abs(found.at(i).y - drawn.at(i).y), 4);
  }
}

TEST(result_is_the_same_for_any_number_of_threads) {
  const std::vector<Raster> pages = varied_pages();
  const std::string expected = digest_alone(engine_for("eng", 1), pages);
  for (const int threads : {2, 7}) {
    ASSERT_TEXT(digest_alone(engine_for("eng", threads), pages), expected);
  }
}

TEST(result_is_the_same_for_every_instruction_set) {
  const std::vector<Raster> pages = varied_pages();
  const std::string expected = digest_alone(engine_for(), pages);
  for (const Isa isa : usable_isas()) {
    setenv("RECTO_ISA", isa_name(isa), 1);
    const EngineCore engine = engine_for();
    ck_assert(engine.kernels().isa == isa);
    ASSERT_TEXT(digest_alone(engine, pages), expected);
  }
}

TEST(result_is_the_same_alone_and_with_other_pages) {
  const std::vector<Raster> pages = varied_pages();
  const EngineCore engine = engine_for("eng", 2);
  std::vector<PageTask> tasks;
  for (const Raster& raster : pages) tasks.push_back({&raster, {}});
  std::string together;
  for (const PageOutcome& outcome : read_pages(engine, tasks, {})) together += digest(outcome.page);
  ASSERT_TEXT(together, digest_alone(engine, pages));
}

TEST(pages_are_read_alone_if_their_shared_batch_fails) {
  const std::vector<Raster> pages = varied_pages();
  const EngineCore engine = engine_for();
  bool failed = false;
  const auto fail_among_the_lines = [&](int percent) {
    if (percent > Progress::laid_out && !std::exchange(failed, true)) throw std::bad_alloc();
  };
  Progress progress(fail_among_the_lines, 1);
  const std::vector<PageTask> tasks{{&pages[0], {}, &progress}, {&pages[1], {}}, {&pages[2], {}}};
  std::string together;
  for (const PageOutcome& outcome : read_pages(engine, tasks, {})) together += digest(outcome.page);
  ck_assert(failed);
  ASSERT_TEXT(together, digest_alone(engine, pages));
}
