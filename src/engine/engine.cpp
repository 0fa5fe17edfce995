#include "engine/engine.hpp"

#include <algorithm>
#include <utility>

#include "base/cpu_count.hpp"

namespace recto {
namespace {

bool lacks_latin(const NamedModel& named) {
  return !named.is_users && !is_vertical_model(named.name) &&
         !find_character(named.model.charset(), "a");
}

}  // namespace

EngineCore::EngineCore(const EngineConfig& options)
    : config_(options),
      folders_(model_folders(options.model_folder)),
      kernels_(kernels_for(best_isa())),
      restricts_characters_(!options.decode.whitelist.empty() || !options.decode.blacklist.empty()),
      pool_(std::make_shared<ThreadPool>(thread_count(options.threads))) {
  load_models();
  accelerator_ = make_accelerator(options.device ? *options.device : default_device(), host());
}

EngineCore::EngineCore(const EngineCore& parent, const std::string& languages)
    : config_(parent.config_),
      folders_(parent.folders_),
      kernels_(parent.kernels_),
      only_fills_in_(languages.starts_with(automatic_name)),
      restricts_characters_(parent.restricts_characters_),
      pool_(parent.pool_) {
  config_.languages = languages;
  load_models();
}

void EngineCore::load_models() {
  DecodeOptions without_marks = config_.decode;
  without_marks.script_marks = false;
  std::vector<NamedModel> models = load_languages(config_.languages, folders_, limits());
  named_ = models.size();
  if (std::ranges::all_of(models, lacks_latin) && !restricts_characters_)
    models.push_back(load_languages(automatic_name, folders_, limits())[0]);
  for (const NamedModel& each : models) {
    const Model& model = each.model;
    const Decoder decoder(model, config_.decode, each.languages);
    languages_.push_back(
        {each.name, &script_of(model.charset()), is_vertical_model(each.name), model,
         Network(model.weights(), kernels_), decoder,
         restricts_characters_ ? Decoder(model, {}, each.languages) : decoder,
         model.family().multilingual ? Decoder(model, without_marks, each.languages) : decoder,
         int(names_.size()), each.languages.empty()});
    for (const NgramModel* language : decoder.languages()) names_.emplace_back(language->name());
    if (decoder.languages().empty()) names_.push_back(each.name);
  }
}

const EngineCore& EngineCore::with_languages(const std::string& languages) const {
  const std::lock_guard lock(others_mutex_);
  std::unique_ptr<const EngineCore>& other = others_[languages];
  if (!other) other.reset(new EngineCore(*this, languages));
  return *other;
}

const Detector& EngineCore::detector() const {
  const std::lock_guard lock(detector_mutex_);
  return detector_ ? *detector_ : detector_.emplace(kernels_);
}

Host EngineCore::host() const {
  Host host{{}, kernels_, pool_->size()};
  for (const Language& language : languages_) {
    host.models.push_back({&language.model.weights(), &language.network});
  }
  return host;
}

}  // namespace recto
