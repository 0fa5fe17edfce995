// The last line of a terminal, redrawn while work goes on.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>

namespace recto::cli {

// "4:07" or "1:04:07", rounded up.
std::string clock_time(double seconds);

// `text` behind a bar if both fit, and at most `columns` wide.
std::string with_bar(double fraction, const std::string& text, size_t columns);

// Shows nothing unless standard error is a terminal, nor for a run that is over in a moment.
class StatusLine {
 public:
  explicit StatusLine(bool wanted);
  ~StatusLine() { hide(); }
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;

  // Draws text_for(columns), if it is time to.
  void update(const std::function<std::string(size_t columns)>& text_for);
  // Clears the line for something else to be printed. The next update draws it again.
  void hide();
  [[nodiscard]] double seconds() const;

 private:
  bool enabled_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double last_drawn_ = 0;
};

}  // namespace recto::cli
