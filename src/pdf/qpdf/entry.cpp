#include "pdf/module.hpp"
#include "pdf/parser.hpp"
#include "pdf/write/editor.hpp"

const recto::pdf::QpdfModule* recto_module_qpdf() {
  using namespace recto::pdf;
  static const QpdfModule table{.read = &read_functions, .write = &write_functions};
  return &table;
}
