// A web page of the text, marked up by its roles. It is also well-formed XML.
#include <algorithm>
#include <utility>
#include <vector>

#include "config.h"
#include "output/escape.hpp"
#include "output/flow.hpp"
#include "output/formats.hpp"
#include "output/tables/markup.hpp"

namespace recto {
namespace {

constexpr std::string_view style_sheet = R"(<style>
body { max-width: 50em; margin: 2em auto; padding: 0 1em; line-height: 1.4 }
table { border-collapse: collapse; margin: 1em 0 }
th, td { border: 1px solid #bbb; padding: 0.2em 0.5em; vertical-align: top }
pre { overflow-x: auto }
img { max-width: 100% }
li.marked { list-style: none }
.caption, .footnote { font-size: 0.9em }
.page-header, .page-footer, .page-number { font-size: 0.8em; color: #777 }
</style>
)";

std::string tagged(const std::string& name, const std::string& attributes,
                   const std::string& content) {
  return '<' + name + attributes + '>' + content + "</" + name + '>';
}

std::string inline_text(std::span<const Span> words, bool with_styles = true) {
  std::string html;
  for (const Span& run : styled_runs(words)) {
    if (run.joint != Joint::none) html += run.joint == Joint::space ? " " : "<br/>\n";
    std::string text = xml_escaped(run.text);
    if (with_styles && run.style.fixed_width) text = tagged("code", "", text);
    if (with_styles && run.style.italic) text = tagged("i", "", text);
    if (with_styles && run.style.bold) text = tagged("b", "", text);
    if (!run.note.empty())
      text = tagged("sup", "", tagged("a", " href=\"#note-" + run.note + '"', text));
    html += text;
  }
  return html;
}

std::string direction_of(const FlowElement& element) {
  return element.direction == Direction::right_to_left ? " dir=\"rtl\"" : "";
}

std::string marked_text(const FlowElement& element) {
  return (element.marker.empty() ? "" : xml_escaped(element.marker) + ' ') +
         inline_text(element.spans);
}

std::string text_block(const FlowElement& element) {
  std::string attributes = direction_of(element);
  if (element.role == Role::title || element.role == Role::heading) {
    const int rank = element.role == Role::title ? 1 : std::clamp(element.level + 1, 2, 6);
    return tagged('h' + std::to_string(rank), attributes, inline_text(element.spans, false));
  }
  if (element.role == Role::code) {
    std::string text;
    for (const Span& line : element.spans) text += xml_escaped(line.text) + '\n';
    return tagged("pre", "", tagged("code", "", text));
  }
  if (element.role != Role::paragraph) {
    std::string name = name_of(element.role);
    std::ranges::replace(name, '_', '-');
    attributes += " class=\"" + name + '"';
  }
  if (!element.label.empty()) attributes += " id=\"note-" + element.label + '"';
  return tagged("p", attributes, marked_text(element));
}

class HtmlWriter : public FlowWriter {
 public:
  explicit HtmlWriter(std::string title) : title_(std::move(title)) {}

  void begin(std::string& out) override {
    out +=
        "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\"/>\n"
        "<meta name=\"generator\" content=\"recto " PACKAGE_VERSION
        "\"/>\n"
        "<meta name=\"viewport\" content=\"width=device-width\"/>\n";
    out += tagged("title", "", xml_escaped(title_)) + '\n';
    out.append(style_sheet) += "</head>\n<body>\n";
  }

  void end(std::string& out) override {
    FlowWriter::end(out);
    close_lists(0, out);
    out += "</body>\n</html>\n";
  }

 private:
  void write(const FlowElement& element, std::string& out) override {
    using Kind = FlowElement::Kind;
    if (element.kind == Kind::text && element.role == Role::list_item)
      return write_item(element, out);
    close_lists(0, out);
    if (element.kind == Kind::page_break) out += "<hr/>\n";
    if (element.kind == Kind::markup) out += element.markup;
    if (element.kind == Kind::text) out += text_block(element) + '\n';
  }

  [[nodiscard]] TableMarkup::Syntax syntax() const override { return TableMarkup::Syntax::html; }

  void write_item(const FlowElement& element, std::string& out) {
    using Shown = ItemMarker::Kind;
    const ItemMarker marker = item_marker(element.marker);
    const std::string list = marker.kind == Shown::number ? "ol" : "ul";
    const size_t depth = std::min(size_t(std::max(element.level, 1)) - 1, lists_.size());
    close_lists(depth < lists_.size() && lists_[depth] == list ? depth + 1 : depth, out);
    if (lists_.size() > depth) {
      out += "</li>\n";
    } else {
      out += (depth > 0 ? "\n<" : "<") + lists_.emplace_back(list) + direction_of(element) + ">\n";
    }
    if (marker.kind == Shown::bullet) {
      out += "<li>" + inline_text(element.spans);
    } else if (marker.kind == Shown::number) {
      out += "<li value=\"" + std::to_string(marker.number) + "\">" + inline_text(element.spans);
    } else {
      out += "<li class=\"marked\">" + marked_text(element);
    }
  }

  void close_lists(size_t kept, std::string& out) {
    for (; lists_.size() > kept; lists_.pop_back()) out += "</li>\n</" + lists_.back() + ">\n";
  }

  std::string title_;
  std::vector<std::string> lists_;  // Each has an item open.
};

}  // namespace

std::unique_ptr<Writer> make_html_writer(const WriterOptions& options) {
  return std::make_unique<HtmlWriter>(options.title);
}

}  // namespace recto
