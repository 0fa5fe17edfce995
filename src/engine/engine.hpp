// All that reading needs and that outlasts a page: models, kernels, threads and limits.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "base/thread_pool.hpp"
#include "decode/decoder.hpp"
#include "detect/detector.hpp"
#include "device/devices.hpp"
#include "kernels/kernels.hpp"
#include "model/model.hpp"
#include "model/profile.hpp"
#include "model/search.hpp"
#include "network/network.hpp"

namespace recto {

struct EngineConfig {
  std::string languages{automatic_name};  // Or as in "eng+deu".
  std::string model_folder;               // Searched before the usual ones.
  int threads = 0;                        // 0 for as many as there are CPUs to use.
  std::optional<DeviceChoice> device{};   // By default, default_device().
  DecodeOptions decode;
  Limits limits;
};

// A model, loaded and ready to read with.
struct Language {
  std::string name;
  const ScriptProfile* script;  // Of most of its letters.
  bool vertical;                // It reads columns, turned anticlockwise.
  Model model;
  Network network;
  Decoder decoder;
  Decoder unrestricted;  // With no whitelist or blacklist, which would make good text read badly.
  Decoder latin_only;    // Without the built-in model's marks for other scripts.
  int first_name;        // Among the engine's language_names(). The decoder's others follow.
  bool any_language;     // The user named none for it, so it reports those that it finds.
};

// What the public Engine and recto_engine hold. Immutable, so threads may share one.
class EngineCore {
 public:
  explicit EngineCore(const EngineConfig& options);

  // Whether the user left it to each page which models are to read it.
  [[nodiscard]] bool chooses_models() const { return config_.languages == automatic_name; }
  // An engine with the same settings and threads, but other languages and no device. It is made on
  // first use, and lives as long as this one.
  [[nodiscard]] const EngineCore& with_languages(const std::string& languages) const;
  // Whether its other models are only for the words that the built-in one cannot read.
  [[nodiscard]] bool only_fills_in() const { return only_fills_in_; }
  [[nodiscard]] const ModelFolders& folders() const { return folders_; }

  // At least 1. The first is the main one.
  [[nodiscard]] size_t language_count() const { return named_; }
  // Whether language(language_count()) is the built-in model, which nobody named. It reads the
  // Latin words that a distribution's model would take for digits or letters of its own script.
  [[nodiscard]] bool implies_latin() const { return languages_.size() > named_; }
  [[nodiscard]] const Language& language(size_t index) const { return languages_[index]; }
  // Of all that the models may read.
  [[nodiscard]] const std::vector<std::string>& language_names() const { return names_; }
  [[nodiscard]] const Kernels& kernels() const { return kernels_; }
  [[nodiscard]] ThreadPool& pool() const { return *pool_; }
  [[nodiscard]] const Limits& limits() const { return config_.limits; }
  // Whether there is a whitelist or a blacklist.
  [[nodiscard]] bool restricts_characters() const { return restricts_characters_; }
  // Null if the CPU does everything.
  [[nodiscard]] Accelerator* accelerator() const { return accelerator_.get(); }
  [[nodiscard]] Host host() const;
  // Made when it is first needed, which on a clean page is never.
  [[nodiscard]] const Detector& detector() const;

 private:
  EngineCore(const EngineCore& parent, const std::string& languages);
  void load_models();

  EngineConfig config_;
  ModelFolders folders_;
  Kernels kernels_;
  bool only_fills_in_ = false;
  bool restricts_characters_;
  std::vector<Language> languages_;
  size_t named_ = 0;
  std::vector<std::string> names_;
  std::unique_ptr<Accelerator> accelerator_;
  std::shared_ptr<ThreadPool> pool_;
  mutable std::mutex others_mutex_;
  mutable std::map<std::string, std::unique_ptr<const EngineCore>> others_;
  mutable std::mutex detector_mutex_;
  mutable std::optional<Detector> detector_;
};

}  // namespace recto
