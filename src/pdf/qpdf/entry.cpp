#include "pdf/module.hpp"

const recto::pdf::QpdfModule* recto_module_qpdf() {
  using namespace recto::pdf;
  static const QpdfModule table{};
  return &table;
}
