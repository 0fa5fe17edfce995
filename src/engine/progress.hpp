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

  // Of the present part.
  void reach(int percent) {
    const std::lock_guard lock(mutex_);
    tell(percent);
  }

  // From laid_out to read_once.
  void expect_lines(int64_t count) {
    const std::lock_guard lock(mutex_);
    lines_ = count;
    lines_done_ = 0;
    tell(laid_out);
  }

  // Lines that are read before expect_lines(), or a second time, do not count.
  void count_line() {
    const std::lock_guard lock(mutex_);
    if (++lines_done_ <= lines_)
      tell(laid_out + int((read_once - laid_out) * lines_done_ / lines_));
  }

  void end_part() {
    const std::lock_guard lock(mutex_);
    tell(100);
    ++parts_done_;
  }

 private:
  void tell(int percent) {
    const int overall = int((int64_t{parts_done_} * 100 + percent) / parts_);
    if (overall > told_) listener_(told_ = overall);
  }

  std::mutex mutex_;
  std::function<void(int)> listener_;
  int parts_;
  int parts_done_ = 0;
  int told_ = -1;
  int64_t lines_ = 0;
  int64_t lines_done_ = 0;
};

}  // namespace recto
