// Tells a caller how far the reading of one page has got.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>

namespace recto {

// Any thread may call any method. The listener gets rising percentages, one call at a time.
class Progress {
 public:
  // Where the stages end on an ordinary page, by their share of its time.
  static constexpr int decoded = 10;
  static constexpr int laid_out = 25;
  static constexpr int read_once = 85;
  static constexpr int read_again = 95;

  // The page is read as so many `parts`, one after another.
  Progress(std::function<void(int)> listener, int parts)
      : listener_(std::move(listener)), parts_(parts) {}

  void reach(int percent);  // Of the present part.
  // From laid_out to read_once.
  void expect_lines(int64_t count);
  void count_line();
  void end_part();

 private:
  void tell(int percent);

  std::mutex mutex_;
  std::function<void(int)> listener_;
  int parts_;
  int parts_done_ = 0;
  int told_ = -1;
  int64_t lines_ = 0;
  int64_t lines_done_ = 0;
};

}  // namespace recto
