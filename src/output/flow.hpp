// Pages as one text that flows, for the formats that keep roles and not lines.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "output/tables/markup.hpp"
#include "output/writer.hpp"
#include "structure/roles/page_sequence.hpp"

namespace recto {

// What stands between a span and the one before it.
enum class Joint : uint8_t { none, space, line_break };

struct Span {
  std::string text;
  Joint joint = Joint::none;
  TypeStyle style{};
  std::string note{};        // If it is the mark of a footnote, that note's label.
  bool ends_raised = false;  // Its last digit stands above the baseline.
};

struct FlowElement {
  enum class Kind : uint8_t { text, markup, page_break };

  Kind kind = Kind::text;
  Role role = Role::paragraph;
  int level = 0;
  Direction direction = Direction::left_to_right;
  std::string marker{};
  std::string label{};        // Of a footnote whose mark was found in the text. Unique.
  std::vector<Span> spans{};  // A word each, without the marker. In code, a line each.
  LineEnd end = LineEnd::space;
  std::string markup{};  // Of a table or a picture, in the writer's format.
  bool is_open = false;  // A table that the next page may add to.
  bool is_rest = false;  // Of a table whose first rows have been written.
};

// Footnotes and footers come after their page's text. Whatever interrupts a paragraph comes after
// it, so the last paragraph of a page is held until the next page is seen. So is what follows its
// last table.
class FlowWriter : public Writer {
 public:
  void add(const Page& read, const PageSource& source, std::string& out) override;
  void end(std::string& out) override;

 protected:
  virtual void write(const FlowElement& element, std::string& out) = 0;
  [[nodiscard]] virtual TableMarkup::Syntax syntax() const = 0;

 private:
  void add_text(const Paragraph& paragraph, const TypeStyle& usual,
                std::vector<FlowElement>& notes);
  void link_notes(std::vector<FlowElement>& notes, int page);
  void add_table(const Table& table);
  void close_table();
  void write_first(size_t count, std::string& out);

  PageSequence sequence_;
  TableJoiner joiner_;
  std::optional<TableMarkup> open_table_;
  std::deque<FlowElement> held_;
  bool has_page_ = false;
  int highest_label_ = 0;
};

// With its lines joined and without its marker. A hard break is a line feed.
std::string flowed_text(const Paragraph& paragraph);

// As in JSON.
const char* name_of(Role role);

// Words of one style are joined. The punctuation around them is set apart, with no style.
std::vector<Span> styled_runs(std::span<const Span> words);

// How a list item's marker is shown.
struct ItemMarker {
  enum class Kind : uint8_t { bullet, number, unchecked, checked, text };
  Kind kind = Kind::bullet;
  int number = 0;
};

ItemMarker item_marker(std::string_view marker);

}  // namespace recto
