// A .traineddata file, opened.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "model/charset.hpp"
#include "model/config.hpp"
#include "model/dawg.hpp"
#include "model/profile.hpp"
#include "model/recoder.hpp"
#include "model/weights.hpp"

namespace recto {

// Ends the version string of a tuned model, and so names its family in profiles/families.txt.
constexpr std::string_view tuned_signature = "recto-train";

// Immutable. A copy shares the contents, and what the accessors return stays where it is for as
// long as any copy lives, however often the Model itself is moved.
class Model {
 public:
  struct Contents {
    Weights weights;
    Charset charset;
    Recoder recoder;
    Dictionaries dictionaries;
    ModelConfig config;
    ModelProfile profile;
  };

  explicit Model(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  [[nodiscard]] const Weights& weights() const { return contents_->weights; }
  [[nodiscard]] const Charset& charset() const { return contents_->charset; }
  [[nodiscard]] const Recoder& recoder() const { return contents_->recoder; }
  [[nodiscard]] const Dictionaries& dictionaries() const { return contents_->dictionaries; }
  [[nodiscard]] const ModelConfig& config() const { return contents_->config; }
  // By what the model calls itself, whatever its file is named.
  [[nodiscard]] const LanguageProfile& language() const { return *contents_->profile.language; }
  [[nodiscard]] const FamilyProfile& family() const { return *contents_->profile.family; }

 private:
  std::shared_ptr<const Contents> contents_;
};

// Throws with Status::io, limit, bad_model or unsupported.
Model load_model(const std::string& path, const Limits& limits);

// The same from memory. `name` is for messages.
Model parse_model(std::vector<uint8_t> bytes, const std::string& name);

}  // namespace recto
