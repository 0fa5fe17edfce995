// The engines of a handle, each loaded when it is first needed.
#pragma once

#include <recto/recto.hpp>

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>

#include "cli/tesseract/surveyor.hpp"

namespace recto::libtesseract {

// What an Init function was given.
struct ModelChoice {
  std::string folder;
  std::string languages;
  std::string bytes{};  // Of a model in memory.

  bool operator==(const ModelChoice&) const = default;
};

class Models {
 public:
  // `settings` must outlive it.
  Models(const cli::Settings& settings, ModelChoice choice)
      : settings_(settings), choice_(std::move(choice)) {}
  Models(const Models&) = delete;
  Models& operator=(const Models&) = delete;
  ~Models() { unload(); }

  [[nodiscard]] const ModelChoice& choice() const { return choice_; }
  [[nodiscard]] bool only_surveys() const { return choice_.languages == "osd"; }
  const Engine& engine();
  cli::Surveyor& surveyor();
  // An engine never changes, so new settings need a new one.
  void unload() noexcept;

 private:
  struct Loaded {
    pid_t process;
    std::optional<Engine> engine{};
    std::optional<cli::Surveyor> surveyor{};
  };

  Loaded& loaded();

  const cli::Settings& settings_;
  ModelChoice choice_;
  std::unique_ptr<Loaded> loaded_;
};

}  // namespace recto::libtesseract
