#include "model/model.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/file.hpp"
#include "base/text.hpp"
#include "model/built_in.hpp"
#include "model/file_format.hpp"

namespace recto {
namespace {

Dawg read_dictionary(std::span<const uint8_t> component, int characters) {
  if (component.empty()) return {};
  ByteReader reader(component, Status::bad_model, "a dictionary");
  return {reader, characters};
}

FileBytes open_model_file(const std::string& path, const Limits& limits) {
  try {
    return FileBytes::open(path, limits.model_bytes);
  } catch (const Error& error) {
    if (error.status() != Status::limit) throw;
    std::error_code is_pipe;
    const auto size = int64_t(std::filesystem::file_size(path, is_pipe));
    const Excess excess{Limit::model_bytes, std::max(size - 1, limits.model_bytes) + 1,
                        limits.model_bytes};
    throw Error(excess, "the model has", "check that it is the right file").in_file(path);
  }
}

// The contents point into the file, so one object owns both.
Model make_model(FileBytes file, const std::string& name) {
  struct Owner {
    FileBytes file;
    Model::Contents contents;
  };
  const auto owner = std::make_shared<Owner>(Owner{std::move(file), {}});
  try {
    owner->contents = parse_components(find_components(owner->file.bytes())).contents;
  } catch (const Error& error) {
    const char* const remedy = error.status() == Status::unsupported
                                   ? "use a language model from your distribution or tessdata_fast"
                                   : "install or download the model again";
    throw error.in_file(name).with_remedy(remedy);
  }
  return Model({owner, &owner->contents});
}

}  // namespace

ParsedModel parse_components(const ModelParts& components) {
  if (components.network.empty()) {
    throw Error(Status::unsupported, "it has no LSTM network, so it cannot read text");
  }
  ParsedModel parsed;
  Model::Contents& contents = parsed.contents;
  ByteReader network(components.network, Status::bad_model, "the network");
  contents.weights = read_network(network);

  // Early models keep the character set and the recoder inside the network's component.
  const bool embedded = components.charset.empty() || components.recoder.empty();
  std::string_view charset_text = as_text(embedded ? network.rest() : components.charset);
  parsed.charset_text = charset_text;
  contents.charset = parse_charset(charset_text);
  parsed.charset_text.remove_suffix(charset_text.size());
  if (embedded) network.take(network.rest().size() - charset_text.size());
  const int characters = int(contents.charset.size());
  const int classes = contents.weights.classes();

  network.take(network.u32());  // A description of the layers.
  const uint32_t flags = network.u32();
  parsed.training_iteration = network.u32();
  parsed.sample_iteration = network.u32();
  const uint32_t null_class = network.u32();
  if (null_class >= uint32_t(classes)) throw Error(Status::bad_model, "the network is malformed");
  contents.weights.null_class = int(null_class);
  network.take(12);  // The optimiser's settings.

  ByteReader recoder(embedded ? network.rest() : components.recoder, Status::bad_model,
                     "the recoder");
  contents.recoder = (flags & network_has_recoder) != 0
                         ? Recoder::parse(recoder, characters, classes)
                         : Recoder::identity(characters, classes);
  contents.dictionaries = {.words = read_dictionary(components.words, characters),
                           .numbers = read_dictionary(components.numbers, characters),
                           .punctuation = read_dictionary(components.punctuation, characters)};
  contents.config = parse_config(as_text(components.config));
  contents.profile = profile_of(as_text(components.version));
  return parsed;
}

Model load_model(const std::string& path, const Limits& limits) {
  return make_model(open_model_file(path, limits), path);
}

Model parse_model(std::vector<uint8_t> bytes, const std::string& name) {
  return make_model(FileBytes::own(std::move(bytes)), name);
}

Model built_in_model() {
  return make_model(FileBytes::borrow(latin_file()), std::string(built_in_name));
}

}  // namespace recto
