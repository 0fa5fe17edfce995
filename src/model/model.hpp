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
#include "model/recoder.hpp"
#include "model/weights.hpp"

namespace recto {

// Ends the version string of a tuned model.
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
    std::string language;
    bool tuned = false;
  };

  explicit Model(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  [[nodiscard]] const Weights& weights() const { return contents_->weights; }
  [[nodiscard]] const Charset& charset() const { return contents_->charset; }
  [[nodiscard]] const Recoder& recoder() const { return contents_->recoder; }
  [[nodiscard]] const Dictionaries& dictionaries() const { return contents_->dictionaries; }
  [[nodiscard]] const ModelConfig& config() const { return contents_->config; }

  // What the model calls itself, whatever its file is named: "eng", "Latin". May be empty.
  [[nodiscard]] std::string_view language() const { return contents_->language; }

  // Made by recto-train, so it has learnt how its user transcribes.
  [[nodiscard]] bool is_tuned() const { return contents_->tuned; }

 private:
  std::shared_ptr<const Contents> contents_;
};

// Maps the file. Throws with Status::io, limit, bad_model or unsupported.
Model load_model(const std::string& path, const Limits& limits);

// The same from memory. `name` is for messages.
Model parse_model(std::vector<uint8_t> bytes, const std::string& name);

}  // namespace recto
