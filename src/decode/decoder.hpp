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
#include "model/ngrams.hpp"
#include "network/scores.hpp"

namespace recto {

// Immutable, so threads may share one. It keeps its own handle on the model, and may be moved.
class Decoder {
 public:
  // A multilingual model chooses among `languages`, or if there are none among all that have
  // n-grams. Throws Status::argument if a user pattern is malformed.
  Decoder(const Model& model, const DecodeOptions& options,
          std::span<const std::string> languages = {});

  // Those of a multilingual model. Empty for another.
  [[nodiscard]] std::span<const NgramModel* const> languages() const;

  // For each line of one page, an index among languages().
  [[nodiscard]] std::vector<int> languages_of(std::span<const LineScores> lines) const;

  // A warning for each word or pattern of `options` that none of the decoders can spell.
  static std::vector<ErrorParts> warnings(std::span<const Decoder> decoders,
                                          const DecodeOptions& options);

  // For the network: 1 for each class that is part of an allowed character. Empty if all are.
  [[nodiscard]] std::span<const uint8_t> allowed_classes() const;

  // `language` is an index among languages(). ReadWord's fields of that name are left at 0.
  [[nodiscard]] Reading decode(const LineScores& scores, const Deadline& deadline = {},
                               int language = 0) const;

  // Whether a dictionary has it or, for a multilingual model, it is spelt as `language` spells.
  [[nodiscard]] bool is_word(std::string_view text, std::string_view language) const;

  // Most models lack the long s of print from before about 1800, and read it as f. If these lines
  // of one page show that they have it, this puts s in its places. Touches only the words whose
  // `language` is the one given.
  void restore_long_s(std::span<Reading> lines, int language) const;

 private:
  struct Tables;
  std::shared_ptr<const Tables> tables_;
};

}  // namespace recto
