#include "cli/train/fit_report.hpp"

#include <unistd.h>

#include <algorithm>

#include "cli/common/console.hpp"
#include "cli/common/text.hpp"
#include "train/report/plain_text.hpp"

namespace recto::cli {
namespace {

constexpr size_t fewest_steady_judges = 20;
constexpr double unusable_error = 50;

std::string percent(double value) { return fixed(value, 2) + '%'; }

std::string epoch_of(const train::LogRow& row) {
  return fixed(row.epoch, row.epoch == double(int64_t(row.epoch)) ? 0 : 2);
}

std::string table_row(std::initializer_list<std::string> cells) {
  constexpr size_t cell_columns = 12;
  std::string row;
  for (const std::string& cell : cells) {
    row += std::string(cell_columns - std::min(cell.size(), cell_columns - 1), ' ') + cell;
  }
  return row;
}

std::string judging_lines(const train::Lessons& lessons) {
  const size_t count = lessons.judging.size();
  switch (lessons.judges) {
    case train::Judges::given:
      return counted(count, "evaluation line");
    case train::Judges::held_out:
      return counted(count, "held-out line");
    case train::Judges::training:
      break;
  }
  return "the training lines";
}

void introduce(const train::Course& course, int64_t first_line) {
  const auto say = [](const std::string& line) { write_line(STDERR_FILENO, line); };
  const size_t set_size = course.lessons.training.size();
  say("Training on " + counted(set_size, "line") + " for " +
      (course.schedule.may_stop_early() ? "up to " : "") +
      counted(size_t(course.schedule.epochs()), "epoch") + ", and judging by " +
      judging_lines(course.lessons) + '.');
  if (const std::vector<std::string>& taught = course.lessons.taught; !taught.empty()) {
    say(counted(taught.size(), "new character") + ": " + train::character_list(taught));
  }
  if (!course.lessons.untaught.empty()) {
    say("Not learnt, since only lines that are held out or left out have them: " +
        train::character_list(course.lessons.untaught));
  }
  if (course.lessons.judging.size() < fewest_steady_judges) {
    say("The error of so few lines is only a rough guide.");
  }
  if (first_line > 0) say("Resuming after " + counted(size_t(first_line), "line") + '.');
  say("");
  say(table_row({"epoch", "loss", "train CER", "eval CER", "time left"}));
}

}  // namespace

FitReport::FitReport(const train::Course& course, int64_t first_line, bool quiet)
    : course_(course), quiet_(quiet), first_line_(first_line), lines_(first_line), status_(!quiet) {
  if (!quiet) introduce(course, first_line);
}

void FitReport::after_batch(int64_t lines) {
  const std::lock_guard lock(mutex_);
  lines_ = lines;
  status_.update([&](size_t columns) {
    const double fraction = double(lines) / double(course_.schedule.total_lines());
    const double rate = double(lines - first_line_) / status_.seconds();
    return with_bar(fraction,
                    std::to_string(int(fraction * 100)) + "%  " + fixed(rate, 0) + " lines/s  " +
                        time_left() + " left",
                    columns);
  });
}

void FitReport::after_judging(const train::LogRow& row, bool best) {
  if (quiet_) return;
  const std::lock_guard lock(mutex_);
  const bool trained = row.lines > 0;
  status_.hide();
  write_line(STDERR_FILENO, table_row({epoch_of(row), trained ? fixed(row.loss, 3) : "-",
                                       trained ? percent(row.train_error) : "-",
                                       percent(*row.eval_error), trained ? time_left() : "-"}) +
                                (best ? "  best" : ""));
}

std::string FitReport::time_left() const {
  if (lines_ == first_line_) return "-";
  const int64_t left = course_.schedule.total_lines() - lines_;
  return clock_time(status_.seconds() * double(left) / double(lines_ - first_line_));
}

std::optional<std::string> fit_warning(const train::State& state) {
  if (*state.best_row().eval_error < unusable_error) return std::nullopt;
  return "the new model gets most characters wrong; check that the texts belong to their images, "
         "and use more lines or more --epochs";
}

std::string fit_summary(const train::Course& course, const train::State& state,
                        const std::string& model) {
  const train::LogRow& best = state.best_row();
  const std::string error =
      percent(*best.eval_error) + " character error on " + judging_lines(course.lessons);
  if (best.lines == 0) {
    return model + " has the weights that it started with: no epoch did better than their " +
           error + ".\n";
  }
  return model + ": " + error + " after epoch " + epoch_of(best) + ", from " +
         percent(*state.log.front().eval_error) + ".\n";
}

}  // namespace recto::cli
