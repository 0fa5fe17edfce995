// How a model did on a set of lines, for people to read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "train/report/error_counter.hpp"
#include "train/truth/truth.hpp"

namespace recto::train {

class Evaluation {
 public:
  // Keeps no more than `worst` lines, whatever the size of the set.
  Evaluation(std::string model_name, size_t worst);

  void add(const TruthLine& line, std::string_view reading);
  // Counts a line or a file that could not be used.
  void leave_out() { ++left_out_; }
  // Those of the truth that the model cannot print.
  void set_unknown_characters(std::vector<std::string> unknown) { unknown_ = std::move(unknown); }

  [[nodiscard]] bool empty() const { return counter_.lines() == 0; }
  [[nodiscard]] int64_t left_out() const { return left_out_; }
  [[nodiscard]] bool flawless() const { return counter_.characters().edits == 0; }

  [[nodiscard]] std::string summary() const;
  // The summary and the lines with the most errors. It needs no other file, and runs no script.
  [[nodiscard]] std::string web_page() const;

 private:
  struct BadLine {
    std::string origin;
    std::string truth;
    std::string reading;
    Errors errors;
    std::vector<uint8_t> png;
  };

  [[nodiscard]] std::vector<std::pair<std::string, std::string>> figures() const;

  std::string model_name_;
  size_t most_kept_;
  ErrorCounter counter_;
  int64_t left_out_ = 0;
  std::vector<std::string> unknown_;
  std::vector<BadLine> worst_;  // The worst first.
};

}  // namespace recto::train
