// Text in pictures that are no flat scan, and what is said of the lines that are left out.
#include <cmath>

#include "support/pages.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

TextStyle bold(double size, Colour colour) {
  return {.font = "Liberation Sans Bold", .size = size, .colour = colour};
}

// Blocks of many colours.
Canvas scenery(int width, int height, int seed = 3) {
  Canvas canvas(width, height, 0x507090);
  Dice dice(seed);
  for (int i = 0; i < 60; ++i) {
    const Point at{dice.between(0, width), dice.between(0, height)};
    // Not as arguments, whose order depends on the compiler.
    const Point reach{dice.between(20, 70), dice.between(20, 70)};
    canvas.fill(Box{at.x, at.y, at.x, at.y}.grown(reach.x, reach.y),
                Colour(dice.between(0, 0xFFFFFF)));
  }
  return canvas;
}

double curl(double x) { return 45 * std::sin(x / 230); }

}  // namespace

TEST(a_sign_amid_scenery) {
  Canvas canvas = scenery(640, 480);
  canvas.rotate(-8);
  canvas.fill({130, 150, 510, 320}, 0x1040B0);
  canvas.text("HARBOUR", {160, 170}, bold(60, white));
  canvas.text("Tickets and tours", {160, 255}, bold(38, 0xFFE040));
  ASSERT_PAGE(read(canvas), "HARBOUR Tickets and tours", 0);
}

TEST(scenery_alone_gives_no_text_and_no_warning) {
  const Page page = read(scenery(640, 480));
  ASSERT_TEXT(page_text(page), "");
  ck_assert(page.warnings.empty());
}

// On so busy a ground the detector misses one now and then.
TEST(outlined_subtitles_are_read_over_scenery) {
  const std::string subtitle = "Where did you leave the boat?";
  int right = 0;
  for (int seed = 1; seed <= 6; ++seed) {
    Canvas canvas = scenery(720, 300, seed);
    for (int i = 0; i < 9; ++i)
      canvas.text(subtitle, {68 + i % 3 * 2, 208 + i / 3 * 2}, bold(36, black));
    canvas.text(subtitle, {70, 210}, bold(36, white));
    right += page_text(read(canvas)) == subtitle + '\n' ? 1 : 0;
  }
  ck_assert_int_ge(right, 5);
}

TEST(a_terminal_in_colours) {
  Canvas canvas(520, 130, 0x101010);
  canvas.text(
      "<span color='#40D040'>build</span> <span color='#4060FF'>source</span> done\n"
      "<span color='#E03030'>error: no such file</span>\nthree tests passed",
      {15, 15}, {.font = "DejaVu Sans Mono", .size = 22, .colour = white, .markup = true});
  ASSERT_PAGE(read(canvas), "build source done error: no such file three tests passed", 0);
}

LOOP_TEST(a_dim_word_in_a_terminal_is_read_once, 4) {
  const auto dim = [](const std::string& word) {
    return "<span color='#CD0000'>" + word + "</span>";
  };
  Canvas canvas(480, 132, 0x300A24);
  canvas.text(dim("pay") + " no taxes on money\nenact their " + dim("work") +
                  " and what colour is\n" + dim("her") +
                  " The computer\nwould be not stay\nall vegetable matters\nthe ability",
              {6, 6},
              {.font = _i < 2 ? "Liberation Mono" : "DejaVu Sans Mono",
               .size = 12.0 + _i % 2 * 2,
               .colour = 0xCCCCCC,
               .markup = true});
  ASSERT_PAGE(read(canvas),
              "pay no taxes on money enact their work and what colour is her The computer "
              "would be not stay all vegetable matters the ability",
              1);
}

LOOP_TEST(a_selected_word_keeps_its_place_in_the_line, 2) {
  const std::string ground = _i == 0 ? "black" : "#2060C0";
  TextStyle style = body(0, 28, "Liberation Sans");
  style.markup = true;
  Canvas canvas(820, 220);
  const Box above = canvas.text(prose(0, 2), {20, 15}, body(780, 28, "Liberation Sans"));
  canvas.text("The ferry leaves the <span color='white' background='" + ground +
                  "'> northern </span> pier at seven",
              {20, above.bottom + 12}, style);
  ASSERT_PAGE(read(canvas), prose(0, 2) + "The ferry leaves the northern pier at seven", 0);
}

TEST(a_lone_digit_in_a_box) {
  Canvas canvas(160, 160);
  canvas.fill({40, 40, 120, 120});
  canvas.fill({43, 43, 117, 117}, white);
  canvas.text("7", {65, 52}, body(0, 48, "Liberation Sans"));
  ASSERT_PAGE(read(canvas), "7", 0);
}

TEST(a_slanted_line_on_a_level_page_has_its_place) {
  Canvas canvas(900, 700);
  canvas.text(prose(0, 3), {40, 30}, body(800));
  canvas.rotate(-30);
  canvas.text("Payment is due within thirty days", {150, 430}, body(0, 30));
  const Page page = read(canvas);
  ASSERT_PAGE(page, prose(0, 3) + "Payment is due within thirty days", 0);
  const Quad slanted = word_of(page, "Payment").quad;
  ck_assert_int_lt(
      std::abs((slanted[0].y - slanted[1].y) * 100 / (slanted[1].x - slanted[0].x) - 58), 8);
}

TEST(the_columns_of_a_curled_page_keep_their_order_and_their_places) {
  Canvas canvas(1100, 760);
  const Box first = Canvas(1, 1).text(prose(0, 1).substr(0, 3), {50, 90}, body(0, 24));
  canvas.text(prose(0, 8), {50, 90}, body(460, 24));
  canvas.text(prose(8, 8), {590, 90}, body(460, 24));
  const Page page = read(remapped(canvas.raster(), {1100, 760}, [](Position p) {
    return Position{p.x, p.y - curl(p.x)};
  }));
  ASSERT_PAGE(page, prose(0, 16), 2);
  ck_assert_uint_eq(blocks_of(page, BlockKind::text).size(), 2);
  const Box found = words_of(page).at(0).box;
  ck_assert_int_le(std::abs(found.left - first.left), 3);
  ck_assert_int_le(std::abs(found.top - first.top - int(curl(first.left))), 4);
}

TEST(enlarged_text_is_measured_in_the_pixels_of_its_raster) {
  const Page page = read(canvas_around(prose(0, 3), 10, body(300, 11, "DejaVu Sans")));
  ck_assert_int_le(std::abs(lines_of(page).at(0).ascent - 8), 1);
  ck_assert_int_eq(page.upright.xx, Transform::one);
}

TEST(the_letters_of_a_comb_field_make_words) {
  Canvas canvas(760, 130);
  const std::string value = "NORTH QUAY";
  canvas.text("Address", {20, 48}, body(0, 26, "Liberation Sans"));
  for (int i = 0; i <= 12; ++i) canvas.fill({160 + 44 * i, 36, 162 + 44 * i, 92});
  for (const int y : {36, 90}) canvas.fill({160, y, 690, y + 2});
  for (size_t i = 0; i < value.size(); ++i)
    canvas.text(value.substr(i, 1), {172 + 44 * int(i), 45}, body(0, 32, "DejaVu Sans Mono"));
  ASSERT_PAGE(read(canvas), "Address " + value, 0);
}

// Its digits line up both ways, and its boxes are as much ink as its letters.
TEST(a_form_of_little_but_combs_is_read_upright) {
  Canvas canvas(900, 330);
  std::string expected;
  int top = 28;
  for (const std::string value : {"874297046", "37940558", "801524665"}) {
    canvas.text("Account", {40, top + 12}, body(0, 30, "Liberation Sans"));
    for (int i = 0; i <= 12; ++i) canvas.fill({279 + 44 * i, top, 283 + 44 * i, top + 62});
    for (const int y : {top, top + 60}) canvas.fill({279, y, 811, y + 2});
    for (size_t i = 0; i < value.size(); ++i)
      canvas.text(value.substr(i, 1), {290 + 44 * int(i), top + 7}, body(0, 40, "DejaVu Sans"));
    expected += "Account " + value + ' ';
    top += 100;
  }
  ASSERT_PAGE(read(canvas), expected, 0);
}

TEST(furigana_are_kept_apart_without_a_warning) {
  Canvas canvas(560, 140);
  canvas.text("自転車で図書館に行きました。", {20, 55}, body(0, 36, "Noto Sans CJK JP"));
  canvas.text("じてんしゃ", {28, 38}, body(0, 18, "Noto Sans CJK JP"));
  const Page page = read(canvas, "jpn");
  ASSERT_TEXT(page_text(page), "自転車で図書館に行きました。\n");
  ck_assert_uint_eq(page.rejected_lines.size(), 1);
  ASSERT_TEXT(page.rejected_lines[0].text, "じてんしゃ");
  ck_assert(page.warnings.empty());
}

TEST(a_long_headline_is_no_rule) {
  const std::string word = "कामकाजसमाचारपरामानवताकारनामा";
  const Page page =
      read(canvas_around("यह एक " + word + " है", 30, body(0, 36, "Noto Sans Devanagari")), "hin");
  ck_assert(blocks_of(page, BlockKind::rule).empty());
  ASSERT_PAGE(page, "यह एक " + word + " है", 2);
}

TEST(a_faint_page_beside_dark_handwriting_is_searched_whole) {
  Canvas canvas(700, 520, 0xF4F4F4);
  Dice dice(5);
  for (int i = 0; i < 40; ++i) {
    const Point at{30 + i % 20 * 32, 20 + i / 20 * 70};
    canvas.line(at, {at.x + dice.between(-20, 20), at.y + dice.between(20, 55)}, 4);
  }
  TextStyle faint = body(620, 30, "Liberation Sans");
  faint.colour = 0xDEDEDE;
  canvas.text(prose(0, 3), {40, 220}, faint);
  ASSERT_CONTAINS(page_text(read(canvas)), prose(0, 1).substr(0, 30));
}

TEST(faint_lines_are_not_joined_across_a_column_rule) {
  Canvas canvas(1000, 460);
  canvas.text(prose(0, 5), {30, 20}, body(450, 24));
  canvas.text(prose(5, 5), {512, 20}, body(450, 24));
  canvas.fill({498, 20, 501, 440});
  TextStyle faint = body(0, 24);
  faint.colour = 0xE0E0E0;
  const int width = Canvas(1, 1).text("the last words of one column", {}, faint).width();
  canvas.text("the last words of one column", {488 - width, 390}, faint);
  canvas.text("and those of the next", {512, 390}, faint);
  const Page page = read(canvas);
  word_of(page, "those");
  for (const Line& line : lines_of(page)) ck_assert(line.box.right < 500 || line.box.left > 500);
}
