#include "pdf/module.hpp"

namespace recto::pdf {

FileView view_of(const InputFile& file) {
  return {file.size(), std::bind_front(&InputFile::read, file)};
}

const QpdfModule& qpdf_module() {
  static const QpdfModule* const table = RECTO_MODULE(qpdf);
  return *table;
}

}  // namespace recto::pdf
