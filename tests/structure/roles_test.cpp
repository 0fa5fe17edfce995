// The paragraphs of drawn pages, and their roles.
#include "output/flow.hpp"
#include "output/formats.hpp"
#include "structure/roles/markers.hpp"
#include "support/check.hpp"
#include "support/pages.hpp"
#include "support/prose.hpp"

using namespace recto;
using namespace recto::test;

namespace {

// A line for each paragraph: its role, level and text.
std::string outline(const Page& page) {
  std::string text;
  for (const Paragraph& paragraph : paragraphs_of(page)) {
    text += std::string(name_of(paragraph.role)) + (paragraph.continued ? "+" : "") +
            (paragraph.level > 0 ? std::to_string(paragraph.level) : "") + ' ' +
            flowed_text(paragraph) + '\n';
  }
  return text;
}

std::string markdown_of(const Page& page) {
  const std::unique_ptr<Writer> writer = make_markdown_writer({});
  std::string out;
  writer->add(page, {}, out);
  writer->end(out);
  return out;
}

TextStyle type(const char* font, double size = 28) {
  return {.font = font, .size = size, .markup = true};
}

}  // namespace

TEST(a_manual_has_headings_lists_code_and_furniture) {
  const TextStyle body = type("Liberation Serif");
  Canvas canvas(1000, 1400);
  canvas.text("Harbour Works Handbook", {100, 50}, type("Liberation Sans", 22));
  canvas.text("Keeping the light", {100, 130}, type("Liberation Sans Bold", 54));
  canvas.text("Daily duties", {100, 240}, type("Liberation Sans Bold", 38));
  canvas.text(
      "The keeper must see that the lamp is <b>never</b> left alone while it is burn-\n"
      "ing, and that the <i>second keeper</i> is called whenever there is a north-\n"
      "east wind. Each morning:",
      {100, 300}, body);
  int y = 430;
  for (const auto& [x, text] : {std::pair{130, "clean the lantern"},
                                {180, "inside and outside"},
                                {130, "wind the clock"}}) {
    canvas.text("•", {x, y}, body);
    canvas.text(text, {x + 50, y}, body);
    y += 40;
  }
  canvas.text("The timer", {100, 590}, type("Liberation Sans Bold", 28));
  canvas.text("It runs this program:", {100, 635}, body);
  canvas.text("while the sun is down:\n    turn the lens\n    sleep for seconds", {130, 695},
              type("Liberation Mono", 26));
  canvas.text("Nothing else is needed until the relief boat comes.", {100, 820}, body);
  canvas.text("47", {490, 1310}, body);
  const Page page = read(canvas);
  ASSERT_TEXT(
      outline(page),
      "page_header Harbour Works Handbook\ntitle Keeping the light\nheading1 Daily duties\n"
      "paragraph The keeper must see that the lamp is never left alone while it is burning, "
      "and that the second keeper is called whenever there is a northeast wind. Each morning:\n"
      "list_item1 clean the lantern\nlist_item2 inside and outside\nlist_item1 wind the clock\n"
      "heading2 The timer\nparagraph It runs this program:\n"
      "code while the sun is down:\n    turn the lens\n    sleep for seconds\n"
      "paragraph Nothing else is needed until the relief boat comes.\npage_number 47\n");
  ck_assert(word_of(page, "never").style.bold && !word_of(page, "alone").style.bold);
  ck_assert(word_of(page, "second").style.italic && !word_of(page, "whenever").style.italic);
  ck_assert(word_of(page, "lens").style.fixed_width && !word_of(page, "relief").style.fixed_width);
}

TEST(a_paragraph_goes_on_in_the_next_column_and_a_compound_keeps_its_hyphen) {
  Canvas canvas(1100, 300);
  canvas.text(
      "The boat left the harbour at first\nlight with a crew of four and a slow-\n"
      "moving barge behind her. By noon\nthey had come within sight of the\n"
      "rock, where the men were wait-",
      {50, 50}, type("Liberation Serif"));
  canvas.text(
      "ing for their letters and for the\nbread that had been promised to\n"
      "them a week before, when the sea\nwas too high for any boat to land\n"
      "on the little stone pier.",
      {580, 50}, type("Liberation Serif"));
  ASSERT_CONTAINS(markdown_of(read(canvas)),
                  "a slow-moving barge behind her. By noon they had come within sight of the rock, "
                  "where the men were waiting for their");
}

TEST(a_line_under_the_title_is_not_read_with_one_column) {
  Canvas canvas(1100, 500);
  canvas.text("By Anne Walker and Thomas Miller", {350, 40}, type("Liberation Serif"));
  canvas.text("Boats", {50, 125}, type("Liberation Serif Bold"));
  canvas.text(prose(0, 4), {50, 175}, justified(470));
  canvas.text(prose(4, 4), {580, 110}, justified(470));
  ASSERT_CONTAINS(page_text(read(canvas)), "Miller\n\nBoats\n");
}

TEST(an_address_keeps_its_lines) {
  Canvas canvas(1000, 500);
  canvas.text("Mrs Anne Walker\n12 Mill Lane\nNorth Harbour", {80, 80}, type("Liberation Serif"));
  canvas.text(
      "Thank you for your letter of last week, in which you asked about the\n"
      "times of the boats to the island during the winter months.",
      {80, 260}, type("Liberation Serif"));
  ASSERT_CONTAINS(outline(read(canvas)),
                  "paragraph Mrs Anne Walker\n12 Mill Lane\nNorth Harbour\nparagraph Thank");
}

TEST(markers_are_told_from_text) {
  for (const auto& [text, kind, length] : {std::tuple{U"•cut", MarkerKind::bullet, 1},
                                           {U"12. Save", MarkerKind::number, 3},
                                           {U"(iv) or", MarkerKind::letter, 4},
                                           {U"4.2 Fees", MarkerKind::clause, 3},
                                           {U"（1）水松", MarkerKind::number, 3},
                                           {U"¹² Ibid.", MarkerKind::note, 2},
                                           {U"-5 degrees", MarkerKind::none, 0},
                                           {U"1984. Then", MarkerKind::none, 0},
                                           {U"e.g. this", MarkerKind::none, 0},
                                           {U"1.", MarkerKind::none, 0},
                                           {U"(", MarkerKind::none, 0}}) {
    ck_assert_int_eq(int(marker_of(text).kind), int(kind));
    ck_assert_int_eq(marker_of(text).length, length);
  }
  ck_assert(is_page_number(U"Page 3 of 8") && is_page_number(U"- xii -") &&
            !is_page_number(U"Total 12"));
  ck_assert(starts_like_caption(U"Fig. 3: A map") && !starts_like_caption(U"Table manners"));
}
