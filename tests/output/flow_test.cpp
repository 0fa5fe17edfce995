// Roles in Markdown, HTML and the XML formats, and text that flows across pages.
#include "output/flow.hpp"

#include "output/formats.hpp"
#include "output/pages.hpp"
#include "support/check.hpp"

using namespace recto;
using namespace recto::test;

namespace {

// Its lines are 30 pixels apart.
Block with_role(Role role, std::initializer_list<const char*> texts, int level = 0,
                const char* marker = "", int top = 300) {
  std::vector<Line> lines;
  for (const char* text : texts) lines.push_back(line_at({20, top + 30 * int(lines.size())}, text));
  Block block = text_block(std::move(lines));
  block.paragraphs[0].role = role;
  block.paragraphs[0].level = level;
  block.paragraphs[0].marker = marker;
  return block;
}

Block item(const char* marker, const std::string& text, int level = 1) {
  return with_role(Role::list_item, {(marker + (' ' + text)).c_str()}, level, marker);
}

Page sheet(std::vector<Block> blocks) {
  Page page = page_with(std::move(blocks));
  page.size = {420, 1000};
  return page;
}

Page manual() {
  Block text = with_role(Role::paragraph, {"Press (Stop), then de-", "scale it.¹", "Or wait"});
  std::vector<Line>& lines = text.paragraphs[0].lines;
  lines[0].words[1].style.bold = true;
  lines[0].end = LineEnd::broken_word;
  lines[1].end = LineEnd::hard;
  lines[2].words[0].style.italic = true;
  lines[2].words[1].style.fixed_width = true;
  Block code = with_role(Role::code, {"if a < b:", "```"});
  code.paragraphs[0].lines[1].words[0].extra_spaces = 4;
  return sheet({with_role(Role::page_header, {"A --> B"}),
                with_role(Role::title, {"The", "kettle"}),
                with_role(Role::heading, {"1. Care #"}, 1), text,
                with_role(Role::footnote, {"¹ Weekly."}, 0, "¹"), item("1.", "Fill"),
                item("•", "cold", 2), item("(a)", "soft", 2), item("2.", "Boil"), code,
                with_role(Role::footnote, {"² Never cited."}, 0, "²")});
}

std::vector<Page> paragraph_over_two_pages() {
  Block start = with_role(
      Role::paragraph, {"The keeper climbed the stair and", "trimmed the wick of the great lan-"});
  start.paragraphs[0].lines[1].end = LineEnd::broken_word;
  return {sheet({with_role(Role::paragraph, {"The Skerry Light 7"}, 0, "", 40), start,
                 with_role(Role::page_number, {"7"}, 0, "", 940)}),
          sheet({with_role(Role::paragraph, {"The Skerry Light 8"}, 0, "", 40),
                 with_role(Role::paragraph, {"tern before the sun had set."}),
                 with_role(Role::paragraph, {"Then he slept."}, 0, "", 330)})};
}

}  // namespace

TEST(markdown_shows_every_role) {
  ASSERT_TEXT(written("md", {manual()}),
              "<!-- A --&gt; B -->\n\n# The kettle\n\n## 1. Care \\#\n\n"
              "Press (**Stop**), then descale it.[^1]\\\n*Or* `wait`\n\n"
              "1. Fill\n   - cold\n   - (a) soft\n2. Boil\n\n````\nif a < b:\n    ```\n````\n\n"
              "[^1]: Weekly.\n\n² Never cited.\n");
}

TEST(html_shows_every_role) {
  ASSERT_CONTAINS(
      written("html", {manual()}),
      "<body>\n<p class=\"page-header\">A --&gt; B</p>\n<h1>The kettle</h1>\n"
      "<h2>1. Care #</h2>\n<p>Press (<b>Stop</b>), then descale it."
      "<sup><a href=\"#note-1\">1</a></sup><br/>\n<i>Or</i> <code>wait</code></p>\n"
      "<ol>\n<li value=\"1\">Fill\n<ul>\n<li>cold</li>\n"
      "<li class=\"marked\">(a) soft</li>\n</ul>\n</li>\n<li value=\"2\">Boil</li>\n</ol>\n"
      "<pre><code>if a &lt; b:\n    ```\n</code></pre>\n"
      "<p class=\"footnote\" id=\"note-1\">¹ Weekly.</p>\n"
      "<p class=\"footnote\">² Never cited.</p>\n</body>");
}

TEST(the_other_formats_carry_the_roles_that_they_have_words_for) {
  ASSERT_CONTAINS(written("json", {manual()}),
                  R"("role":"list_item","text":"soft","level":2,"marker":"(a))");
  ASSERT_CONTAINS(written("hocr", {manual()}),
                  "<div class='ocr_header' title=\"bbox 20 300 90 320\">");
  ASSERT_CONTAINS(written("alto", {manual()}), "TAGREFS=\"footnote\"");
  ASSERT_CONTAINS(written("alto", {manual()}), "CONTENT=\"(Stop),\" STYLE=\"bold\"");
  ASSERT_CONTAINS(written("page", {manual()}), "type=\"footnote\"");
  ASSERT_CONTAINS(written("page", {manual()}), "<TextStyle italic=\"true\"/>");
}

TEST(markdown_does_not_renumber_a_list_with_gaps) {
  ASSERT_TEXT(
      written("md", {sheet({item("1.", "a"), item("4.", "b"), item("5.", "c"), item("☒", "d")})}),
      "1. a\n\n4) b\n5) c\n- [x] d\n");
}

TEST(a_plain_digit_above_the_baseline_refers_to_its_note) {
  Block text = with_role(Role::paragraph, {"A win1 for UNIX1 users"});
  text.paragraphs[0].lines[0].words[3].characters.back().box.bottom -= 12;
  ASSERT_TEXT(written("md", {sheet({text, with_role(Role::footnote, {"1 A name."}, 0, "1")})}),
              "A win1 for UNIX[^1] users\n\n[^1]: A name.\n");
}

TEST(a_paragraph_runs_on_past_the_furniture_of_two_pages) {
  ASSERT_TEXT(
      written("md", paragraph_over_two_pages()),
      "The Skerry Light 7\n\nThe keeper climbed the stair and trimmed the wick of the great "
      "lantern before the sun had set.\n\n<!-- 7 -->\n\n***\n\n<!-- The Skerry Light 8 -->\n\n"
      "Then he slept.\n");
  ASSERT_CONTAINS(written("json", paragraph_over_two_pages()),
                  R"(the sun had set.","continued":true)");
}

TEST(a_paragraph_does_not_run_on_over_a_missing_page) {
  const std::vector<Page> pages = paragraph_over_two_pages();
  const std::unique_ptr<Writer> writer = find_format("md").make({});
  std::string out;
  PageSource source;
  writer->add(pages[0], source, out);
  source.number = 2;
  writer->add(pages[1], source, out);
  writer->end(out);
  ASSERT_CONTAINS(out, "great lan-\n");
}

TEST(only_the_last_paragraph_of_a_page_is_held_back) {
  const std::unique_ptr<Writer> writer = find_format("md").make({});
  PageSource source;
  for (const Page page = paragraph_over_two_pages()[1]; source.number < 3; ++source.number) {
    std::string out;
    writer->add(page, source, out);
    ck_assert(out.ends_with("tern before the sun had set.\n"));
  }
}
