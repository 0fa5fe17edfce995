// The tables of a document as a workbook, with a sheet for each.
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "output/escape.hpp"
#include "output/formats.hpp"
#include "output/tables/numbers.hpp"
#include "output/tables/workbook.hpp"
#include "output/timestamp.hpp"

namespace recto {
namespace {

constexpr size_t most_rows = 1'048'576;
constexpr size_t most_columns = 16'384;
constexpr int widest_column = 60;

// Both terms are exact, so the quotient is the nearest double.
double value_of(const Number& number) {
  double scale = number.percent ? 100 : 1;
  for (size_t i = 0; i < number.fraction.size(); ++i) scale *= 10;
  const double value = double(std::stoll(number.whole + number.fraction)) / scale;
  return number.plain().starts_with('-') ? -value : value;
}

// Shows the number with the decimals, the unit and the sign that it was printed with.
std::string format_of(const Number& number) {
  std::string format = number.grouped || !number.currency.empty() ? "#,##0" : "0";
  if (!number.fraction.empty()) format += '.' + std::string(number.fraction.size(), '0');
  if (number.percent) format += '%';
  if (!number.currency.empty()) {
    format = number.currency_first ? '"' + number.currency + '"' + format
                                   : format + "\" " + number.currency + '"';
  }
  if (number.sign == Number::Sign::parentheses) return format + ";(" + format + ')';
  if (number.sign == Number::Sign::plus) return '+' + format + ";-" + format;
  return format;
}

// Readers take "_x0041_" for "A", and libxlsxwriter passes on what XML forbids.
std::string sheet_text(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    if (text.starts_with("_x") && text.size() > 6 && text[6] == '_') safe += "_x005F";
    const char32_t code = take_code_point(text);
    append_utf8(safe, code == 0xFFFE || code == 0xFFFF ? replacement_character : code);
  }
  return safe;
}

// Private to the user. libxlsxwriter builds a workbook from files, and before 1.1.5 only into one.
class TemporaryFolder {
 public:
  TemporaryFolder() {
    const char* const chosen = std::getenv("TMPDIR");
    const std::string parent = chosen != nullptr && *chosen != 0 ? chosen : "/tmp";
    path_ = parent + "/recto-XXXXXX";
    if (mkdtemp(path_.data()) != nullptr) return;
    throw Error(
        Status::io,
        "cannot make the workbook's temporary folder: " + std::generic_category().message(errno),
        "set TMPDIR to a folder that may be written")
        .in_file(parent);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

class XlsxWriter : public Writer {
 public:
  // The module is loaded now, so that its lack shows before any page is read.
  explicit XlsxWriter(const std::string& title)
      : module_(*RECTO_MODULE(xlsx)), workbook_{sheet_text(on_one_line(title)), time_made(), {}} {}

  void add(const Page& page, const PageSource& source, std::string& /*out*/) override {
    for (const Table& table : joiner_.tables_of(page)) {
      if (table.columns > most_columns || table.rows.size() > most_rows) {
        throw Error(Status::limit, "a table is larger than a sheet can be", "use the format csv")
            .in_file(std::string(source.name));
      }
      if (!table.continued || rows_ + table.rows.size() > most_rows) start_sheet(table, source);
      add_rows(table, workbook_.sheets.back());
    }
  }

  void end(std::string& out) override {
    if (workbook_.sheets.empty()) warnings.emplace_back(no_table_warning);
    const TemporaryFolder folder;
    const std::string path = folder.path() + "/tables.xlsx";
    if (const char* const cause = module_.write(workbook_, path.c_str(), folder.path().c_str())) {
      throw Error(Status::io, std::string("cannot write the workbook (") + cause + ')',
                  "make room in TMPDIR, or use the format csv");
    }
    out += as_text(FileBytes::open(path, INT64_MAX).bytes());
  }

 private:
  void start_sheet(const Table& table, const PageSource& source) {
    const std::string name = "Table " + std::to_string(workbook_.sheets.size() + 1) + ", page " +
                             std::to_string(source.number + 1);
    workbook_.sheets.push_back(
        {name, uint32_t(table.header_rows), std::vector<int>(table.columns, 4), {}});
    rows_ = 0;
  }

  void add_rows(const Table& table, Sheet& sheet) {
    const auto numbers = reader_.numbers_of(table);
    for (size_t row = 0; row < table.rows.size(); ++row, ++rows_) {
      for (size_t column = 0; column < table.columns; ++column) {
        const TableCell& cell = table.rows[row][column];
        if (cell.text.empty()) continue;
        const std::optional<Number>& number = numbers[row][column];
        sheet.cells.push_back({uint32_t(rows_), uint16_t(column), cell.row_span, cell.column_span,
                               number ? std::optional(value_of(*number)) : std::nullopt,
                               number ? format_of(*number) : sheet_text(cell.text)});
        if (cell.column_span > 1) continue;
        const int length = int(code_points(cell.text).size());
        int& width = sheet.column_widths[column];
        width = std::clamp(length + length / 8 + 3, width, widest_column);
      }
    }
  }

  const WorkbookModule& module_;
  Workbook workbook_;
  TableJoiner joiner_;
  NumberReader reader_;
  size_t rows_ = 0;  // Of the last sheet.
};

}  // namespace

std::unique_ptr<Writer> make_xlsx_writer(const WriterOptions& options) {
  return std::make_unique<XlsxWriter>(options.title);
}

}  // namespace recto
