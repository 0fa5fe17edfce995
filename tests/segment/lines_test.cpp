// Lines that are not plain running text.
#include "support/pages.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

LOOP_TEST(drop_capital_starts_the_first_word, 2) {
  const std::string opening = _i == 0 ? "W" : "T";
  const std::array<std::string, 3> beside{_i == 0 ? "hen the wind turned north, the boats stayed"
                                                  : "here was a small library near the church,",
                                          "and people mended their nets by the fire or",
                                          "talked about the price of fish and of salt."};
  Canvas canvas(680, 300);
  const Box capital = canvas.text(opening, {30, 8}, body(0, 122));
  for (int i = 0; i < 3; ++i) canvas.text(beside.at(i), {capital.right + 8, 30 + i * 32}, body(0));
  canvas.text(prose(0, 3), {30, 126}, body(590));
  const Page page = read(canvas);
  ASSERT_PAGE(page, opening + beside[0] + " " + beside[1] + " " + beside[2] + " " + prose(0, 3), 2);
  ASSERT_TEXT(words_of(page)[0].text, _i == 0 ? "When" : "There");
}

LOOP_TEST(underline_through_the_descenders, 2) {
  TextStyle style = body(700, _i == 0 ? 30 : 18);
  style.markup = true;
  const std::string text = prose(0, 1) + "<u>" + prose(4, 2) + "</u>Keep <u>paying</u> attention.";
  ASSERT_PAGE(read(canvas_around(text, 30, style)),
              prose(0, 1) + prose(4, 2) + "Keep paying attention.", 1);
}

TEST(answers_on_the_lines_of_a_form) {
  constexpr std::array<std::array<const char*, 2>, 3> fields{
      {{"Name:", "Margaret Young"}, {"Street:", "18 Spring Gardens"}, {"Town:", "Kingsbridge"}}};
  Canvas canvas(700, 230);
  for (int i = 0; i < 3; ++i) {
    const int top = 30 + i * 60;
    canvas.text(fields.at(i)[0], {30, top}, body(0));
    canvas.text(fields.at(i)[1], {190, top}, body(0, 26, "Liberation Mono"));
    canvas.fill({115, top + 23, 660, top + 25});
  }
  const Page page = read(canvas);
  ASSERT_PAGE(page, "Name: Margaret Young Street: 18 Spring Gardens Town: Kingsbridge", 1);
  ck_assert_uint_eq(lines_of(page).size(), 3);
}

LOOP_TEST(leaders_join_a_title_to_its_page_number, 2) {
  constexpr std::array<std::array<const char*, 2>, 5> entries{{{"The harbour", "3"},
                                                               {"Roads and bridges", "17"},
                                                               {"Weather", "42"},
                                                               {"A year at the school", "86"},
                                                               {"Index", "120"}}};
  Canvas canvas(720, 270);
  TextStyle number = body(60);
  number.align = Align::end;
  for (int i = 0; i < 5; ++i) {
    const int top = 30 + i * 42;
    const Box title = canvas.text(entries.at(i)[0], {30, top}, body(0));
    const Box figure = canvas.text(entries.at(i)[1], {620, top}, number);
    for (int x = title.right + 6; x < figure.left - 12; x += _i == 0 ? 7 : 16) {
      canvas.text(".", {x, top}, body(0));
    }
  }
  const std::vector<Line> lines = lines_of(read(canvas));
  ck_assert_uint_eq(lines.size(), 5);
  for (int i = 0; i < 5; ++i) {
    std::string text = line_text(lines[i]);
    std::erase(text, '.');
    ASSERT_READS(text, std::string(entries.at(i)[0]) + " " + entries.at(i)[1], 0);
  }
}

LOOP_TEST(lone_digit, 10) {
  Canvas canvas(300, 200);
  canvas.text(std::to_string(_i), {140, 80}, body(0, 32, "DejaVu Sans"));
  const std::string text = page_text(read(canvas));
  // Nothing tells a lone nought from the letter.
  if (_i != 0 || (text != "O\n" && text != "o\n")) ASSERT_TEXT(text, std::to_string(_i) + "\n");
}

TEST(lone_word_on_a_large_page) {
  Canvas canvas(1200, 1600);
  canvas.text("Appendix", {520, 700});
  ASSERT_PAGE(read(scanned(canvas.raster())), "Appendix", 0);
}

LOOP_TEST(crop_with_no_margin, 5) {
  const std::array<std::string, 5> texts{"Total", "HELLO", "2048", "summer", prose(0, 3)};
  const TextStyle style = body(600, 28, _i % 2 == 0 ? "Liberation Sans" : "Liberation Sans Bold");
  const Canvas canvas = canvas_around(texts.at(_i), 0, style);
  ASSERT_PAGE(read(canvas, "tesseract/eng"), texts.at(_i), 0);
  // With no taller letter to go by, the built-in model takes the s for a capital.
  ASSERT_PAGE(read(canvas), texts.at(_i), texts.at(_i) == "summer" ? 1 : 0);
}

TEST(receipt_keeps_each_label_with_its_value) {
  constexpr std::array rows{
      "Date      : 14/03/2021",     "Cashier   : Maria",          "Table     : 12",
      "Brown bread           2.40", "Green tea             3.15", "Apple pie            12.80",
      "TOTAL     :          18.35", "CASH      :          20.00"};
  Canvas canvas(480, 360);
  canvas.rotate(1);
  for (int i = 0; i < int(rows.size()); ++i) {
    canvas.text(rows.at(i), {40, 30 + i * 36}, body(0, 24, "DejaVu Sans Mono"));
  }
  const Page page = read(scanned(canvas.raster()));
  std::string truth;
  for (const char* const row : rows) truth += std::string(row) + "\n";
  ASSERT_PAGE(page, truth, 1);
  for (const char* const amount : {"2.40", "3.15", "12.80", "18.35", "20.00"})
    word_of(page, amount);
  ck_assert_uint_eq(lines_of(page).size(), rows.size());
}

TEST(numbers_stay_with_the_items_of_a_list) {
  Canvas canvas(620, 340);
  std::string truth;
  for (int i = 0; i < 4; ++i) {
    const std::string number = std::to_string(i + 1) + ".";
    canvas.text(number, {30, 25 + i * 74}, body(0));
    canvas.text(prose(i, 1), {90, 25 + i * 74}, body(500));
    truth += number + " " + prose(i, 1);
  }
  const Page page = read(canvas);
  ASSERT_PAGE(page, truth, 1);
  ck_assert(blocks_of(page, BlockKind::table).empty());
}

TEST(a_black_bar_takes_no_letter_from_the_line_above) {
  const std::string text =
      "The harbour office opens early on market days\nand keeps a written record of every boat";
  Canvas canvas(1500, 400);
  const Box ink = canvas.text(text, {60, 40}, body(0, 54, "DejaVu Serif"));
  canvas.fill({45, ink.bottom + 16, 1450, ink.bottom + 99});
  ASSERT_PAGE(read(canvas), text, 0);
}

TEST(heading_with_spaced_capitals) {
  Canvas canvas(720, 260);
  canvas.text("<span letter_spacing='7000'>THE OUTER ISLANDS</span>", {130, 25},
              {.font = "Liberation Serif", .size = 30, .markup = true});
  canvas.text(prose(0, 3), {35, 90}, body(650));
  ASSERT_PAGE(read(canvas), "THE OUTER ISLANDS " + prose(0, 3), 1);
}

TEST(the_loop_of_a_broken_g_stays_in_its_line) {
  const std::string text = "a single light was burning high up\nover the houses near the harbour";
  TextStyle style = body(0, 48);
  style.line_spacing = 0.9;
  Canvas canvas(760, 160);
  canvas.text(text, {20, 20}, style);
  const int baseline = Canvas(1, 1).text("a", {20, 20}, style).bottom;
  canvas.fill({0, baseline - 3, 760, baseline - 1}, white);
  const Page page = read(canvas);
  for (const char* const word : {"single", "light", "burning", "high"})
    ck_assert_int_gt(word_of(page, word).box.bottom, baseline + 5);
}

TEST(a_full_stop_that_ends_a_command_is_kept) {
  ASSERT_PAGE(read(canvas_around("git add .\ncp notes.txt .", 20, body(0, 24, "DejaVu Sans Mono"))),
              "git add . cp notes.txt .", 0);
}

TEST(colons_in_a_column_of_their_own_are_kept) {
  Canvas canvas(620, 190);
  const TextStyle style = body(0, 30, "Liberation Sans");
  const std::array<std::array<const char*, 2>, 3> rows{
      {{"Discount", "0.00"}, {"Rounding", "0.05"}, {"Change", "12.40"}}};
  for (int i = 0; i < 3; ++i) {
    canvas.text(rows.at(i)[0], {20, 20 + 50 * i}, style);
    canvas.text(":", {260, 20 + 50 * i}, style);
    canvas.text(rows.at(i)[1], {450, 20 + 50 * i}, style);
  }
  ASSERT_PAGE(read(canvas), "Discount : 0.00 Rounding : 0.05 Change : 12.40", 0);
}

TEST(a_bar_code_gives_no_letters_and_takes_none) {
  Canvas canvas(420, 230);
  const TextStyle style = body(0, 30, "Liberation Sans");
  const Box label = canvas.text("Smaller parcels, shelf 4", {30, 20}, style);
  Dice dice(2);
  for (int x = 30; x < 380; x += 3 * dice.between(1, 2)) {
    const int width = 3 * dice.between(1, 3);
    canvas.fill({x, label.bottom + 4, x + width, label.bottom + 95});
    x += width;
  }
  canvas.text("50731948", {130, label.bottom + 98}, style);
  ASSERT_PAGE(read(canvas), "Smaller parcels, shelf 4 50731948", 0);
}

TEST(a_row_of_dashes_is_a_rule) {
  Canvas canvas(700, 200);
  canvas.text(prose(0, 1), {20, 20}, body(660));
  for (int x = 20; x < 680; x += 12) canvas.fill({x, 100, x + 8, 102});
  canvas.text(prose(1, 1), {20, 120}, body(660));
  const Page page = read(canvas);
  ASSERT_PAGE(page, prose(0, 2), 0);
  ASSERT_NEAR(blocks_of(page, BlockKind::rule).at(0).box, (Box{20, 100, 676, 102}), 1);
}
