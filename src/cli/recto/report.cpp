#include "cli/recto/report.hpp"

#include <unistd.h>

#include <algorithm>
#include <ctime>

#include "cli/common/console.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

// `fraction` of the work is done.
void show_progress(StatusLine& line, double fraction, size_t pages) {
  if (fraction <= 0 || fraction >= 1) return;
  line.update([&](size_t columns) {
    const double seconds = line.seconds();
    return with_bar(fraction,
                    std::to_string(int(fraction * 100)) + "%  " + counted(pages, "page") + "  " +
                        fixed(double(pages) / seconds, 1) + " pages/s  " +
                        clock_time(seconds * (1 - fraction) / fraction) + " left",
                    columns);
  });
}

void print_time(std::string stage, double seconds) {
  const std::string time = fixed(seconds * 1000, 1) + " ms";
  stage.resize(std::max(stage.size() + 1, 30 - std::min<size_t>(time.size(), 30)), ' ');
  write_line(STDERR_FILENO, stage + time);
}

}  // namespace

void print_message(const std::string& message) { write_line(STDERR_FILENO, "recto: " + message); }

Report::Report(const Settings& settings, const Plan& plan)
    : settings_(settings), progress_(!settings.quiet), inputs_skipped_(plan.already_done) {
  for (const Task& task : plan.tasks) inputs_ += task.inputs.size();
  for (const std::string& problem : plan.problems) error(problem);
}

void Report::error(const std::string& message) {
  hide_progress();
  print_message(message);
  any_error_ = true;
}

void Report::warning(const std::string& name, std::string_view message) {
  if (settings_.quiet) return;
  hide_progress();
  print_message((name.empty() ? "" : name + ": ") + "warning: " + std::string(message));
}

void Report::page_read(const Page& page, const std::string& name, double part) {
  ++pages_;
  for (const auto& [stage, time] : page.stage_times()) add_time(stage, time);
  for (const Warning& found : page.warnings()) {
    if (found.kind != RECTO_WARNING_DAMAGED_IMAGE) warning(name, found.message);
  }
  show_progress(progress_, (double(inputs_ended_) + part) / double(inputs_), pages_);
}

void Report::input_ended(bool failed) {
  ++inputs_ended_;
  if (failed) ++inputs_failed_;
}

void Report::add_time(std::string_view stage, double seconds) {
  const auto known = std::ranges::find_if(times_, [&](const auto& t) { return t.first == stage; });
  (known != times_.end() ? *known : times_.emplace_back(stage, 0)).second += seconds;
}

bool Report::finish() {
  hide_progress();
  const bool long_run = !settings_.output_folder.empty() || settings_.resume;
  if (any_error_ ? inputs_ + inputs_skipped_ > 1 : long_run && !settings_.quiet)
    print_message(summary());
  if (settings_.timings) print_timings();
  return !any_error_;
}

void Report::print_timings() const {
  for (const auto& [stage, time] : times_) print_time(stage, time);
  print_time("total, CPU", double(std::clock()) / CLOCKS_PER_SEC);
  print_time("total, elapsed", seconds());
}

std::string Report::summary() const {
  std::string text = "read " + counted(pages_, "page") + " in " + fixed(seconds(), 1) + " s; " +
                     counted(inputs_ended_ - inputs_failed_, "file") + " done";
  if (inputs_skipped_ > 0) text += ", " + std::to_string(inputs_skipped_) + " done earlier";
  if (inputs_failed_ > 0) text += ", " + std::to_string(inputs_failed_) + " failed";
  return text;
}

}  // namespace recto::cli
