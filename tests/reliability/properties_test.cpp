// What holds for any page, tried on pages drawn from a seed: the number of the test's turn.
#include <array>

#include "base/unicode.hpp"
#include "engine/orientation.hpp"
#include "engine/recognise.hpp"
#include "output/formats.hpp"
#include "support/pages.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

TextStyle any_style(Dice& dice, int width) {
  constexpr std::array fonts{"Liberation Serif", "Liberation Sans", "DejaVu Serif", "DejaVu Sans"};
  const int size = dice.between(20, 34);
  return body(width, size, fonts.at(dice.between(0, 3)));
}

Raster plain_page(Dice& dice) {
  const TextStyle style = any_style(dice, dice.between(400, 700));
  const std::string text = prose(dice.between(0, 23), 3);
  return canvas_around(text, dice.between(8, 40), style).raster();
}

// Text at any angle, running off the edges and under other things.
Raster jumbled_page(Dice& dice) {
  const Point size{dice.between(40, 500), dice.between(40, 400)};
  const auto anywhere = [&] { return Point{dice.between(-40, size.x), dice.between(-20, size.y)}; };
  Canvas canvas(size.x, size.y);
  canvas.rotate(dice.between(0, 2) == 0 ? dice.between(0, 359) : dice.between(-3, 3));
  for (int count = dice.between(2, 8); count > 0; --count) {
    const Point at = anywhere();
    const int kind = dice.between(0, 4);
    if (kind == 0) canvas.line(at, anywhere(), 2);
    if (kind == 1) canvas.fill({at.x, at.y, at.x + 90, at.y + 40}, Colour(dice.between(0, white)));
    if (kind == 2) canvas.text("é “5€” <a&b> ©", at, any_style(dice, 0));
    if (kind > 2) canvas.text(prose(count, 2), {at.x / 2, at.y}, any_style(dice, 350));
  }
  Raster raster = canvas.raster();
  raster.orientation = dice.between(0, 1) == 0 ? 1 : dice.between(1, 8);
  raster.resolution = {200, dice.between(0, 4) == 0 ? 100 : 200};
  return raster;
}

std::string spelled(const Reading& reading) {
  std::string text;
  for (const ReadWord& word : reading) {
    text += word.text() + ' ' + std::to_string(word.confidence) + ' ' + std::to_string(word.left());
  }
  return text;
}

}  // namespace

// read() checks the boxes.
LOOP_TEST(boxes_lie_in_their_parents_and_output_is_utf8, 8) {
  const EngineCore engine = engine_for();
  Dice dice(_i);
  size_t words = 0;
  for (int layout = 0; layout <= int(LayoutMode::raw_line); ++layout) {
    ReadOptions options;
    options.layout = LayoutMode(layout);
    if (dice.between(0, 3) == 0) options.region = Box{dice.between(0, 30), 9, 400, 300};
    const Page page = read(engine, jumbled_page(dice), options);
    words += words_of(page).size();
    for (const Format& format : formats()) {
      const std::string_view name = format.name;
      if (format.needs_image || name == "pdf-text" || name == "unlv") continue;
      std::string out;
      format.make({})->add(page, {.name = "caf\xE9.png", .limits = {}}, out);
      ck_assert_msg(is_utf8(out), "%s", format.name);
    }
  }
  ck_assert_uint_gt(words, 0);
}

LOOP_TEST(a_quarter_turn_gives_the_same_text, 12) {
  const EngineCore engine = engine_for();
  Dice dice(_i);
  const Raster clean = plain_page(dice);
  const Raster upright = _i % 2 == 0 ? softened(clean) : scanned(clean, _i);
  const std::string text = page_text(read(engine, upright));
  ck_assert_uint_gt(text.size(), 150);
  for (int quarters = 1; quarters < 4; ++quarters) {
    ASSERT_TEXT(page_text(read(engine, turned_by_quarters(upright, quarters))), text);
  }
}

LOOP_TEST(a_line_reads_the_same_in_any_batch, 4) {
  const EngineCore engine = engine_for("eng", 1 + _i % 2);
  Dice dice(_i);
  const Raster raster = scanned(plain_page(dice), _i);
  const PageContext context(engine);
  const std::vector<LineRecord> lines = segment_raster(context, raster).lines;
  ck_assert_uint_ge(lines.size(), 3);

  std::vector<LineRequest> requests;
  for (int count = dice.between(2, 30); count > 0; --count) {
    const LineRecord& line = lines.at(dice.between(0, int(lines.size()) - 1));
    requests.push_back({&context, &line});
    requests.back().right = dice.between(line.shape().box.left, line.shape().box.right);
  }
  const std::vector<Reading> together = recognise(requests);
  for (size_t i = 0; i < requests.size(); ++i) {
    ASSERT_TEXT(spelled(together[i]), spelled(recognise({&requests[i], 1})[0]));
  }
}
