// Errors by edit distance, summed over lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace recto::train {

// A run of matching characters, or of edits. The two kinds alternate.
struct AlignedRun {
  std::u32string truth;
  std::u32string reading;
  int edits = 0;  // 0 if the two are the same.
};

// The cheapest edits that turn a truth into its reading.
std::vector<AlignedRun> align(std::u32string_view truth, std::u32string_view reading);

// As texts are compared: in normal form C, with white space collapsed and without direction marks.
std::u32string comparable(std::string_view text);

struct Errors {
  int64_t edits = 0;
  int64_t length = 0;  // Of the truth.

  [[nodiscard]] double percent() const {
    return length == 0 ? 0 : 100.0 * double(edits) / double(length);
  }
};

// A run of wrong characters between right ones. Either side may be empty.
struct Confusion {
  std::string truth;
  std::string reading;
  int64_t count = 0;
};

class ErrorCounter {
 public:
  // Returns the character errors of this line.
  Errors add(std::string_view truth, std::string_view reading);

  [[nodiscard]] int64_t lines() const { return lines_; }
  [[nodiscard]] int64_t perfect_lines() const { return perfect_lines_; }
  [[nodiscard]] Errors characters() const { return characters_; }
  [[nodiscard]] Errors words() const { return words_; }
  // The commonest first.
  [[nodiscard]] std::vector<Confusion> confusions(size_t most) const;

 private:
  int64_t lines_ = 0;
  int64_t perfect_lines_ = 0;
  Errors characters_;
  Errors words_;
  std::map<std::pair<std::string, std::string>, int64_t> confusions_;
};

}  // namespace recto::train
