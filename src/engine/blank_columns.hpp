// Corrects a reading by the blanks of its NormalisedLine.
#pragma once

#include <vector>

#include "decode/reading.hpp"
#include "network/strip.hpp"

namespace recto {

class BlankColumns {
 public:
  BlankColumns(std::vector<Blank> blanks, Point full_size)
      : blanks_(std::move(blanks)), full_size_(full_size) {}

  // The network runs short words and numbers together across a gap that is plainly a space.
  void add_missing_spaces(Reading& reading) const;

  // From the strip's columns to a frame in which the strip, at its full width, spans `left` to
  // `right`.
  void restore_columns(Reading& reading, int left, int right) const;

 private:
  [[nodiscard]] int gap_between(const ReadCharacter& a, const ReadCharacter& b) const;

  std::vector<Blank> blanks_;
  Point full_size_;
};

}  // namespace recto
