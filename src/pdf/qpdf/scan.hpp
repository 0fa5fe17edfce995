// Takes an image out of a PDF, if its colours need nothing that only a renderer has.
#pragma once

#include <optional>

#include "pdf/qpdf/interpreter.hpp"

namespace recto::pdf {

// In two steps, so that threads need not take turns while they decompress.
class ScanExtraction {
 public:
  // Copies what it needs from the image's file.
  ScanExtraction(const PlacedImage& image, Budget& budget);

  [[nodiscard]] bool is_possible() const { return scan_.has_value(); }
  // Touches no object of that file. Damaged data comes out short.
  std::optional<Scan> finish(Budget& budget);

 private:
  QPDF holder_;
  Object stream_;  // With the filters that are not the image's own coding.
  std::optional<Scan> scan_;
};

}  // namespace recto::pdf
