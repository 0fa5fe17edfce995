// Tables in Markdown and HTML.
#pragma once

#include <string>

#include "output/tables/table.hpp"

namespace recto {

// Writes a table in parts, so that one of many pages need not be held. Every line ends in a line
// feed.
class TableMarkup {
 public:
  // Markdown is GitHub's, or HTML if the first part has spans.
  enum class Syntax : uint8_t { markdown, html };

  TableMarkup(const Table& first, Syntax syntax, std::string& out);
  // A part that is `continued`. In GitHub's syntax, a span's text goes in the first of its places.
  void add(const Table& part, std::string& out) const;
  void end(std::string& out) const;

 private:
  bool html_;
};

}  // namespace recto
