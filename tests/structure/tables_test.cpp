// The rows, columns and cells of tables.
#include <array>

#include "support/pages.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

using Texts = std::vector<std::vector<std::string>>;  // Row by row; empty for an empty cell.

enum class Ruling : uint8_t { none, under_heading, rows, grid };

struct Look {
  Ruling ruling = Ruling::none;
  int gap = 50;  // Between the widest texts of two columns.
  bool right_aligned = false;
  int leading = 16;
  double degrees = 0;
  const char* font = "Liberation Sans";
};

// Where each column or row starts, and where the last ends.
struct Edges {
  std::vector<int> x{40};
  std::vector<int> y{150};
};

Edges measure(const Texts& texts, const Look& look) {
  std::vector<int> widths(texts[0].size());
  Edges edges;
  for (const auto& row : texts) {
    int lines = 1;
    for (size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], Canvas(1, 1).text(row[i], {}, body(0, 24, look.font)).right);
      lines = std::max(lines, 1 + int(std::ranges::count(row[i], '\n')));
    }
    edges.y.push_back(edges.y.back() + 30 * lines + look.leading);
  }
  for (const int width : widths) edges.x.push_back(edges.x.back() + width + look.gap);
  return edges;
}

void draw_rules(Canvas& canvas, const Edges& edges, Ruling ruling) {
  for (size_t i = 0; i < edges.y.size() && ruling != Ruling::none; ++i) {
    if (ruling == Ruling::under_heading && i > 1 && i + 1 < edges.y.size()) continue;
    canvas.line({edges.x.front(), edges.y[i]}, {edges.x.back(), edges.y[i]}, 2);
  }
  for (const int x : edges.x) {
    if (ruling == Ruling::grid) canvas.line({x, edges.y.front()}, {x, edges.y.back()}, 2);
  }
}

// Between two paragraphs.
Raster page_with(const Texts& texts, const Look& look) {
  const Edges edges = measure(texts, look);
  Canvas canvas(std::max(edges.x.back() + 40, 760), edges.y.back() + 150);
  canvas.rotate(look.degrees);
  canvas.text(prose(0, 2), {40, 30}, body(680, 24, look.font));
  canvas.text(prose(2, 2), {40, edges.y.back() + 30}, body(680, 24, look.font));
  draw_rules(canvas, edges, look.ruling);
  for (size_t row = 0; row < texts.size(); ++row) {
    for (size_t column = 0; column < texts[row].size(); ++column) {
      TextStyle style = body(edges.x[column + 1] - edges.x[column] - look.gap + 3, 24, look.font);
      if (look.right_aligned && column >= 2) style.align = Align::end;
      canvas.text(texts[row][column],
                  {edges.x[column] + look.gap / 2, edges.y[row] + look.leading / 2}, style);
    }
  }
  return canvas.raster();
}

std::string text_at(const Block& table, int row, int column) {
  std::string text;
  for (const Line& line : table.paragraphs.at(0).lines) {
    for (const Word& word : line.words) {
      const Cell& cell = table.cells.at(word.cell);
      if (cell.row == row && cell.column == column) text += (text.empty() ? "" : " ") + word.text;
    }
  }
  return text;
}

struct Score {
  int cells = 0;
  int placed = 0;
};

// A cell is in its place if the first table has its text there, give or take a quarter of it.
void add_score(const Page& page, const Texts& texts, Score& score) {
  const std::vector<Block> tables = blocks_of(page, BlockKind::table);
  for (int row = 0; row < int(texts.size()); ++row) {
    for (int column = 0; column < int(texts[row].size()); ++column) {
      if (texts[row][column].empty()) continue;
      ++score.cells;
      if (tables.empty()) continue;
      const double error = character_error(text_at(tables[0], row, column), texts[row][column]);
      score.placed += error <= 25 ? 1 : 0;
    }
  }
}

Texts random_texts(Dice& dice, bool with_gaps, bool wrapped) {
  constexpr std::array goods{"Lamp oil", "Rope",  "Brown sugar", "Nails",
                             "Tea",      "Paper", "Garden seed", "Window glass"};
  constexpr std::array places{"North quay", "Mill", "School", "Post office", "Tower", "Market"};
  Texts texts{{"Goods", "Place", "Count", "Price", "Total"}};
  texts[0].resize(size_t(dice.between(3, 5)));
  for (int rows = dice.between(4, 7); rows > 0; --rows) {
    std::vector<std::string> row{goods.at(dice.between(0, 7)), places.at(dice.between(0, 5)),
                                 std::to_string(dice.between(1, rows % 2 == 0 ? 12 : 900))};
    while (row.size() < texts[0].size()) {
      row.push_back(std::to_string(dice.between(1, rows % 3 == 0 ? 9 : 2000)));
      row.back() += "." + std::to_string(dice.between(10, 99));
    }
    if (with_gaps && rows % 2 == 0) row.at(dice.between(1, int(row.size()) - 1)).clear();
    if (wrapped && rows % 3 == 1) row.at(dice.between(0, 1)) += "\nand others";
    texts.push_back(row);
  }
  return texts;
}

Texts timetable() {
  return {{"Boat", "Leaves", "Arrives", "Fare"},
          {"Morning ferry", "07:15", "09:40", "12.50"},
          {"Mail boat", "11:30", "", "8.00"},
          {"Evening ferry", "18:45", "21:10", "14.75"}};
}

}  // namespace

LOOP_TEST(table_comes_out_row_by_row_with_its_cells, 4) {
  const Texts texts = timetable();
  const Page page = read(page_with(texts, {.ruling = Ruling(_i)}));
  const std::vector<Block> tables = blocks_of(page, BlockKind::table);
  ck_assert_uint_eq(tables.size(), 1);
  ck_assert_int_eq(tables[0].rows, 4);
  ck_assert_int_eq(tables[0].columns, 4);
  ck_assert_uint_eq(tables[0].cells.size(), 15);
  std::string truth;
  for (int i = 0; i < 16; ++i) {
    ck_assert_int_le(edit_distance(text_at(tables[0], i / 4, i % 4), texts[i / 4][i % 4]), 1);
    truth += texts[i / 4][i % 4] + " ";
  }
  ASSERT_PAGE(page, prose(0, 2) + truth + prose(2, 2), 2);
}

TEST(heading_spans_two_columns) {
  Texts texts = timetable();
  texts.insert(texts.begin(), {"Route", "", "", "Cost"});
  const Look look{.ruling = Ruling::grid};
  const Edges edges = measure(texts, look);
  const Raster ruled = page_with(texts, look);
  Canvas heading(ruled.luma.width(), ruled.luma.height());
  heading.text("Summer timetable", {edges.x[1] + 30, edges.y[0] + 8}, body(0, 24, look.font));
  const Raster words = heading.raster();
  const Box merged{edges.x[1] + 3, edges.y[0] + 1, edges.x[3] - 3, edges.y[1] - 1};
  const Page page = read(repainted(ruled, [&](int x, int y, int level) {
    return merged.contains(Point{x, y}) ? words.luma.row(y)[x] : level;
  }));
  const Block table = blocks_of(page, BlockKind::table).at(0);
  const Cell cell = table.cells.at(word_of(page, "Summer").cell);
  ck_assert_int_eq(cell.column, 1);
  ck_assert_int_eq(cell.column_span, 2);
  ck_assert_int_eq(table.columns, 4);
}

// Each ruling meets right-aligned numbers, empty cells, wrapped cells and narrow gaps.
TEST(at_least_95_percent_of_cells_are_in_their_row_and_column) {
  const EngineCore engine = engine_for();
  Score score;
  for (int seed = 0; seed < 24; ++seed) {
    Dice dice(seed);
    const int variant = seed / 4;
    const Texts texts = random_texts(dice, variant == 2 || variant == 5, variant >= 4);
    const Look look{.ruling = Ruling(seed % 4),
                    .gap = variant == 3 ? 20 : dice.between(30, 90),
                    .right_aligned = variant % 2 == 1,
                    .leading = variant >= 4 ? 18 : dice.between(4, 20),
                    .degrees = dice.between(-10, 10) / 10.0,
                    .font = seed % 3 == 0 ? "Liberation Serif" : "Liberation Sans"};
    const Page page = read(engine, scanned(page_with(texts, look), seed));
    add_score(page, texts, score);
  }
  const double percent = 100.0 * score.placed / score.cells;
  report("table cells in the right row and column", percent);
  ck_assert_double_ge(percent, 95);
}

TEST(an_empty_ruled_column_is_counted) {
  Canvas canvas(900, 320);
  const std::array<const char*, 4> goods{"Goods", "Rope", "Canvas", "Lamp oil"};
  const std::array<const char*, 4> prices{"Price", "12.50", "48.00", "7.25"};
  for (int i = 0; i <= 4; ++i) canvas.line({60, 40 + 60 * i}, {840, 40 + 60 * i}, 2);
  for (int i = 0; i <= 3; ++i) canvas.line({60 + 260 * i, 40}, {60 + 260 * i, 280}, 2);
  for (int row = 0; row < 4; ++row) {
    canvas.text(goods.at(row), {80, 54 + 60 * row}, body(0, 28));
    canvas.text(prices.at(row), {600, 54 + 60 * row}, body(0, 28));
  }
  const std::vector<Block> tables = blocks_of(read(canvas), BlockKind::table);
  ck_assert_uint_eq(tables.size(), 1);
  ck_assert_int_eq(tables[0].columns, 3);
  ck_assert_int_eq(tables[0].cells.at(1).column, 2);
}

// Most rows of a statement lack one of two amounts, and some have a second line.
LOOP_TEST(a_sparse_statement_is_one_table_with_a_header, 3) {
  const Texts texts{{"Date", "Details", "Paid out", "Paid in", "Balance"},
                    {"01 May", "Brought forward", "", "", "2 188,40 $"},
                    {"02 May", "Card payment\nHarbour Books", "147,90 $", "", "2 040,50 $"},
                    {"", "Service fee", "10,50 $", "", ""},
                    {"04 May", "Wages", "", "1 800,00 $", "3 830,00 $"},
                    {"09 May", "Standing order\nRent of flat", "630,00 $", "", "3 200,00 $"}};
  const Page page = read(page_with(texts, {.ruling = Ruling(_i), .right_aligned = true}));
  const std::vector<Block> tables = blocks_of(page, BlockKind::table);
  ck_assert_uint_eq(tables.size(), 1);
  ck_assert_int_eq(tables[0].rows, 6);
  ck_assert_int_eq(tables[0].columns, 5);
  ck_assert_int_eq(tables[0].header_rows, 1);
  Score score;
  add_score(page, texts, score);
  ck_assert_int_eq(score.placed, score.cells);
}

TEST(a_cell_spans_the_rows_that_no_rule_parts) {
  const Texts texts{{"Fruit", "Variety", "Price"},
                    {"Apples", "Russet", "23.75"},
                    {"", "Pippin", "25.50"},
                    {"Pears", "Warden", "16.50"},
                    {"Plums", "Damson", "19.25"}};
  const Look look{.ruling = Ruling::grid};
  const Edges edges = measure(texts, look);
  const Box erased{edges.x[0] + 2, edges.y[2] - 3, edges.x[1] - 2, edges.y[2] + 3};
  const Page page = read(repainted(page_with(texts, look), [&](int x, int y, int level) {
    return erased.contains(Point{x, y}) ? 255 : level;
  }));
  const Block table = blocks_of(page, BlockKind::table).at(0);
  ck_assert_int_eq(table.cells.at(word_of(page, "Apples").cell).row_span, 2);
  ck_assert_int_eq(table.cells.at(word_of(page, "Pears").cell).row_span, 1);
}

namespace {

// Returns its bottom. The first column is flush left and the others flush right.
int draw_table(Canvas& canvas, const Texts& texts, Point corner, int pitch, Colour head = black) {
  const int right = corner.x + 60 + pitch * int(texts[0].size());
  for (size_t row = 0; row < texts.size(); ++row) {
    const int y = corner.y + 44 * int(row);
    for (size_t column = 0; column < texts[row].size(); ++column) {
      TextStyle style = body(column == 0 ? 0 : pitch, 24, "Liberation Sans");
      style.align = column == 0 ? Align::start : Align::end;
      style.colour = row == 0 ? head : black;
      canvas.text(texts[row][column], {corner.x + (column == 0 ? 8 : 52 + pitch * int(column)), y},
                  style);
    }
    if (row == 0 && head == black) canvas.line({corner.x, y + 36}, {right, y + 36}, 2);
  }
  const int bottom = corner.y + 44 * int(texts.size());
  if (head == black) canvas.line({corner.x, bottom - 6}, {right, bottom - 6}, 2);
  return bottom;
}

Texts income() {
  return {{"Source", "Count", "Amount"},
          {"Tickets", "310", "1,240.00"},
          {"Gifts", "12", "385.50"},
          {"Lettings", "4", "900.00"},
          {"Interest", "1", "17.25"}};
}

std::string shapes_of(const Page& page) {
  std::string shapes;
  for (const Block& table : blocks_of(page, BlockKind::table))
    shapes += std::to_string(table.rows) + 'x' + std::to_string(table.columns) + ' ';
  return shapes;
}

}  // namespace

TEST(two_tables_side_by_side_with_level_rows_stay_two) {
  Canvas canvas(1120, 340);
  draw_table(canvas, income(), {30, 60}, 140);
  draw_table(canvas,
             {{"Purpose", "Budget", "Spent"},
              {"Heating", "600.00", "712.40"},
              {"Repairs", "450.00", "98.00"},
              {"Printing", "120.00", "131.75"},
              {"Postage", "80.00", "64.10"}},
             {590, 60}, 140);
  ASSERT_TEXT(shapes_of(read(canvas)), "5x3 5x3 ");
}

TEST(a_title_and_its_date_are_no_row_of_the_table_under_them) {
  Canvas canvas(640, 400);
  canvas.text("STATEMENT 14", {30, 30}, body(0, 24, "Liberation Sans"));
  canvas.text("3 March 2031", {450, 30}, body(0, 24, "Liberation Sans"));
  draw_table(canvas, income(), {30, 120}, 170);
  ASSERT_TEXT(shapes_of(read(canvas)), "5x3 ");
}

TEST(the_ground_between_reversed_letters_makes_no_columns) {
  Canvas canvas(1000, 330);
  canvas.text(prose(0, 3), {30, 20}, body(920, 24, "Liberation Sans"));
  canvas.fill({30, 172, 960, 216}, 0x106030);
  draw_table(canvas,
             {{"Opening balance", "Paid in this month", "Paid out this month"},
              {"1,200.00", "310.25", "96.40"}},
             {30, 180}, 290, white);
  ASSERT_TEXT(shapes_of(read(canvas)), "2x3 ");
}

TEST(a_table_at_the_foot_of_a_column_is_read_with_that_column) {
  Canvas canvas(1120, 640);
  canvas.text(prose(0, 6), {30, 30}, justified(480, 24));
  draw_table(canvas, income(), {30, 390}, 140);
  canvas.text(prose(6, 6), {590, 30}, justified(480, 24));
  const Page page = read(canvas);
  ASSERT_TEXT(shapes_of(page), "5x3 ");
  ck_assert(page.blocks.at(1).kind == BlockKind::table);
}

TEST(a_cell_that_fills_the_gutter_does_not_take_its_table_out_of_its_column) {
  Canvas canvas(1120, 1000);
  const TextStyle type = body(0, 24);
  const int top = canvas.text(prose(0, 5), {30, 30}, justified(480, 24)).bottom + 36;
  const std::string wide = "725300000000";
  const int left = 588 - Canvas(1, 1).text(wide, {}, type).right;
  for (int row = 0; row < 18; ++row) {
    const int y = top + 32 * row;
    canvas.text(std::array{"Berne", "Uri", "Zug"}.at(row % 3), {30, y}, type);
    canvas.text(std::to_string(218 * row + 105), {220, y}, type);
    canvas.text(row == 12 ? wide : std::to_string(7253 + row), {left, y}, type);
  }
  canvas.text(prose(6, 7), {590, 30}, justified(480, 24));
  ck_assert(read(canvas).blocks.at(1).kind == BlockKind::table);
}

TEST(columns_of_running_text_with_dates_beside_them_are_read_downwards) {
  Canvas canvas(1240, 760);
  std::string truth;
  for (int i = 0; i < 10; ++i) {
    const Point corner{30 + i / 5 * 610, 30 + i % 5 * 140};
    canvas.text(std::to_string(1801 + 7 * i), corner, body(0, 24));
    canvas.text(prose(2 * i, 2), {corner.x + 90, corner.y}, justified(460, 24));
    truth += std::to_string(1801 + 7 * i) + ' ' + prose(2 * i, 2);
  }
  ASSERT_PAGE(read(canvas), truth, 2);
}

TEST(a_table_does_not_cross_a_column_rule) {
  Canvas canvas(1100, 1300);
  const TextStyle type = body(480, 24);
  canvas.text(prose(0, 7), {40, 30}, type);
  for (int row = 0; row < 6; ++row) {
    const int y = 480 + 30 * row;
    canvas.text(std::array{"Canton", "Berne", "Uri", "Zug", "Basle", "Vaud"}.at(row), {40, y},
                type);
    canvas.text(row == 0 ? "Savers" : std::to_string(218 * row), {250, y}, type);
    canvas.text(row == 0 ? "Francs" : std::to_string(7253 * row), {420, y}, type);
  }
  canvas.text(prose(0, 9), {40, 700}, type);
  canvas.fill({548, 30, 551, 1260});
  canvas.text(prose(0, 12) + prose(0, 8), {575, 30}, type);
  const std::vector<Block> tables = blocks_of(read(canvas), BlockKind::table);
  ck_assert_uint_eq(tables.size(), 1);
  ck_assert_int_lt(tables[0].box.right, 548);
}
