// Content streams: the operations that draw a page, and the resources that they name.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "pdf/qpdf/objects.hpp"

namespace recto::pdf {

struct Operation {
  std::string name;  // An inline image is three: BI, ID with the dictionary and the data, and EI.
  std::vector<QPDFTokenizer::Token> operands;  // Flat: each bracket is one.
  std::string_view source;                     // As written, with the white space before it.

  // Counts back from the operator, since viewers ignore operands that are too many.
  [[nodiscard]] const QPDFTokenizer::Token& operand(size_t from_end) const {
    return operands[operands.size() - 1 - from_end];
  }
  [[nodiscard]] double number(size_t from_end) const {
    return number_in(operand(from_end).getRawValue());
  }
  // Whether `names`, which has a space between each two, holds this one's.
  [[nodiscard]] bool is_among(std::string_view names) const;
  [[nodiscard]] bool shows_text() const { return is_among("Tj TJ ' \""); }
  [[nodiscard]] bool starts_line() const { return is_among("BT Td TD Tm T* ' \""); }
};

// Each operation has the operands that it needs, and every q has its Q. Those that break this are
// left out, since Poppler would give up the rest of the page at them.
void for_each_operation(const std::string& content, const Deadline& deadline,
                        const std::function<void(const Operation&)>& visit);

// Adds the content of a page or a form to `to`. False if some of it is lost.
bool append_content(Object stream, Budget& budget, std::string& to);

// A form falls back on the resources of whatever draws it.
struct Resources {
  Object dictionary;
  const Resources* outer = nullptr;

  // Null if there is none. `category` is "/Font", "/XObject" or the like.
  [[nodiscard]] Object find(const std::string& category, const std::string& name) const;
};

// A number as an operand, with a space after it.
inline std::string operand(double number) { return QUtil::double_to_string(number, 8) + ' '; }

// Operations that draw as they did, but from which viewers take no text.
inline std::string unsearchable(std::string_view operations) {
  return "/Span<</ActualText()>>BDC " + std::string(operations) + " EMC";
}

// Deeper forms are not drawn.
constexpr int deepest_form = 64;

}  // namespace recto::pdf
