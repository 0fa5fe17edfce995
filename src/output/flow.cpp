#include "output/flow.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/unicode.hpp"
#include "output/escape.hpp"
#include "structure/roles/letters.hpp"

namespace recto {
namespace {

using Kind = FlowElement::Kind;

// A paragraph or a listing is ended after this many spans, so that memory stays bounded.
constexpr size_t longest_element = 20'000;

// A style that most of the page has is no emphasis.
TypeStyle usual_style(const Page& page) {
  int64_t bold = 0;
  int64_t italic = 0;
  int64_t fixed_width = 0;
  for (const Block& block : page.blocks) {
    for (const Paragraph& paragraph : block.paragraphs) {
      if (paragraph.role != Role::paragraph && paragraph.role != Role::list_item) continue;
      for (const Line& line : paragraph.lines) {
        for (const Word& word : line.words) {
          bold += word.style.bold ? 1 : -2;
          italic += word.style.italic ? 1 : -2;
          fixed_width += word.style.fixed_width ? 2 : -1;
        }
      }
    }
  }
  return {bold > 0, italic > 0, fixed_width > 0};
}

void add_code(const Paragraph& paragraph, std::vector<Span>& lines) {
  if (!lines.empty() && !paragraph.continued) lines.push_back({"", Joint::line_break});
  for (const Line& line : paragraph.lines) {
    std::string text;
    for (const Word& word : line.words)
      text.append(size_t(word.extra_spaces) + size_t(word.space_before && !text.empty()), ' ') +=
          word.text;
    lines.push_back({std::move(text), Joint::line_break});
  }
}

void add_word(const Word& word, std::string_view text, Joint joint, bool ends_broken_word,
              const TypeStyle& usual, std::vector<Span>& spans) {
  const bool is_code = word.style.fixed_width && !usual.fixed_width;
  const TypeStyle style{word.style.bold && !usual.bold && !is_code,
                        word.style.italic && !usual.italic && !is_code, is_code};
  if (!ends_broken_word)
    return spans.push_back({std::string(text), spans.empty() ? Joint::none : joint, style});
  Span& start = spans.back();
  std::u32string letters = code_points(start.text);
  std::string_view rest = text;
  // On the next page, the rest may turn out to be a name or a number.
  const char32_t next = take_code_point(rest);
  if (letters.size() > 1 && is_hyphen(letters.back()) && is_any_letter(next) &&
      is_capital(next) == is_capital(letters[letters.size() - 2]))
    letters.pop_back();
  if (text.size() > start.text.size()) start.style = style;
  start.text = to_utf8(letters).append(text);
}

bool ends_raised(const Word& word, const Line& line) {
  const auto digit =
      std::find_if(word.characters.rbegin(), word.characters.rend(),
                   [](const Character& c) { return is_ascii_digit(char32_t(c.text[0])); });
  const int baseline = std::min(word.quad[2].y, word.quad[3].y) - line.descent;
  return digit != word.characters.rend() && word.quad[0].y < word.quad[3].y &&
         4 * (baseline - digit->box.bottom) > line.ascent;
}

void add_words(const Paragraph& paragraph, const TypeStyle& usual, FlowElement& element) {
  size_t marker = paragraph.marker.size();
  for (const Line& line : paragraph.lines) {
    for (const Word& word : line.words) {
      const bool is_first = &word == line.words.data();
      const size_t skipped = std::min(marker, word.text.size());
      marker -= skipped;
      if (skipped == word.text.size()) continue;
      Joint joint = word.space_before ? Joint::space : Joint::none;
      if (is_first)
        joint = element.end == LineEnd::hard    ? Joint::line_break
                : element.end == LineEnd::space ? Joint::space
                                                : Joint::none;
      add_word(word, std::string_view(word.text).substr(skipped), joint,
               is_first && element.end == LineEnd::broken_word && !element.spans.empty(), usual,
               element.spans);
      element.spans.back().ends_raised = ends_raised(word, line);
    }
    element.end = line.end;
  }
}

void extend(FlowElement& element, const Paragraph& paragraph, const TypeStyle& usual) {
  element.role == Role::code ? add_code(paragraph, element.spans)
                             : add_words(paragraph, usual, element);
}

FlowElement element_of(const Paragraph& paragraph, const TypeStyle& usual) {
  FlowElement element{Kind::text, paragraph.role, paragraph.level, paragraph.direction,
                      paragraph.marker};
  extend(element, paragraph, usual);
  return element;
}

// What could end a link, or be taken for markup, is percent-encoded.
std::string picture_markup(std::string_view url, TableMarkup::Syntax syntax) {
  std::string safe;
  for (const char c : url) {
    constexpr char hex_digits[] = "0123456789abcdef";
    if (uint8_t(c) > ' ' && uint8_t(c) < 0x7F && !is_one_of(char32_t(c), U"\"()<>\\`")) {
      safe += c;
    } else {
      safe += {'%', hex_digits[uint8_t(c) >> 4], hex_digits[c & 0xF]};
    }
  }
  if (syntax == TableMarkup::Syntax::markdown) return "![](" + safe + ")\n";
  return "<p><img src=\"" + xml_escaped(safe) + "\" alt=\"\"/></p>\n";
}

bool flows(const FlowElement& element) {
  return element.kind == Kind::text && !is_aside(element.role);
}

// With any raised digits as plain ones. Empty unless it is all digits.
std::string note_number(std::u32string_view marker) {
  std::string number;
  for (const char32_t c : marker) {
    if (!is_ascii_digit(c) && raised_digit(c) < 0) return {};
    number += is_ascii_digit(c) ? char(c) : char('0' + raised_digit(c));
  }
  return number.size() <= 4 ? number : "";
}

// Cuts the note's number from the end of a word, where it is raised or follows punctuation.
bool cut_mark(std::vector<Span>& spans, size_t at, const std::string& number,
              const std::string& label) {
  const std::u32string text = code_points(spans[at].text);
  const size_t end = text.find_last_not_of(U".,;:)") + 1;
  if (!spans[at].note.empty() || end < number.size()) return false;
  const size_t start = end - number.size();
  if (note_number(std::u32string_view(text).substr(start, number.size())) != number) return false;
  const bool raised = raised_digit(text[start]) >= 0 || spans[at].ends_raised;
  const char32_t before = start > 0 ? text[start - 1] : U' ';
  if (is_ascii_digit(before) || raised_digit(before) >= 0) return false;
  const bool after_stop = is_one_of(before, U".,;:!?)”’");
  // A short word with a raised digit is a unit or a power.
  const bool after_word =
      start >= 3 && (raised || !spans[at].style.fixed_width) && is_any_letter(text[start - 2]);
  const bool alone = start == 0 && spans[at].joint == Joint::space;
  if (raised ? !after_stop && !after_word && !alone : !after_stop || !after_word) return false;
  auto mark = spans.begin() + ptrdiff_t(at);
  if (!alone) {
    mark->text = to_utf8(text.substr(0, start));
    mark = spans.emplace(mark + 1);
  }
  *mark = {number, Joint::none, {}, label};
  if (end < text.size()) spans.insert(mark + 1, {to_utf8(text.substr(end))});
  return true;
}

}  // namespace

void FlowWriter::add_text(const Paragraph& paragraph, const TypeStyle& usual,
                          std::vector<FlowElement>& notes) {
  const auto takes = [&](const FlowElement& last) {
    return last.kind == Kind::text && last.role == paragraph.role &&
           last.spans.size() < longest_element;
  };
  if (paragraph.role == Role::footnote || paragraph.role == Role::page_footer) {
    if (paragraph.continued && !notes.empty() && takes(notes.back()))
      return extend(notes.back(), paragraph, usual);
    return notes.push_back(element_of(paragraph, usual));
  }
  const auto open =
      is_aside(paragraph.role) ? held_.rbegin() : std::find_if(held_.rbegin(), held_.rend(), flows);
  const bool is_next_listing = paragraph.role == Role::code && open == held_.rbegin();
  if (open != held_.rend() && (paragraph.continued || is_next_listing) && takes(*open))
    return extend(*open, paragraph, usual);

  // A list is kept whole across the end of a page, unless a table stands in it.
  const bool joins_list = paragraph.role == Role::list_item && open != held_.rend() &&
                          open->role == Role::list_item &&
                          std::none_of(held_.rbegin(), open, [](const FlowElement& e) {
                            return e.kind == Kind::markup || e.role == Role::caption;
                          });
  held_.insert(joins_list ? open.base() : held_.end(), element_of(paragraph, usual));
}

void FlowWriter::link_notes(std::vector<FlowElement>& notes, int page) {
  for (FlowElement& note : notes) {
    const std::string number =
        note.role == Role::footnote ? note_number(code_points(note.marker)) : "";
    if (number.empty()) continue;
    // Some books number the notes of each page from 1.
    const std::string label =
        std::stoi(number) > highest_label_
            ? number
            : number + '-' + std::to_string(page) + '-' + std::to_string(&note - notes.data() + 1);
    for (size_t e = 0; e < held_.size() && note.label.empty(); ++e) {
      if (held_[e].role == Role::code || is_furniture(held_[e].role)) continue;
      for (size_t i = 0; i < held_[e].spans.size() && note.label.empty(); ++i) {
        if (cut_mark(held_[e].spans, i, number, label)) note.label = label;
      }
    }
    if (!note.label.empty()) highest_label_ = std::max(highest_label_, std::stoi(number));
  }
}

void FlowWriter::add(const Page& read, const PageSource& source, std::string& out) {
  const Page page = sequence_.next(read, source.number);
  const TypeStyle usual = usual_style(page);
  if (std::exchange(has_page_, true)) held_.push_back({.kind = Kind::page_break});
  std::vector<FlowElement> notes;
  bool has_text = false;
  const std::vector<Table> tables = joiner_.tables_of(page);
  if (tables.empty()) close_table();
  auto table = tables.begin();
  for (const Block& block : page.blocks) {
    if (has_cells(block)) {
      add_table(*table++);
      continue;
    }
    const auto link = source.picture_links.find(size_t(&block - page.blocks.data()));
    if (link != source.picture_links.end())
      held_.push_back({.kind = Kind::markup, .markup = picture_markup(link->second, syntax())});
    for (const Paragraph& paragraph : block.paragraphs) {
      add_text(paragraph, usual, notes);
      has_text |= !is_aside(paragraph.role);
    }
  }
  link_notes(notes, source.number + 1);
  std::ranges::move(notes, std::back_inserter(held_));

  const auto open = std::find_if(held_.rbegin(), held_.rend(), flows);
  constexpr ptrdiff_t most_held = 1000;
  const bool may_go_on = has_text && open - held_.rbegin() < most_held;
  write_first(may_go_on ? size_t(held_.rend() - open) - 1 : held_.size(), out);
}

void FlowWriter::end(std::string& out) {
  close_table();
  write_first(held_.size(), out);
}

void FlowWriter::add_table(const Table& table) {
  if (table.continued)
    return open_table_->add(table, std::ranges::find(held_, true, &FlowElement::is_open)->markup);
  close_table();
  held_.push_back({.kind = Kind::markup, .is_open = true});
  open_table_.emplace(table, syntax(), held_.back().markup);
}

void FlowWriter::close_table() {
  if (!open_table_) return;
  FlowElement& element = *std::ranges::find(held_, true, &FlowElement::is_open);
  open_table_->end(element.markup);
  element.is_open = false;
  open_table_.reset();
}

void FlowWriter::write_first(size_t count, std::string& out) {
  for (; count > 0; --count) {
    FlowElement& element = held_.front();
    write(element, out);
    if (element.is_open) {
      element.markup.clear();
      element.is_rest = true;
      return;
    }
    held_.pop_front();
  }
}

std::string flowed_text(const Paragraph& paragraph) {
  std::string text;
  for (const Span& span : element_of(paragraph, {}).spans) {
    if (span.joint != Joint::none && !text.empty()) text += span.joint == Joint::space ? ' ' : '\n';
    text += span.text;
  }
  return text;
}

const char* name_of(Role role) {
  return std::array{
      "paragraph", "title",    "heading",     "list_item",   "code",
      "caption",   "footnote", "page_header", "page_footer", "page_number"}[size_t(role)];
}

std::vector<Span> styled_runs(std::span<const Span> words) {
  std::vector<Span> runs;
  for (size_t i = 0; i < words.size();) {
    Span run = words[i];
    for (++i; i < words.size() && words[i].style == run.style &&
              words[i].joint != Joint::line_break && run.note.empty() && words[i].note.empty();
         ++i)
      run.text.append(words[i].joint == Joint::space ? " " : "") += words[i].text;
    if (run.style == TypeStyle{}) {
      runs.push_back(std::move(run));
      continue;
    }
    const std::u32string text = code_points(run.text);
    if (std::ranges::none_of(text,
                             [](char32_t c) { return is_any_letter(c) || is_ascii_digit(c); })) {
      runs.push_back({run.text, run.joint});
      continue;
    }
    const bool opens_inside = text.find(U'(', 1) != text.npos;
    const size_t first = text.find_first_not_of(U"(“‘»«„");
    const size_t end =
        text.find_last_not_of(
            std::u32string(U",;”’»«“") + (opens_inside ? U"" : U")") +
            (run.style.fixed_width || !is_capital(text[0]) || text.ends_with(U").") ? U"." : U"")) +
        1;
    if (first > 0)
      runs.push_back({to_utf8(text.substr(0, first)), std::exchange(run.joint, Joint::none)});
    // Emphasis may neither start nor end with a space.
    const size_t inner_first = text.find_first_not_of(U' ', first);
    const size_t inner_end = text.find_last_not_of(U' ', end - 1) + 1;
    runs.push_back({to_utf8(text.substr(inner_first, inner_end - inner_first)),
                    inner_first > first ? Joint::space : run.joint, run.style});
    if (end < text.size())
      runs.push_back({to_utf8(text.substr(end)), inner_end < end ? Joint::space : Joint::none});
  }
  return runs;
}

ItemMarker item_marker(std::string_view marker) {
  using Shown = ItemMarker::Kind;
  const std::u32string text = code_points(marker);
  if (text == U"☐") return {Shown::unchecked};
  if (text == U"☑" || text == U"☒") return {Shown::checked};
  // These say something about their item.
  const auto has_meaning = [](char32_t c) {
    return is_one_of(c, U"+✓✔✗") || is_ascii_digit(c) || category_of(c) == UTF8PROC_CATEGORY_NO;
  };
  if (text.empty() || (text.size() == 1 && !has_meaning(text[0]))) return {};
  const size_t digits = marker.find_first_not_of("0123456789");
  const bool is_number = digits + 1 == marker.size() && digits <= 4 && marker[0] != '0' &&
                         is_one_of(text.back(), U".)");
  return is_number ? ItemMarker{Shown::number, std::stoi(std::string(marker))}
                   : ItemMarker{Shown::text};
}

}  // namespace recto
