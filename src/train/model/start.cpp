#include "train/model/start.hpp"

#include <algorithm>
#include <filesystem>

#include "model/built_in.hpp"
#include "model/search.hpp"

namespace recto::train {
namespace {

namespace fs = std::filesystem;

constexpr const char* give_companion = "give --traineddata the file that lstmtraining was given";

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) && !fs::is_directory(path, ignored);
}

// A checkpoint, or an unpacked lstm component, begins with the outermost layer.
bool is_bare_network(std::span<const uint8_t> file) {
  using std::string_view_literals::operator""sv;
  return as_text(file).starts_with("\0\6\0\0\0Series"sv);
}

// Empty for the built-in model.
std::string path_of(const std::string& name, const ModelFolders& folders) {
  if (is_file(name)) return name;
  const bool is_path = name.ends_with("checkpoint") || name.starts_with('.') ||
                       (name.find('/') != std::string::npos && !name.starts_with("script/") &&
                        !name.starts_with("tesseract/"));
  if (is_path && !is_file(name + ".traineddata")) {
    throw Error({Status::no_model, "no such model file", "check the path", name});
  }
  return is_path ? name + ".traineddata" : find_model(name, folders);
}

// tesstrain keeps data/NAME/checkpoints/NAME_... beside data/NAME/NAME.traineddata.
std::string find_companion(const std::string& checkpoint) {
  const fs::path folder = fs::path(checkpoint).parent_path();
  std::string name = fs::path(checkpoint).filename().string();
  for (size_t end = 0; (end = name.find_last_of("_.")) != std::string::npos;) {
    name.resize(end);
    for (const fs::path& place : {folder, folder / "..", folder / name, folder / ".." / name}) {
      const fs::path model = place / (name + ".traineddata");
      if (is_file(model)) return model.string();
    }
  }
  throw Error({Status::no_model, "a checkpoint has no character set", give_companion, checkpoint});
}

int highest_class(const Model::Contents& model) {
  int highest = 0;
  for (int id = 0; id < int(model.charset.size()); ++id) {
    for (const int code : model.recoder.codes_of(id)) highest = std::max(highest, code);
  }
  return highest;
}

void parse_checkpoint(StartingModel& start) {
  start.components = find_components(start.companion.bytes());
  if (start.components.charset.empty() || start.components.recoder.empty()) {
    throw Error(Status::bad_model, "the character set is missing");
  }
  start.components.network = start.file.bytes();
  start.model = parse_components(start.components);
  if (highest_class(start.model.contents) + 1 != start.model.contents.weights.classes()) {
    throw Error(Status::bad_model, "the character set does not belong to the network");
  }
}

}  // namespace

StartingModel open_start(const std::string& name, const ModelFolders& folders,
                         const std::string& companion) {
  StartingModel start;
  start.path = path_of(name, folders);
  start.file = start.path.empty() ? FileBytes::borrow(latin_file())
                                  : FileBytes::open(start.path, Limits().model_bytes);
  if (start.path.empty()) start.path = built_in_name;
  if (as_text(start.file.bytes()).starts_with("Recto checkpoint")) {
    throw Error({Status::bad_model, "it is the state of an unfinished run",
                 "go on with fit --resume, or name the .partial.traineddata file beside it",
                 start.path});
  }
  const bool checkpoint = is_bare_network(start.file.bytes());
  if (checkpoint) {
    start.companion_path =
        companion.empty() ? find_companion(start.path) : path_of(companion, folders);
    start.companion = FileBytes::open(start.companion_path, Limits().model_bytes);
  }
  try {
    if (checkpoint) {
      parse_checkpoint(start);
    } else {
      start.components = find_components(start.file.bytes());
      start.model = parse_components(start.components);
    }
  } catch (const Error& error) {
    throw error.in_file(checkpoint ? start.path + " with " + start.companion_path : start.path)
        .with_remedy(checkpoint ? give_companion
                                : "name a language's model or an lstmtraining checkpoint");
  }
  return start;
}

FloatWeights float_weights(const StartingModel& start) {
  const Weights& stored = start.model.contents.weights;
  FloatWeights weights{stored.height, {}, stored.null_class};
  for (const Layer& layer : stored.layers) {
    weights.layers.push_back({layer.kind, {}, layer.footprint});
    for (const Matrix& matrix : layer.matrices) {
      weights.layers.back().matrices.push_back(
          {matrix.outputs, matrix.inputs, float_values(matrix)});
    }
  }
  return weights;
}

}  // namespace recto::train
