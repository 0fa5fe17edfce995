// Lines that are ready for training, kept on disk so that memory does not grow with their number.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "network/strip.hpp"

namespace recto::train {

struct PreparedLine {
  Strip strip;
  std::string text;
  std::vector<int> labels;  // None for a validation line.
  std::string styles{};     // As Sample's.
};

// What is kept in memory of each line.
struct StoredLine {
  int64_t offset;
  uint32_t bytes;
  int width;
  int fewest_steps;
  uint32_t checksum;  // Of the pixels and the text.
};

class LineStore {
 public:
  // The file is made in `folder` and has no name, so that nothing is left of it after a kill.
  explicit LineStore(std::string folder);
  ~LineStore();
  LineStore(const LineStore&) = delete;
  LineStore& operator=(const LineStore&) = delete;

  StoredLine add(const PreparedLine& line);
  // Threads may read at once.
  [[nodiscard]] PreparedLine read(const StoredLine& stored) const;

 private:
  [[noreturn]] void fail(const char* action) const;

  std::string folder_;
  int descriptor_ = -1;
  int64_t size_ = 0;
};

}  // namespace recto::train
