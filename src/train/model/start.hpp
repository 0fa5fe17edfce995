// The model that training starts from, in any of the forms that Tesseract's tools leave it in.
#pragma once

#include <span>
#include <string>

#include "base/file.hpp"
#include "model/file_format.hpp"
#include "model/search.hpp"
#include "train/model/float_weights.hpp"

namespace recto::train {

// It may be moved: what points into the files stays valid.
struct StartingModel {
  std::string path;
  FileBytes file;
  // If `file` is an lstmtraining checkpoint, the .traineddata file that has its other components.
  std::string companion_path;
  FileBytes companion;
  ModelParts components;
  ParsedModel model;
};

// The arguments are those of TrainableModel::from_file().
StartingModel open_start(const std::string& name, const ModelFolders& folders,
                         const std::string& companion);

FloatWeights float_weights(const StartingModel& start);

}  // namespace recto::train
