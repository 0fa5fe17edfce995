// The columns of a strip that have no ink.
#pragma once

#include <vector>

#include "decode/reading.hpp"
#include "kernels/image_kernels.hpp"
#include "network/strip.hpp"

namespace recto {

class BlankColumns {
 public:
  BlankColumns() = default;
  // Finds them, and takes the middle out of the wide ones: the models never saw a wide gap or
  // margin in training, and read marks into one.
  BlankColumns(const ImageKernels& kernels, Strip& strip);

  // The network runs short words and numbers together across a gap that is plainly a space.
  void add_missing_spaces(Reading& reading) const;

  // From the strip's columns to a frame in which the strip, at its full width, spans `left` to
  // `right`.
  void restore_columns(Reading& reading, int left, int right) const;

 private:
  struct Blank {
    int left = 0;  // Columns of the narrowed strip.
    int right = 0;
    int removed = 0;
  };

  void narrow(Plane& pixels);
  [[nodiscard]] int gap_between(const ReadCharacter& a, const ReadCharacter& b) const;

  std::vector<Blank> blanks_;
  Point full_size_;
};

}  // namespace recto
