// What the module for libxlsxwriter offers. See base/module.hpp.
#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <vector>

#include "base/module.hpp"

namespace recto {

struct SheetCell {
  uint32_t row = 0;
  uint16_t column = 0;
  int row_span = 1;
  int column_span = 1;
  std::optional<double> number;
  std::string text;  // Of a number, the format that shows it.
};

struct Sheet {
  std::string name;
  uint32_t header_rows = 0;
  std::vector<int> column_widths;  // In characters.
  std::vector<SheetCell> cells;
};

struct Workbook {
  std::string title;
  std::time_t created = 0;
  std::vector<Sheet> sheets;
};

struct WorkbookModule {
  // Makes the file `path`, with temporary ones in `folder`. Returns null, or else the cause.
  // A lack of memory is thrown.
  const char* (*write)(const Workbook& workbook, const char* path, const char* folder);
};

RECTO_MODULE_ENTRY const WorkbookModule* recto_module_xlsx();

}  // namespace recto
