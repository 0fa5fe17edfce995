// A PDF, opened for reading.
#pragma once

#include <string>

#include "base/file.hpp"
#include "image/image.hpp"
#include "image/page_container.hpp"

namespace recto::pdf {

class Document : public PageContainer {
 public:
  [[nodiscard]] const InputFile& file() const { return file_; }
  // Empty if the file opens without one.
  [[nodiscard]] const std::string& password() const { return password_; }

 private:
  InputFile file_;
  std::string password_;
};

// Null if the image is not a PDF. It lasts as long as any copy of the image.
inline const Document* document_of(const Image& image) {
  return dynamic_cast<const Document*>(image.container());
}

}  // namespace recto::pdf
