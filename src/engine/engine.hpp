// All that reading needs and that outlasts a page: models, kernels, threads and limits.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "base/thread_pool.hpp"
#include "decode/decoder.hpp"
#include "device/devices.hpp"
#include "kernels/kernels.hpp"
#include "model/model.hpp"
#include "model/profile.hpp"
#include "network/network.hpp"

namespace recto {

struct EngineConfig {
  std::string languages = "eng";         // As in "eng+deu".
  std::string model_folder;              // Searched before the usual ones.
  int threads = 0;                       // 0 for as many as there are CPUs to use.
  std::optional<DeviceChoice> device{};  // By default, default_device().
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
};

// What the public Engine and recto_engine hold. Immutable, so threads may share one.
class EngineCore {
 public:
  explicit EngineCore(const EngineConfig& options);

  // At least 1. The first is the main one.
  [[nodiscard]] size_t language_count() const { return languages_.size(); }
  [[nodiscard]] const Language& language(size_t index) const { return languages_[index]; }
  [[nodiscard]] const Kernels& kernels() const { return kernels_; }
  [[nodiscard]] ThreadPool& pool() const { return pool_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }
  // Whether there is a whitelist or a blacklist.
  [[nodiscard]] bool restricts_characters() const { return restricts_characters_; }
  // Null if the CPU does everything.
  [[nodiscard]] Accelerator* accelerator() const { return accelerator_.get(); }
  [[nodiscard]] Host host() const;

 private:
  Kernels kernels_;
  Limits limits_;
  bool restricts_characters_;
  std::vector<Language> languages_;
  std::unique_ptr<Accelerator> accelerator_;
  mutable ThreadPool pool_;
};

}  // namespace recto
