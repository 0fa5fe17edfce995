// What the caller can ask for, and what it is told.
#include "engine/detect_orientation.hpp"
#include "engine/read_pages.hpp"
#include "support/pages.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

Page read_as(LayoutMode layout, const Raster& raster, const std::string& languages = "eng") {
  ReadOptions options;
  options.layout = layout;
  return read(engine_for(languages), raster, options);
}

Raster paragraph(int sentences = 4) {
  return canvas_around(prose(0, sentences), 30, body(650)).raster();
}

bool warns_of(const Page& page, WarningKind kind) {
  return std::ranges::any_of(page.warnings, [&](const Warning& w) { return w.kind == kind; });
}

}  // namespace

LOOP_TEST(every_mode_reads_one_word, 6) {
  constexpr std::array modes{LayoutMode::automatic, LayoutMode::column, LayoutMode::block,
                             LayoutMode::line,      LayoutMode::sparse, LayoutMode::raw_line};
  ASSERT_PAGE(read_as(modes.at(_i), canvas_around("Lighthouse", 6).raster()), "Lighthouse", 0);
}

LOOP_TEST(every_mode_finds_nothing_on_a_blank_page, int(LayoutMode::raw_line) + 1) {
  for (const Point size : {Point{1, 1}, Point{3, 200}, Point{300, 80}}) {
    const Page page = read_as(LayoutMode(_i), Canvas(size.x, size.y).raster());
    ck_assert(page.blocks.empty() && page.warnings.empty() && page.size == size);
  }
}

LOOP_TEST(column_and_block_modes_read_across_a_gutter, 2) {
  Canvas canvas(1500, 200);
  std::string truth;
  for (int i = 0; i < 8; ++i) {
    canvas.text(prose(i, 1), {20 + i % 2 * 760, 20 + i / 2 * 32}, body(0, 22));
    truth += prose(i, 1);
  }
  const Page page = read_as(_i == 0 ? LayoutMode::column : LayoutMode::block, canvas.raster());
  ASSERT_PAGE(page, truth, 1);
  ck_assert_uint_eq(lines_of(page).size(), 4);
}

TEST(line_mode_keeps_distant_words_on_one_line) {
  Canvas canvas(900, 90);
  canvas.text("Balance due", {20, 22});
  canvas.text("48.20", {760, 26});
  ASSERT_TEXT(page_text(read_as(LayoutMode::line, canvas.raster())), "Balance due 48.20\n");
}

LOOP_TEST(line_mode_reads_inside_a_circle, 2) {
  const std::string text = _i == 0 ? "Paid" : "7";
  Canvas canvas = canvas_around(text, 60);
  const Point centre = canvas.raster().luma.box().centre();
  cairo_arc(canvas.cairo(), centre.x, centre.y, _i == 0 ? 52 : 26, 0, 6.2832);
  cairo_stroke(canvas.cairo());
  ASSERT_PAGE(read_as(LayoutMode::line, canvas.raster()), text, 0);
}

TEST(sparse_mode_finds_scattered_words) {
  constexpr std::array words{"Harbour", "Mill", "Church", "250", "School"};
  Canvas canvas(800, 500);
  for (int i = 0; i < 5; ++i) {
    canvas.text(words.at(i), {30 + i * 370 % 620, 30 + i * 90}, body(0, 20 + 5 * i));
  }
  const Page page = read_as(LayoutMode::sparse, canvas.raster());
  ck_assert_uint_eq(words_of(page).size(), words.size());
  for (const char* const word : words) word_of(page, word);
}

TEST(vertical_block_mode_reads_downwards) {
  const std::string text = "今日は天気が良いので\n公園まで歩きました";
  const Canvas canvas = canvas_around(text, 30, {.font = "Noto Sans CJK JP", .vertical = true});
  const Page page = read_as(LayoutMode::vertical_block, canvas.raster(), "jpn_vert");
  ASSERT_PAGE(page, text, 1);
  ck_assert(paragraphs_of(page).at(0).direction == Direction::top_to_bottom);
}

TEST(more_effort_makes_fewer_errors_on_poor_print) {
  const EngineCore engine = engine_for();
  std::array<int, 3> errors{};
  for (const int size : {11, 12, 13}) {
    const std::string text = prose(size, 16);
    const Raster poor = grainy(softened(canvas_around(text, 20, body(520, size)).raster()), 30);
    for (const Effort effort : {Effort::fast, Effort::normal, Effort::best}) {
      ReadOptions options;
      options.effort = effort;
      errors.at(size_t(effort)) += edit_distance(page_text(read(engine, poor, options)), text);
      if (size == 11) ASSERT_PAGE(read(engine, paragraph(), options), prose(0, 4), 1);
    }
  }
  ck_assert_int_le(errors[1], errors[0] + errors[0] / 8);  // It reads only a few lines again.
  ck_assert_int_lt(errors[2], errors[0]);
}

LOOP_TEST(region_is_read_alone_and_reported_in_the_whole_frame, 2) {
  Canvas canvas(720, 300);
  canvas.text(prose(0, 2), {30, 20}, body(650));
  canvas.text("Sender", {30, 200});
  const Box ink = canvas.text("Parcel 318", {420, 200});
  ReadOptions options;
  options.region = _i == 0 ? ink.grown(10, 10) : Box{400, 180, 5000, 5000};
  const Page page = read(engine_for(), canvas.raster(), options);
  ASSERT_PAGE(page, "Parcel 318", 0);
  ASSERT_NEAR(page.blocks[0].box, ink, 2);
  ck_assert(page.size == (Point{720, 300}));
}

TEST(region_outside_the_page_is_an_error) {
  ReadOptions options;
  options.region = Box{400, 0, 500, 50};
  const Error error = error_of([&] { read(engine_for(), Canvas(320, 200).raster(), options); });
  ck_assert(error.status() == Status::argument);
  ASSERT_CONTAINS(error.what(), "320");
}

TEST(good_page_has_no_warning) { ck_assert(read(paragraph()).warnings.empty()); }

TEST(damage_to_the_file_is_passed_on) {
  Raster raster = paragraph();
  raster.damage = "some rows are missing";
  const Page page = read(raster);
  ck_assert(warns_of(page, WarningKind::damaged_image));
  ASSERT_TEXT(page.warnings[0].message, raster.damage);
}

LOOP_TEST(wrong_language_is_warned_of, 3) {
  constexpr std::array<std::array<const char*, 2>, 3> pages{
      {{"Noto Serif", "Жёлтые листья лежали на широкой дороге, и дождь шёл целый день. "},
       {"Noto Naskh Arabic", "كان الجو جميلا في الصباح فخرجنا إلى الحديقة مع الأصدقاء "},
       {"Noto Sans CJK SC", "今天早上天气很好，我们和朋友一起去公园散步。"}}};
  const auto [font, sentence] = pages.at(_i);
  const std::string text = std::string(sentence) + sentence + sentence + sentence;
  const Canvas canvas = canvas_around(text, 30, body(600, 28, font));
  const Page page = read(canvas);
  ck_assert_msg(!page.warnings.empty(), "no warning for \"%s\"", page_text(page).c_str());
  ASSERT_CONTAINS(page.warnings[0].message, (std::array{"Cyrillic", "Arabic", "Han"}.at(_i)));
  ASSERT_CONTAINS(read(canvas, "tesseract/eng").warnings.at(0).message, "\"eng\"");
}

TEST(lines_that_cannot_be_read_are_warned_of) {
  Canvas canvas(720, 420);
  canvas.text(prose(0, 5), {30, 20}, body(650));
  const Box foreign =
      canvas.text("ที่หมู่บ้านนี้มีแม่น้ำสายเล็กไหลผ่านตลอดทั้งปี\nชาวบ้านปลูกข้าวและผักไว้กินเองทุกครอบครัว", {30, 280},
                  body(0, 28, "Noto Serif Thai"));
  const Page page = read(canvas);
  ck_assert_msg(warns_of(page, WarningKind::unread_text), "%s", page_text(page).c_str());
  ck_assert(foreign.grown(8, 8).contains(page.warnings[0].box));
}

LOOP_TEST(survey_finds_the_turn_and_the_skew, 4) {
  Canvas canvas(720, 300);
  canvas.rotate(2);
  canvas.text(prose(0, 5), {35, 40}, body(650));
  const PageOrientation survey =
      detect_orientation(engine_for(), turned_by_quarters(canvas.raster(), _i), {});
  ck_assert_int_eq(survey.quarter_turns, (4 - _i) % 4);
  ck_assert_int_ge(survey.confidence, 12'000);
  ck_assert_int_le(std::abs(survey.skew_millidegrees - 2000), 300);
  ck_assert_int_eq(survey.lines, 6);
  ASSERT_TEXT(survey.script, "Latin");
}

TEST(survey_picks_the_language_that_reads_best) {
  const std::string text = "Зимой дни здесь короткие, а ночи длинные и очень холодные. ";
  const Raster raster = canvas_around(text + text + text, 30, body(600)).raster();
  const PageOrientation survey = detect_orientation(engine_for("eng+rus"), raster, {});
  ASSERT_TEXT(survey.language, "rus");
  ASSERT_TEXT(survey.script, "Cyrillic");
}

TEST(survey_of_a_blank_page_is_unsure) {
  const PageOrientation survey = detect_orientation(engine_for(), Canvas(300, 200).raster(), {});
  ck_assert_int_eq(survey.confidence, 0);
  ck_assert_int_eq(survey.lines, 0);
}

TEST(page_that_is_stopped_leaves_the_others_whole) {
  const Raster raster = paragraph();
  const std::atomic<bool> cancelled = true;
  const std::array<PageTask, 3> tasks{{{&raster, Deadline(&cancelled, {})},
                                       {&raster, {}},
                                       {&raster, Deadline(nullptr, Deadline::Clock::now())}}};
  const EngineCore engine = engine_for("eng", 2);
  const std::vector<PageOutcome> outcomes = read_pages(engine, tasks, {});
  const auto status_of = [](const PageOutcome& outcome) {
    ck_assert(outcome.failure && outcome.page.blocks.empty());
    return error_of([&] { std::rethrow_exception(outcome.failure); }).status();
  };
  ck_assert(status_of(outcomes[0]) == Status::cancelled);
  ck_assert(status_of(outcomes[2]) == Status::timed_out);
  ASSERT_PAGE(outcomes[1].page, prose(0, 4), 1);
  ck_assert(error_of([&] { detect_orientation(engine, raster, tasks[0].deadline); }).status() ==
            Status::cancelled);
}
