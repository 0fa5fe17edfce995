// The course of a training run, as a table and as a picture.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace recto::train {

struct LogRow {
  int64_t lines = 0;  // Trained on so far.
  double epoch = 0;
  double seconds = 0;
  double loss = 0;
  double train_error = 0;  // In percent of characters, as is the next.
  std::optional<double> eval_error;
};

std::string csv_log(std::span<const LogRow> rows);

// Both errors over the epochs, with the best evaluation marked.
std::string svg_curve(std::span<const LogRow> rows);

}  // namespace recto::train
