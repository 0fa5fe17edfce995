#include "cli/recto/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "cli/common/console.hpp"

namespace recto::cli {
namespace {

constexpr double seconds_between_updates = 0.1;

std::string clock_time(double seconds) {
  const auto whole = int64_t(seconds + 0.999);
  const auto two_digits = [](int64_t value) { return std::to_string(100 + value).substr(1); };
  const std::string minutes =
      whole < 3600 ? std::to_string(whole / 60)
                   : std::to_string(whole / 3600) + ':' + two_digits(whole / 60 % 60);
  return minutes + ':' + two_digits(whole % 60);
}

size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

std::string progress_line(double fraction, size_t pages, double seconds, size_t columns) {
  constexpr size_t bar_columns = 24;
  std::string line = std::to_string(int(fraction * 100)) + "%  " + counted(pages, "page") + "  " +
                     fixed(double(pages) / seconds, 1) + " pages/s  " +
                     clock_time(seconds * (1 - fraction) / fraction) + " left";
  if (line.size() + bar_columns + 3 <= columns) {
    std::string bar(size_t(fraction * bar_columns), '#');
    bar.resize(bar_columns, '-');
    line = '[' + bar + "] " + line;
  }
  return line.substr(0, columns);
}

Progress::Progress(bool wanted) : enabled_(wanted && isatty(STDERR_FILENO) != 0) {}

void Progress::update(double fraction, size_t pages) {
  if (!enabled_ || fraction <= 0 || fraction >= 1) return;
  const double now = seconds();
  if (now < (shown_ ? last_drawn_ : 0) + seconds_between_updates) return;
  // Spaces do the clearing, as every terminal understands them. The last column would wrap.
  const size_t columns = terminal_columns() - 1;
  std::string line = progress_line(fraction, pages, now, columns);
  line.resize(columns, ' ');
  write_all(STDERR_FILENO, '\r' + line);
  shown_ = true;
  last_drawn_ = now;
}

void Progress::hide() {
  if (shown_) write_all(STDERR_FILENO, '\r' + std::string(terminal_columns() - 1, ' ') + '\r');
  shown_ = false;
}

double Progress::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

}  // namespace recto::cli
