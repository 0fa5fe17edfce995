// CommonMark, with GitHub's tables, footnotes and task lists.
#include <algorithm>
#include <utility>
#include <vector>

#include "output/escape.hpp"
#include "output/flow.hpp"
#include "output/formats.hpp"
#include "output/tables/markup.hpp"

namespace recto {
namespace {

// More backticks than `text` has in a row.
std::string fence_for(std::string_view text, size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fence;
}

// Asterisks make emphasis only next to a space or punctuation, which Chinese does without.
std::string styled(const Span& run, bool stands_apart) {
  if (run.style.fixed_width) {
    const std::string text = on_one_line(run.text);
    const std::string fence = fence_for(text, 1);
    const std::string padding = fence.size() > 1 ? " " : "";
    return stands_apart ? fence + padding + text + padding + fence
                        : "<code>" + markdown_inline(text) + "</code>";
  }
  std::string text = markdown_inline(run.text);
  if (run.style.italic) text = stands_apart ? '*' + text + '*' : "<i>" + text + "</i>";
  if (run.style.bold) text = stands_apart ? "**" + text + "**" : "<b>" + text + "</b>";
  return text;
}

// Each line after the first starts with `indent`.
std::string inline_text(std::span<const Span> words, const std::string& indent) {
  const std::vector<Span> runs = styled_runs(words);
  const auto is_apart = [&](size_t run, size_t other) {
    if (other >= runs.size() || runs[std::max(run, other)].joint != Joint::none) return true;
    const std::string& text = runs[other].text;
    const auto touches = [&](std::string_view sign) {
      return other < run ? text.ends_with(sign) : text.starts_with(sign);
    };
    constexpr std::string_view signs[] = {"(", ")", ",", ";", ".", "“",
                                          "”", "‘", "’", "»", "«", "„"};
    return !runs[other].note.empty() ||
           (runs[other].style == TypeStyle{} && std::ranges::any_of(signs, touches));
  };
  std::string text;
  std::string line;
  for (size_t i = 0; i < runs.size(); ++i) {
    if (runs[i].joint == Joint::line_break)
      text += markdown_start(std::exchange(line, {})) + "\\\n" + indent;
    if (runs[i].joint == Joint::space) line += ' ';
    if (runs[i].note.empty()) {
      line += styled(runs[i], is_apart(i, i - 1) && is_apart(i, i + 1));
      continue;
    }
    if (line.ends_with('!')) line.insert(line.size() - 1, 1, '\\');  // It would start a picture.
    line += "[^" + runs[i].note + ']';
  }
  return text + markdown_start(std::move(line));
}

// On one line, and with no style.
std::vector<Span> plain(std::vector<Span> words) {
  for (Span& word : words) {
    word.style = {};
    word.joint = std::min(word.joint, Joint::space);
  }
  return words;
}

std::vector<Span> with_marker(const FlowElement& element) {
  std::vector<Span> words = element.spans;
  if (element.marker.empty()) return words;
  if (!words.empty()) words[0].joint = Joint::space;
  words.insert(words.begin(), {element.marker});
  return words;
}

std::string heading(const FlowElement& element) {
  std::string text;
  for (const Span& run : styled_runs(plain(element.spans))) {
    if (run.joint == Joint::space) text += ' ';
    if (!run.note.empty() && text.ends_with('!')) text.insert(text.size() - 1, 1, '\\');
    text += run.note.empty() ? markdown_inline(run.text) : "[^" + run.note + ']';
  }
  if (text.ends_with('#')) text.insert(text.size() - 1, 1, '\\');  // It would close the heading.
  return std::string(size_t(element.role == Role::title ? 1 : std::clamp(element.level + 1, 2, 6)),
                     '#') +
         ' ' + text;
}

std::string listing(const FlowElement& element) {
  std::string text;
  for (const Span& line : element.spans) text += on_one_line(line.text) + '\n';
  const std::string fence = fence_for(text, 3);
  return fence + '\n' + text + fence;
}

std::string comment(const FlowElement& element) {
  std::string text;
  for (const Span& run : styled_runs(plain(element.spans))) {
    for (const char c : on_one_line(run.text))
      text += c == '>' || c == '<' || c == '&' ? xml_escaped({&c, 1}) : std::string(1, c);
  }
  return "<!-- " + text + " -->";
}

class MarkdownWriter : public FlowWriter {
 private:
  struct OpenItem {
    size_t indent = 0;  // Of its text.
    int number = 0;     // 0 after a bullet.
    char sign = '-';
  };

  void write(const FlowElement& element, std::string& out) override {
    if (element.kind == FlowElement::Kind::text && element.role == Role::list_item)
      return write_item(element, out);
    items_.clear();
    if (std::exchange(has_block_, true) && !element.is_rest) out += '\n';
    out += block(element);
  }

  [[nodiscard]] TableMarkup::Syntax syntax() const override {
    return TableMarkup::Syntax::markdown;
  }

  static std::string block(const FlowElement& element) {
    // Dashes at the top of a file would open a YAML header.
    if (element.kind == FlowElement::Kind::page_break) return "***\n";
    if (element.kind == FlowElement::Kind::markup) return element.markup;
    if (is_furniture(element.role)) return comment(element) + '\n';
    if (element.role == Role::title || element.role == Role::heading)
      return heading(element) + '\n';
    if (element.role == Role::code) return listing(element) + '\n';
    // GitHub does not show a footnote that nothing refers to, so such a one stays a paragraph.
    if (!element.label.empty())
      return "[^" + element.label + "]: " + inline_text(element.spans, "    ") + '\n';
    return inline_text(with_marker(element), "") + '\n';
  }

  void write_item(const FlowElement& element, std::string& out) {
    using Shown = ItemMarker::Kind;
    const ItemMarker marker = item_marker(element.marker);
    const size_t depth = std::min(size_t(std::max(element.level, 1)) - 1, items_.size());
    const OpenItem before = depth < items_.size() ? items_[depth] : OpenItem{};
    OpenItem item{0, marker.number, marker.kind == Shown::number ? element.marker.back() : '-'};
    // A list shows its items with numbers in sequence. Another sign starts a new list.
    if (item.number > 0 && before.number > 0)
      item.sign = (item.number == before.number + 1) == (before.sign == '.') ? '.' : ')';
    // A list that does not start with 1 cannot follow a line of text.
    const bool starts_late = item.number > 1 && item.number != before.number + 1;
    if (std::exchange(has_block_, true) && (items_.empty() || starts_late)) out += '\n';

    std::string start(depth > 0 ? items_[depth - 1].indent : 0, ' ');
    start += (item.number > 0 ? std::to_string(item.number) : "") + item.sign + ' ';
    item.indent = start.size();
    items_.resize(depth);
    items_.push_back(item);
    if (marker.kind == Shown::unchecked) start += "[ ] ";
    if (marker.kind == Shown::checked) start += "[x] ";
    out += start +
           inline_text(marker.kind == Shown::text ? with_marker(element) : element.spans,
                       std::string(item.indent, ' ')) +
           '\n';
  }

  bool has_block_ = false;
  std::vector<OpenItem> items_;
};

}  // namespace

std::unique_ptr<Writer> make_markdown_writer(const WriterOptions& /*options*/) {
  return std::make_unique<MarkdownWriter>();
}

}  // namespace recto
