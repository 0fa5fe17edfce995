#include "cli/train/fit_report.hpp"

#include <unistd.h>

#include <algorithm>

#include "cli/common/program.hpp"
#include "cli/common/text.hpp"
#include "train/report/plain_text.hpp"

namespace recto::cli {
namespace {

constexpr size_t fewest_steady_lines = 20;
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

std::string validation_lines(const train::Dataset& dataset) {
  const size_t count = dataset.validation.size();
  switch (dataset.validation_source) {
    case train::ValidationSource::given:
      return counted(count, "evaluation line");
    case train::ValidationSource::held_out:
      return counted(count, "held-out line");
    case train::ValidationSource::training:
      break;
  }
  return "the training lines";
}

void introduce(const train::TrainingRun& run, int64_t first_line) {
  const auto say = [](const std::string& line) { write_line(STDERR_FILENO, line); };
  const size_t set_size = run.dataset.training.size();
  say("Training on " + counted(set_size, "line") + " for " +
      (run.schedule.may_stop_early() ? "up to " : "") +
      counted(size_t(run.schedule.epochs()), "epoch") + ", and judging by " +
      validation_lines(run.dataset) + '.');
  if (const std::vector<std::string>& taught = run.dataset.trained_characters; !taught.empty()) {
    say(counted(taught.size(), "new character") + ": " + train::character_list(taught));
  }
  if (!run.dataset.untrained_characters.empty()) {
    say("Not learnt, since only lines that are held out or left out have them: " +
        train::character_list(run.dataset.untrained_characters));
  }
  if (run.dataset.validation.size() < fewest_steady_lines) {
    say("The error of so few lines is only a rough guide.");
  }
  if (first_line > 0) say("Resuming after " + counted(size_t(first_line), "line") + '.');
  say("");
  say(table_row({"epoch", "loss", "train CER", "eval CER", "time left"}));
}

}  // namespace

FitReport::FitReport(const train::TrainingRun& run, int64_t first_line, bool quiet)
    : run_(run), quiet_(quiet), first_line_(first_line), lines_(first_line), status_(!quiet) {
  if (!quiet) introduce(run, first_line);
}

void FitReport::after_batch(int64_t lines) {
  const std::lock_guard lock(mutex_);
  lines_ = lines;
  status_.update([&](size_t columns) {
    const double fraction = double(lines) / double(run_.schedule.total_lines());
    const double rate = double(lines - first_line_) / status_.seconds();
    return with_bar(fraction,
                    std::to_string(int(fraction * 100)) + "%  " + fixed(rate, 0) + " lines/s  " +
                        time_left() + " left",
                    columns);
  });
}

void FitReport::after_validation(const train::LogRow& row, bool best) {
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
  const int64_t left = run_.schedule.total_lines() - lines_;
  return clock_time(status_.seconds() * double(left) / double(lines_ - first_line_));
}

std::optional<std::string> fit_warning(const train::State& state) {
  if (*state.best_row().eval_error < unusable_error) return std::nullopt;
  return "the new model gets most characters wrong; check that the texts belong to their images, "
         "and use more lines or more --epochs";
}

std::string fit_summary(const train::TrainingRun& run, const train::State& state,
                        const train::LogRow& kept, const std::string& model) {
  const std::string error =
      percent(*kept.eval_error) + " character error on " + validation_lines(run.dataset);
  if (kept.lines == 0) {
    return model + " has the weights that it started with: no epoch did better than their " +
           error + ".\n";
  }
  return model + ": " + error + " after epoch " + epoch_of(kept) + ", from " +
         percent(*state.log.front().eval_error) + ".\n";
}

}  // namespace recto::cli
