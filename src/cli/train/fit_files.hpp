// The files of a training run, which all lie beside the model that it makes.
#pragma once

#include <optional>
#include <string>

#include "cli/common/output_file.hpp"
#include "train/learn/checkpoint.hpp"
#include "train/model/trainable_model.hpp"

namespace recto::cli {

// Each appears whole or not at all. A model that is there already stays until finish().
class FitFiles {
 public:
  // Throws now if the model cannot be written, or another run is making it.
  FitFiles(const std::string& model, train::Precision precision);

  [[nodiscard]] std::string folder() const;
  [[nodiscard]] std::string checkpoint() const { return stem_ + ".checkpoint"; }
  [[nodiscard]] std::string best_so_far() const { return stem_ + ".partial.traineddata"; }

  // Nothing if there is no checkpoint.
  [[nodiscard]] std::optional<train::State> load(const train::RunIdentity& run,
                                                 const train::TrainableModel& trainable) const;
  void save(const train::RunIdentity& run, const train::TrainableModel& trainable,
            const train::State& state);
  // Writes the model, and removes what only an unfinished run needs.
  void finish(const train::TrainableModel& trainable, const train::State& state);

 private:
  void write_reports(const train::State& state) const;

  std::string stem_;
  train::Precision precision_;
  OutputFile model_;
  int64_t saved_best_ = 0;  // The lines that best_so_far() has learnt from.
};

}  // namespace recto::cli
