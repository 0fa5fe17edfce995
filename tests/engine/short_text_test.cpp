// Words and signs that stand alone, where they are most easily lost.
#include "support/check.hpp"
#include "support/models.hpp"
#include "support/pages.hpp"
#include "support/prose.hpp"

using namespace recto;
using namespace recto::test;

namespace {

constexpr const char* sans = "Liberation Sans";

Canvas under_prose() {
  Canvas canvas(900, 320);
  canvas.text(prose(0, 3), {20, 20}, body(860, 28, sans));
  return canvas;
}

}  // namespace

LOOP_TEST(a_short_word_is_read_on_a_badge, 2) {
  const std::string word = _i == 0 ? "42" : "NEW";
  Canvas canvas = under_prose();
  TextStyle style = body(0, 28, sans);
  canvas.fill(canvas.text(word, {30, 220}, style).grown(10, 9));
  style.colour = white;
  canvas.text(word, {30, 220}, style);
  ASSERT_PAGE(read(canvas), prose(0, 3) + word, 0);
}

TEST(a_grey_number_is_read_under_black_text) {
  Canvas canvas = under_prose();
  TextStyle style = body(0, 28, sans);
  style.colour = 0x969696;
  canvas.text("42", {30, 220}, style);
  ASSERT_PAGE(read(canvas), prose(0, 3) + "42", 0);
}

LOOP_TEST(a_digit_is_read_without_its_small_box, 3) {
  const std::string digit(1, "169"[_i]);
  Canvas canvas(46, 50);
  canvas.fill({3, 3, 43, 47});
  canvas.fill({5, 5, 41, 45}, white);
  canvas.text(digit, {14, 7}, body(0, 32, sans));
  ASSERT_PAGE(read(canvas), digit, 0);
}

TEST(the_teeth_of_an_open_comb_are_no_commas) {
  Canvas canvas = under_prose();
  const std::string value = "10110011";
  canvas.text("Code", {20, 218}, body(0, 24, sans));
  canvas.fill({120, 250, 602, 252});
  for (int i = 0; i <= 12; ++i) canvas.fill({120 + 40 * i, 236, 122 + 40 * i, 250});
  for (size_t i = 0; i < value.size(); ++i)
    canvas.text(value.substr(i, 1), {132 + 40 * int(i), 208}, body(0, 30, sans));
  ASSERT_PAGE(read(canvas), prose(0, 3) + "Code " + value, 0);
}

LOOP_TEST(a_page_number_between_dashes_is_kept, 6) {
  Canvas canvas(1000, 520);
  const TextStyle style = body(900, 36, _i < 3 ? sans : "Liberation Serif");
  canvas.text(prose(0, 4), {50, 30}, style);
  const std::string digit(1, "357"[_i % 3]);
  canvas.text("– " + digit + " –", {460, 450}, style);
  ASSERT_CONTAINS(page_text(read(canvas)), digit);
}

TEST(hundreds_of_lone_digits_are_no_texture) {
  Canvas canvas(940, 940);
  for (int i = 0; i < 225; ++i)
    canvas.text(std::to_string(2 + i * 5 % 7), {40 + i % 15 * 60, 40 + i / 15 * 60},
                body(0, 13, sans));
  ck_assert_uint_ge(words_of(read(canvas)).size(), 220);
}

TEST(rows_of_short_numbers_on_their_side_are_turned_and_need_no_other_model) {
  Canvas canvas(700, 700);
  canvas.rotate(-90);
  for (int row = 0; row < 8; ++row) {
    std::string numbers;
    for (int i = 0; i < 10; ++i) numbers += std::to_string(10 + (row * 37 + i * 23) % 90) + ' ';
    canvas.text(numbers, {100, 120 + 55 * row}, body(0, 30, sans));
  }
  installed_model_path("jpn");  // It reads digits well too.
  const Page page = read(canvas, "auto");
  ck_assert_int_eq(page.quarter_turns, 1);
  ASSERT_TEXT(page.language, "eng");
}

TEST(a_bar_code_alone_gives_no_text) {
  Canvas canvas(340, 100);
  for (int i = 0; i < 30; ++i) canvas.fill({20 + 10 * i, 20, 22 + 10 * i + i * 7 % 5, 80});
  ASSERT_TEXT(page_text(read(canvas)), "");
}

LOOP_TEST(a_tight_crop_never_ends_with_no_text_and_no_warning, 3) {
  const Page page = read(canvas_around(std::array{"ill", "III", "0"}.at(_i), 2, body(0, 20, sans)));
  ck_assert(!page_text(page).empty() || !page.warnings.empty());
}

TEST(a_second_reading_does_not_take_a_sign_for_another_script) {
  Canvas canvas = under_prose();
  canvas.text("a ≠ b", {20, 200}, body(0, 28, "DejaVu Serif"));
  ReadOptions options;
  options.effort = Effort::best;
  const std::string text = page_text(read(engine_for(), canvas.raster(), options));
  ASSERT_CONTAINS(text, "≠");
}
