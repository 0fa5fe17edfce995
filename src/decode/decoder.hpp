// From the network's scores for a line to its words.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "base/error.hpp"
#include "decode/options.hpp"
#include "decode/reading.hpp"
#include "model/model.hpp"
#include "network/scores.hpp"

namespace recto {

// Immutable, so threads may share one. It keeps its own handle on the model, and may be moved.
class Decoder {
 public:
  // Throws Status::argument if a user pattern is malformed.
  Decoder(const Model& model, const DecodeOptions& options);

  // A warning for each word or pattern of `options` that none of the decoders can spell.
  static std::vector<ErrorParts> warnings(std::span<const Decoder> decoders,
                                          const DecodeOptions& options);

  // For the network: 1 for each class that is part of an allowed character. Empty if all are.
  [[nodiscard]] std::span<const uint8_t> allowed_classes() const;

  // ReadWord::language is left at 0.
  [[nodiscard]] Reading decode(const LineScores& scores, const Deadline& deadline = {}) const;

  // Whether its dictionaries have this word.
  [[nodiscard]] bool is_word(std::string_view text) const;

  // Most models lack the long s of print from before about 1800, and read it as f. If these lines
  // of one page show that they have it, this puts s in its places. Touches only the words whose
  // `language` is the one given.
  void restore_long_s(std::span<Reading> lines, int language) const;

 private:
  struct Tables;
  std::shared_ptr<const Tables> tables_;
};

}  // namespace recto
