#include "pdf/module.hpp"
#include "pdf/parser.hpp"

const recto::pdf::QpdfModule* recto_module_qpdf() {
  using namespace recto::pdf;
  static const QpdfModule table{.read = &read_functions};
  return &table;
}
