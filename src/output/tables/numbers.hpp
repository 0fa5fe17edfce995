// Tells which cells of a table are certainly numbers, for spreadsheets.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "output/tables/table.hpp"

namespace recto {

struct Number {
  enum class Sign : uint8_t { none, plus, minus, parentheses };

  std::string whole;  // Digits alone, and 15 at most with the fraction.
  std::string fraction;
  Sign sign = Sign::none;
  bool grouped = false;  // It has marks between its thousands.
  bool percent = false;
  std::string currency;  // As printed.
  bool currency_first = false;

  // As in "-1234.50".
  [[nodiscard]] std::string plain() const;
};

// Is given the tables of a document in order.
class NumberReader {
 public:
  // One for each place of the table. The header has none.
  std::vector<std::vector<std::optional<Number>>> numbers_of(const Table& table);

 private:
  // How many cells can only be read with a decimal point, and with a decimal comma.
  int points_ = 0;
  int commas_ = 0;
};

}  // namespace recto
