#include "output/tables/numbers.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <set>

#include "base/unicode.hpp"

namespace recto {
namespace {

using Text = std::u32string_view;
using Sign = Number::Sign;

constexpr Text spaces = U" \u00A0\u2009\u202F";
constexpr Text minus_signs = U"-\u2212\u2013";
constexpr Text currency_codes[] = {U"USD", U"EUR", U"GBP", U"CHF", U"CAD", U"AUD", U"JPY",
                                   U"INR", U"CNY", U"SEK", U"NOK", U"DKK", U"PLN", U"CZK",
                                   U"US$", U"R$",  U"kr",  U"zł",  U"Kč"};
constexpr size_t most_digits = 15;  // That a spreadsheet keeps.
// More in one run are the number of an account, a telephone or an article.
constexpr size_t longest_integer = 7;

bool is_digit(char32_t c) { return c >= U'0' && c <= U'9'; }
bool is_among(char32_t c, Text set) { return set.find(c) != Text::npos; }

// Takes signs and units off the ends of a cell's text.
class Affixes {
 public:
  explicit Affixes(Text text) : text_(text) {}

  [[nodiscard]] Text rest() const { return text_; }

  bool take(Text set, bool front) {
    if (text_.empty() || !is_among(front ? text_.front() : text_.back(), set)) return false;
    remove(1, front);
    return true;
  }

  void take_currency(Number& number, bool front) {
    if (text_.empty() || !number.currency.empty()) return;
    const auto end = utf8proc_int32_t(front ? text_.front() : text_.back());
    size_t length = utf8proc_category(end) == UTF8PROC_CATEGORY_SC ? 1 : 0;
    for (const Text code : currency_codes) {
      if (front ? text_.starts_with(code) : text_.ends_with(code)) length = code.size();
    }
    number.currency = to_utf8(text_.substr(front ? 0 : text_.size() - length, length));
    number.currency_first = front;
    remove(length, front);
  }

 private:
  void remove(size_t length, bool front) {
    front ? text_.remove_prefix(length) : text_.remove_suffix(length);
    while (!text_.empty() && is_among(text_.front(), spaces)) text_.remove_prefix(1);
    while (!text_.empty() && is_among(text_.back(), spaces)) text_.remove_suffix(1);
  }

  Text text_;
};

// Groups have three digits, or in India two before the last three.
bool take_whole_part(Text text, Number& number) {
  std::vector<size_t> groups{0};
  char32_t separator = 0;
  for (const char32_t c : text) {
    if (is_digit(c)) {
      number.whole += char(c);
      ++groups.back();
      continue;
    }
    if (!(is_among(c, U",.'\u2019") || is_among(c, spaces)) || (separator != 0 && c != separator))
      return false;
    separator = c;
    groups.push_back(0);
  }
  number.grouped = groups.size() > 1;
  if (!number.grouped) return true;
  const size_t inner = separator == U',' && groups[1] == 2 ? 2 : 3;
  return groups[0] >= 1 && groups[0] <= inner && groups.back() == 3 && text[0] != U'0' &&
         std::all_of(groups.begin() + 1, groups.end() - 1, [&](size_t n) { return n == inner; });
}

// The reading in which `mark` is the decimal mark, if there is one.
std::optional<Number> parse(Text text, char32_t mark) {
  Number number;
  Affixes ends(text);
  ends.take_currency(number, true);
  ends.take_currency(number, false);
  if (ends.take(U"(", true)) {
    if (!ends.take(U")", false)) return {};
    number.sign = Sign::parentheses;
  } else if (ends.take(U"+", true)) {
    number.sign = Sign::plus;
  } else if (ends.take(minus_signs, true)) {
    number.sign = Sign::minus;
  }
  const bool minus_last = number.sign == Sign::none && ends.take(minus_signs, false);
  if (minus_last) number.sign = Sign::minus;
  ends.take_currency(number, true);
  ends.take_currency(number, false);
  number.percent = number.currency.empty() && ends.take(U"%", false);

  const Text digits = ends.rest();
  const size_t point = digits.find(mark);
  if (point != Text::npos) {
    const Text fraction = digits.substr(point + 1);
    if (fraction.empty() || !std::ranges::all_of(fraction, is_digit)) return {};
    number.fraction = to_utf8(fraction);
  }
  if (digits.empty() || !take_whole_part(digits.substr(0, point), number)) return {};
  if (number.whole.size() + number.fraction.size() > most_digits) return {};
  if (minus_last && number.fraction.empty()) return {};  // "1990-" is a range.
  return number;
}

bool is_bare_integer(const Number& number) {
  return number.fraction.empty() && number.currency.empty() && !number.percent;
}

bool has_leading_zero(const Number& number) {
  return number.whole.size() > 1 && number.whole[0] == '0';
}

bool looks_like_a_code(const Number& number) {
  if (has_leading_zero(number)) return true;
  if (!is_bare_integer(number)) return false;
  // "+44 123 456" is a telephone.
  if (number.sign == Sign::plus && number.whole.size() > 4) return true;
  return !number.grouped && number.whole.size() > longest_integer;
}

// A cell under each decimal mark. "1,234" has both readings, and they differ.
struct Readings {
  std::optional<Number> with_point;
  std::optional<Number> with_comma;

  [[nodiscard]] bool agree() const {
    return with_point && with_comma && with_point->fraction == with_comma->fraction;
  }
};

using Column = std::vector<std::optional<Number>*>;

// Leaves as text what is doubtful beside the rest of its column.
void drop_doubtful(const Column& column, bool table_has_minus) {
  std::set<size_t> code_lengths;
  size_t bracketed = 0;
  for (const auto* cell : column) {
    if (looks_like_a_code(**cell)) code_lengths.insert((*cell)->whole.size());
    bracketed += (*cell)->sign == Sign::parentheses ? 1 : 0;
  }
  // Accounts put losses in parentheses, but statistics put a standard error under each figure.
  const bool losses = !table_has_minus && bracketed * 5 < column.size() * 2;
  for (auto* cell : column) {
    const Number& number = **cell;
    const bool is_code = looks_like_a_code(number) || (code_lengths.contains(number.whole.size()) &&
                                                       number.currency.empty() && !number.grouped);
    if (is_code || (number.sign == Sign::parentheses && !losses && number.currency.empty()))
      cell->reset();
  }
}

}  // namespace

std::string Number::plain() const {
  const bool negative = sign == Sign::minus || sign == Sign::parentheses;
  return (negative ? "-" : "") + (whole.empty() ? "0" : whole) + (fraction.empty() ? "" : ".") +
         fraction;
}

std::vector<std::vector<std::optional<Number>>> NumberReader::numbers_of(const Table& table) {
  if (!table.continued) *this = {};
  std::vector readings(table.rows.size(), std::vector<Readings>(table.columns));
  std::vector<bool> has_hundreds(table.columns);
  for (size_t row = table.header_rows; row < table.rows.size(); ++row) {
    for (size_t column = 0; column < table.columns; ++column) {
      const std::u32string text = code_points(table.rows[row][column].text);
      const Readings& cell = readings[row][column] = {parse(text, U'.'), parse(text, U',')};
      const auto is_evidence = [](const std::optional<Number>& a, const std::optional<Number>& b) {
        return a && !b && !has_leading_zero(*a);
      };
      points_ += is_evidence(cell.with_point, cell.with_comma) ? 1 : 0;
      commas_ += is_evidence(cell.with_comma, cell.with_point) ? 1 : 0;
      if (cell.agree() && cell.with_point->whole.size() == 3) has_hundreds[column] = true;
    }
  }

  std::vector numbers(table.rows.size(), std::vector<std::optional<Number>>(table.columns));
  std::vector<Column> columns(table.columns);
  bool has_minus = false;
  for (size_t row = 0; row < table.rows.size(); ++row) {
    for (size_t column = 0; column < table.columns; ++column) {
      const auto& [with_point, with_comma] = readings[row][column];
      std::optional<Number>& number = numbers[row][column];
      if (!with_point || !with_comma || readings[row][column].agree()) {
        number = with_point ? with_point : with_comma;
      } else if (points_ > 4 * commas_ || commas_ > 4 * points_) {
        number = points_ > commas_ ? with_point : with_comma;
      } else if (points_ + commas_ == 0 && has_hundreds[column]) {
        number = with_point->grouped ? with_point : with_comma;  // "1,234" over "912".
      }
      if (!number) continue;
      columns[column].push_back(&number);
      has_minus |= number->sign == Sign::minus;
    }
  }
  for (const Column& column : columns) drop_doubtful(column, has_minus);
  return numbers;
}

}  // namespace recto
