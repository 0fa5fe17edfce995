// Lines that are ready for training, kept on disk so that memory does not grow with their number.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/plane.hpp"

namespace recto::train {

struct ReadyLine {
  Plane pixels;  // Of the model's height.
  std::string text;
  std::vector<int> labels;  // None for a line that is only read.
};

// What is kept in memory of each line.
struct SpooledLine {
  int64_t offset;
  int width;
  int fewest_steps;
  uint32_t checksum;  // Of the pixels and the text.
};

class Spool {
 public:
  // The file is made in `folder` and has no name, so that nothing is left of it after a kill.
  explicit Spool(std::string folder);
  ~Spool();
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;

  SpooledLine add(const ReadyLine& line);
  // Threads may read at once.
  [[nodiscard]] ReadyLine read(const SpooledLine& spooled) const;

 private:
  [[noreturn]] void fail(const char* action) const;

  std::string folder_;
  int descriptor_ = -1;
  int64_t size_ = 0;
};

}  // namespace recto::train
