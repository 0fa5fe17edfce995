#include "cli/common/status_line.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdint>

#include "cli/common/program.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

constexpr double seconds_between_updates = 0.1;

size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

std::string clock_time(double seconds) {
  const auto whole = int64_t(seconds + 0.999);
  const auto two_digits = [](int64_t value) {
    return right_aligned(std::to_string(value), 2, '0');
  };
  const std::string minutes =
      whole < 3600 ? std::to_string(whole / 60)
                   : std::to_string(whole / 3600) + ':' + two_digits(whole / 60 % 60);
  return minutes + ':' + two_digits(whole % 60);
}

std::string with_bar(double fraction, const std::string& text, size_t columns) {
  constexpr size_t bar_columns = 24;
  if (text.size() + bar_columns + 3 > columns) return text.substr(0, columns);
  std::string bar(size_t(fraction * bar_columns), '#');
  bar.resize(bar_columns, '-');
  return '[' + bar + "] " + text;
}

StatusLine::StatusLine(bool wanted) : enabled_(wanted && isatty(STDERR_FILENO) != 0) {}

void StatusLine::update(const std::function<std::string(size_t columns)>& text_for) {
  if (!enabled_) return;
  const double now = seconds();
  if (now < (shown_ ? last_drawn_ : 0) + seconds_between_updates) return;
  // Spaces do the clearing, as every terminal understands them. The last column would wrap.
  const size_t columns = terminal_columns() - 1;
  std::string line = text_for(columns);
  line.resize(columns, ' ');
  write_all(STDERR_FILENO, '\r' + line);
  shown_ = true;
  last_drawn_ = now;
}

void StatusLine::hide() {
  if (shown_) write_all(STDERR_FILENO, '\r' + std::string(terminal_columns() - 1, ' ') + '\r');
  shown_ = false;
}

double StatusLine::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

}  // namespace recto::cli
