#include "pdf/module.hpp"

namespace recto::pdf {

const QpdfModule& qpdf_module() {
  static const QpdfModule* const table = RECTO_MODULE(qpdf);
  return *table;
}

}  // namespace recto::pdf
