// A progress bar on the last line of a terminal.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace recto::cli {

// `fraction` of the work took `seconds`. At most `columns` wide.
std::string progress_line(double fraction, size_t pages, double seconds, size_t columns);

// Shows nothing unless standard error is a terminal, nor for a run that is over in a moment.
class Progress {
 public:
  explicit Progress(bool wanted);
  ~Progress() { hide(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void update(double fraction, size_t pages);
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
