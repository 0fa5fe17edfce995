#include "pdf/qpdf/open.hpp"

#include <qpdf/QPDFExc.hh>

#include <new>

namespace recto::pdf {
namespace {

ErrorParts damaged(const std::string& detail) {
  return {Status::bad_image, "the PDF is damaged or cut short (" + detail + ")", "copy it again"};
}

}  // namespace

std::unique_ptr<QPDF> open_qpdf(std::span<const uint8_t> bytes, const std::string& password) {
  auto file = std::make_unique<QPDF>();
  file->setSuppressWarnings(true);
  try {
    file->processMemoryFile("PDF", reinterpret_cast<const char*>(bytes.data()), bytes.size(),
                            password.c_str());
  } catch (const QPDFExc& error) {
    if (error.getErrorCode() != qpdf_e_password) throw;
    if (password.empty())
      throw Error(Status::unsupported, "the PDF is encrypted and needs a password");
    throw Error(Status::unsupported, "the PDF is encrypted with another password");
  }
  return file;
}

ErrorParts current_failure() {
  try {
    throw;
  } catch (const Error& error) {
    return error.parts();
  } catch (const std::bad_alloc&) {
    throw;  // The C++ runtime's own types match across libraries.
  } catch (const QPDFExc& error) {
    if (error.getErrorCode() != qpdf_e_unsupported) return damaged(error.getMessageDetail());
    return {Status::unsupported, "the PDF cannot be opened (" + error.getMessageDetail() + ")",
            "save a plain copy from a program that shows it"};
  } catch (const std::exception& error) {
    return damaged(error.what());
  }
}

}  // namespace recto::pdf
