// All that a run says on standard error: failures, warnings, progress, timings and a summary.
#pragma once

#include <recto/recto.hpp>

#include <string>
#include <utility>
#include <vector>

#include "cli/common/status_line.hpp"
#include "cli/recto/plan.hpp"
#include "cli/recto/settings.hpp"

namespace recto::cli {

// "recto: MESSAGE".
void print_message(const std::string& message);

class Report {
 public:
  Report(const Settings& settings, const Plan& plan);

  void error(const std::string& message);
  void warning(const std::string& name, std::string_view message);
  // `part` of the current input, from 0 to 1, has now been dealt with.
  void page_read(const Page& page, const std::string& name, double part);
  void input_ended(bool failed);
  void add_time(std::string_view stage, double seconds);
  // Before anything else is written to the terminal.
  void hide_progress() { progress_.hide(); }
  [[nodiscard]] double seconds() const { return progress_.seconds(); }

  // Returns whether all went well.
  bool finish();

 private:
  void print_timings() const;
  [[nodiscard]] std::string summary() const;

  const Settings& settings_;
  StatusLine progress_;
  size_t inputs_ = 0;
  size_t inputs_ended_ = 0;
  size_t inputs_failed_ = 0;
  size_t inputs_skipped_;
  size_t pages_ = 0;
  bool any_error_ = false;
  std::vector<std::pair<std::string, double>> times_;
};

}  // namespace recto::cli
