// What recto-train fit says while it works.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

#include "cli/common/status_line.hpp"
#include "train/learn/trainer.hpp"

namespace recto::cli {

// Writes to standard error. Threads may call it at once.
class FitReport {
 public:
  // Introduces the run, which goes on from `first_line`.
  FitReport(const train::TrainingRun& run, int64_t first_line, bool quiet);

  void after_batch(int64_t lines);
  void after_validation(const train::LogRow& row, bool best);

 private:
  [[nodiscard]] std::string time_left() const;

  const train::TrainingRun& run_;
  bool quiet_;
  int64_t first_line_;
  int64_t lines_;
  std::mutex mutex_;
  StatusLine status_;
};

// If the model is of no use.
std::optional<std::string> fit_warning(const train::State& state);

// What came of a finished run, for standard output.
std::string fit_summary(const train::TrainingRun& run, const train::State& state,
                        const train::LogRow& kept, const std::string& model);

}  // namespace recto::cli
