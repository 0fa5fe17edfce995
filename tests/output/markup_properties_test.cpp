// Whatever the words and roles of a page, its Markdown and HTML show each word, and nothing else.
#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "output/flow.hpp"
#include "output/lines.hpp"
#include "output/pages.hpp"
#include "output/text.hpp"
#include "pdf/child_process.hpp"
#include "structure/roles/roles.hpp"
#include "support/check.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

template <typename Items>
auto any_of(Dice& dice, const Items& items) {
  return items[size_t(dice.between(0, int(std::size(items)) - 1))];
}

std::string random_word(Dice& dice, int& serial) {
  static const std::vector<std::string_view> syntax = split(
      R"(* ** _ __ ` ``` ~~~ ~~ # ## - -- --- + = === > >> < <!-- --> --!> <b> </code> <script> )"
      R"(<hr/> [ ] [x] [^1] [^1]: [a]: [a](b) ![a](b) ! ( ) , ; . : | |-| \ \\ & &amp; &#35; $ )"
      R"($$ 1. 2) 10. “ ” ’ 水 = =A1 @)");
  const std::string word = 'w' + std::to_string(++serial) + 'z';
  const int form = dice.between(0, 5);
  if (form <= 1) return form == 0 ? std::string(any_of(dice, syntax)) : word;
  return std::string(form != 2 ? any_of(dice, syntax) : "") + word +
         std::string(form != 3 ? any_of(dice, syntax) : "");
}

Block random_block(Dice& dice, int& serial, int& y) {
  constexpr const char* markers[] = {"•", "-", "1.", "2.", "2)", "7.", "(a)", "[3]", "+", "†", ""};
  const auto role = Role(std::max(dice.between(-3, int(Role::page_number)), 0));
  const bool is_item = role == Role::list_item || dice.between(0, 5) == 0;
  const std::string marker = is_item ? any_of(dice, markers) : "";
  std::vector<Line> lines;
  for (int count = dice.between(1, 3); count > 0; --count) {
    std::string text = lines.empty() ? marker : "";
    for (int words = dice.between(1, 4); words > 0; --words)
      text += ' ' + random_word(dice, serial);
    const auto end = count > 1 ? LineEnd(dice.between(0, 3)) : LineEnd::space;
    if (end == LineEnd::broken_word) text += " w" + std::to_string(++serial) + "z-";
    Line& line = lines.emplace_back(line_at({20 * dice.between(0, 2), y += 25}, text));
    line.end = end;
    for (Word& word : line.words) {
      if (dice.between(0, 2) == 0)
        word.style = {dice.between(0, 1) == 0, dice.between(0, 1) == 0, dice.between(0, 3) == 0};
      if (dice.between(0, 9) == 0 && &word > &line.words[0] + 1) word.space_before = false;
    }
  }
  y += dice.between(0, 30);
  Block block = text_block(std::move(lines));
  Paragraph& paragraph = block.paragraphs[0];
  paragraph.role = is_item ? Role::list_item : role;
  paragraph.marker = marker;
  paragraph.level = is_item || role == Role::heading ? dice.between(1, 4) : 0;
  paragraph.continued = marker.empty() && dice.between(0, 7) == 0;
  return block;
}

Block random_table(Dice& dice, int& serial, int& y) {
  std::vector<Line> lines;
  for (const int cell : {0, 2}) {
    const std::string first = random_word(dice, serial);
    lines.push_back(line_at({0, y += 25}, first + '\t' + random_word(dice, serial), cell));
  }
  Block table = text_block(std::move(lines));
  table.kind = BlockKind::table;
  table.rows = 2;
  table.columns = dice.between(2, 3);
  for (int i = 0; i < 4; ++i) table.cells.push_back({table.box, i / 2, i % 2});
  table.cells[1].column_span = table.columns - 1;
  return table;
}

std::vector<std::string> words_in(const Page& page) {
  const std::string text = page_text(page);
  const std::vector<std::string_view> words = split(text);
  return {words.begin(), words.end()};
}

// With odd seeds, the roles are those that Recto finds.
std::vector<Page> random_pages(int seed) {
  Dice dice(seed);
  std::vector<Page> pages;
  for (int serial = 0; pages.size() < 6;) {
    Page& page = pages.emplace_back(page_with({}));
    page.size = {800, 1400};
    for (int y = 20; y < 1200;) {
      page.blocks.push_back(dice.between(0, 11) == 0 ? random_table(dice, serial, y)
                                                     : random_block(dice, serial, y));
    }
    if (seed % 2 == 0) continue;
    const std::vector<std::string> before = words_in(page);
    page = with_roles(page, {[](std::string_view) { return false; }}, {});
    ck_assert(words_in(page) == before);
  }
  return pages;
}

struct Shown {
  std::string text;  // With that of comments, and without white space.
  std::map<std::string, int> tags;
};

Shown shown_by(std::string_view html) {
  constexpr std::pair<std::string_view, char> entities[] = {
      {"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&#39;", '\''}};
  Shown shown;
  while (!html.empty()) {
    const auto* const entity =
        std::ranges::find_if(entities, [&](const auto& e) { return html.starts_with(e.first); });
    size_t length = 1;
    if (entity != std::end(entities)) {
      shown.text += entity->second;
      length = entity->first.size();
    } else if (html.starts_with("<!-- ") || html.starts_with(" -->")) {
      length = 4;
    } else if (html[0] == '<') {
      length = html.find('>') + 1;
      if (html[1] != '/') ++shown.tags[std::string(html.substr(1, html.find_first_of(" />") - 1))];
    } else if (html[0] != ' ' && html[0] != '\n') {
      shown.text += html[0];
    }
    html.remove_prefix(length);
  }
  return shown;
}

void expect_all_words(const std::vector<Page>& pages, const Shown& shown) {
  size_t most = 0;
  size_t optional = 0;
  for (const Page& page : pages) {
    for_each_line(page, [&](const Line& line, const Paragraph& paragraph) {
      const bool shows_marker = paragraph.role != Role::list_item ||
                                item_marker(paragraph.marker).kind == ItemMarker::Kind::text;
      size_t marker = &line == paragraph.lines.data() ? paragraph.marker.size() : 0;
      most -= shows_marker ? 0 : marker;
      for (const Word& word : line.words) {
        std::string_view text = word.text;
        most += text.size();
        text.remove_prefix(
            std::min(std::exchange(marker, marker - std::min(marker, text.size())), text.size()));
        if (&word == &line.words.back() && line.end == LineEnd::broken_word && !text.empty()) {
          text.remove_suffix(1);
          ++optional;
        }
        ck_assert_msg(shown.text.find(text) != std::string::npos, "%s is lost", word.text.c_str());
      }
    });
  }
  ck_assert_uint_le(shown.text.size(), most);
  ck_assert_uint_ge(shown.text.size(), most - optional);
}

}  // namespace

LOOP_TEST(every_word_is_shown_and_none_becomes_markup, 16) {
  const std::vector<Page> pages = random_pages(_i);
  const pdf::ChildResult rendered =
      pdf::run_child({"cmark-gfm", "--unsafe", "-e", "table", "-e", "footnotes", "-e",
                      "strikethrough", "-e", "tasklist"},
                     written("md", pages), 1 << 24, {});
  if (rendered.ending == pdf::ChildResult::Ending::not_installed)
    skip("cmark-gfm is not installed");
  const std::string html = written("html", pages);
  Shown from_markdown = shown_by(rendered.output);
  Shown from_html = shown_by(std::string_view(html).substr(html.find("<body>") + 6));
  expect_all_words(pages, from_markdown);
  expect_all_words(pages, from_html);
  for (const char* tag : {"h1", "h2", "h3", "h4", "h5", "h6", "li", "pre", "hr", "table"})
    ck_assert_msg(from_markdown.tags[tag] == from_html.tags[tag], "the numbers of <%s> differ",
                  tag);
  for (const char* tag : {"a", "img", "script", "blockquote", "del", "input", "sup"})
    ck_assert_msg(from_markdown.tags[tag] + from_html.tags[tag] == 0, "text became <%s>", tag);
}
