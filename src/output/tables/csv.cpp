// The tables of a document as comma-separated values, with an empty line between them.
#include <algorithm>
#include <utility>

#include "output/formats.hpp"
#include "output/tables/numbers.hpp"

namespace recto {
namespace {

// A spreadsheet runs a field that starts with one of these, even in quotes.
constexpr std::string_view formula_starts[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};

std::string text_field(std::string_view text) {
  if (text.empty()) return {};
  const std::string_view start = text.substr(std::min(text.find_first_not_of(' '), text.size()));
  const auto starts_it = [&](std::string_view sign) { return start.starts_with(sign); };
  std::string field = std::ranges::any_of(formula_starts, starts_it) ? "\"'" : "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

class CsvWriter : public Writer {
 public:
  void add(const Page& page, const PageSource& /*source*/, std::string& out) override {
    for (const Table& table : joiner_.tables_of(page)) {
      if (!table.continued) {
        if (std::exchange(has_table_, true)) out += '\n';
        currencies_.assign(table.columns, {});
      }
      const auto numbers = reader_.numbers_of(table);
      for (size_t row = 0; row < table.rows.size(); ++row) {
        for (size_t column = 0; column < table.columns; ++column) {
          const std::optional<Number>& number = numbers[row][column];
          if (column > 0) out += ',';
          out += number && is_usual(number->currency, column)
                     ? number->plain() + (number->percent ? "%" : "")
                     : text_field(table.rows[row][column].text);
        }
        out += '\n';
      }
    }
  }

  void end(std::string& /*out*/) override {
    if (!has_table_) warnings.emplace_back(no_table_warning);
  }

 private:
  // A number loses its currency, so one in another than its column's first stays text.
  bool is_usual(const std::string& currency, size_t column) {
    if (currencies_[column].empty()) currencies_[column] = currency;
    return currency.empty() || currency == currencies_[column];
  }

  TableJoiner joiner_;
  NumberReader reader_;
  std::vector<std::string> currencies_;
  bool has_table_ = false;
};

}  // namespace

std::unique_ptr<Writer> make_csv_writer(const WriterOptions& /*options*/) {
  return std::make_unique<CsvWriter>();
}

}  // namespace recto
