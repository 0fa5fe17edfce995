#include "engine/engine.hpp"

#include <utility>

#include "base/cpu_count.hpp"
#include "model/search.hpp"

namespace recto {

EngineCore::EngineCore(const EngineConfig& options)
    : kernels_(kernels_for(best_isa())),
      limits_(options.limits),
      restricts_characters_(!options.decode.whitelist.empty() || !options.decode.blacklist.empty()),
      pool_(thread_count(options.threads)) {
  const std::vector<std::string> folders = model_folders(options.model_folder);
  for (auto& [name, model] : load_languages(options.languages, folders, limits_)) {
    const Decoder decoder(model, options.decode);
    languages_.push_back({name, &script_of(model.charset()), is_vertical_model(name), model,
                          Network(model.weights(), kernels_), decoder,
                          restricts_characters_ ? Decoder(model, {}) : decoder});
  }
  accelerator_ = make_accelerator(options.device ? *options.device : default_device(), host());
}

Host EngineCore::host() const {
  Host host{{}, kernels_, pool_.size()};
  for (const Language& language : languages_) {
    host.models.push_back({&language.model.weights(), &language.network});
  }
  return host;
}

}  // namespace recto
