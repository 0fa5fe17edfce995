// Writes a workbook with libxlsxwriter.
#include <xlsxwriter.h>

#include <clocale>
#include <map>
#include <memory>
#include <new>

#include "output/tables/workbook.hpp"

#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif

namespace recto {
namespace {

// The library prints numbers with snprintf(), which would take the host program's decimal comma.
class PlainLocale {
 public:
  PlainLocale() : plain_(newlocale(LC_ALL_MASK, "C", nullptr)), before_(uselocale(plain_)) {}
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;
  ~PlainLocale() {
    uselocale(before_);
    if (plain_ != nullptr) freelocale(plain_);
  }

 private:
  locale_t plain_;
  locale_t before_;
};

template <typename Object>
Object* allocated(Object* object) {
  if (object == nullptr) throw std::bad_alloc();
  return object;
}

const char* cause_of(lxw_error error) {
  if (error == LXW_ERROR_MEMORY_MALLOC_FAILED) throw std::bad_alloc();
  return error == LXW_NO_ERROR ? nullptr : lxw_strerror(error);
}

class Formats {
 public:
  explicit Formats(lxw_workbook* book) : book_(book) {}

  lxw_format* of(const SheetCell& cell, bool header) {
    // "@" keeps a cell text even after it has been edited.
    const std::string shown = cell.number ? cell.text : "@";
    lxw_format*& format = known_[{shown, header}];
    if (format != nullptr) return format;
    format = allocated(workbook_add_format(book_));
    format_set_num_format(format, shown.c_str());
    format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    if (!cell.number) format_set_text_wrap(format);
    if (header) format_set_bold(format);
    return format;
  }

 private:
  lxw_workbook* book_;
  std::map<std::pair<std::string, bool>, lxw_format*> known_;
};

lxw_error fill(lxw_worksheet* out, const Sheet& sheet, Formats& formats) {
  for (size_t i = 0; i < sheet.column_widths.size(); ++i)
    worksheet_set_column(out, lxw_col_t(i), lxw_col_t(i), sheet.column_widths[i], nullptr);
  if (sheet.header_rows > 0) worksheet_freeze_panes(out, sheet.header_rows, 0);
  for (const SheetCell& cell : sheet.cells) {
    lxw_format* const format = formats.of(cell, cell.row < sheet.header_rows);
    if (cell.row_span > 1 || cell.column_span > 1) {
      worksheet_merge_range(out, cell.row, cell.column, cell.row + lxw_row_t(cell.row_span - 1),
                            lxw_col_t(cell.column + cell.column_span - 1), "", format);
    }
    const lxw_error error =
        cell.number ? worksheet_write_number(out, cell.row, cell.column, *cell.number, format)
                    : worksheet_write_string(out, cell.row, cell.column, cell.text.c_str(), format);
    if (error != LXW_NO_ERROR) return error;
  }
  return LXW_NO_ERROR;
}

const char* write(const Workbook& workbook, const char* path, const char* folder) {
  const PlainLocale locale;
  // Before version 1.1.6 the library's strings are not const.
  std::string folder_name = folder;
  std::string title = workbook.title;
  lxw_workbook_options options{};
  options.tmpdir = folder_name.data();
  std::unique_ptr<lxw_workbook, decltype(&lxw_workbook_free)> book(
      allocated(workbook_new_opt(path, &options)), lxw_workbook_free);
  lxw_doc_properties properties{};
  properties.title = title.empty() ? nullptr : title.data();
  properties.created = workbook.created;
  workbook_set_properties(book.get(), &properties);
  Formats formats(book.get());
  for (const Sheet& sheet : workbook.sheets) {
    const lxw_error error =
        fill(allocated(workbook_add_worksheet(book.get(), sheet.name.c_str())), sheet, formats);
    if (error != LXW_NO_ERROR) return cause_of(error);
  }
  return cause_of(workbook_close(book.release()));
}

}  // namespace

const WorkbookModule* recto_module_xlsx() {
  static constexpr WorkbookModule module{write};
  return &module;
}

}  // namespace recto
