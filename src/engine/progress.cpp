#include "engine/progress.hpp"

namespace recto {

void Progress::reach(int percent) {
  const std::lock_guard lock(mutex_);
  tell(percent);
}

void Progress::expect_lines(int64_t count) {
  const std::lock_guard lock(mutex_);
  lines_ = count;
  lines_done_ = 0;
  tell(laid_out);
}

// Lines that are read before expect_lines(), or a second time, do not count.
void Progress::count_line() {
  const std::lock_guard lock(mutex_);
  if (++lines_done_ <= lines_) tell(laid_out + int((read_once - laid_out) * lines_done_ / lines_));
}

void Progress::end_part() {
  const std::lock_guard lock(mutex_);
  tell(100);
  ++parts_done_;
}

void Progress::tell(int percent) {
  const int overall = int((int64_t{parts_done_} * 100 + percent) / parts_);
  if (overall > told_) listener_(told_ = overall);
}

}  // namespace recto
