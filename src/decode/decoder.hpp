// From the network's scores for a line to its words.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "decode/options.hpp"
#include "decode/reading.hpp"
#include "model/model.hpp"
#include "network/scores.hpp"

namespace recto {

class Lexicon;

// Immutable, so threads may share one. It keeps its own handle on the model, and may be moved.
class Decoder {
 public:
  // Throws Status::argument if a user pattern is malformed.
  Decoder(const Model& model, const DecodeOptions& options);

  // For the network: 1 for each class that is part of an allowed character. Empty if all are.
  [[nodiscard]] std::span<const uint8_t> allowed_classes() const;

  // ReadWord::language is left at 0.
  [[nodiscard]] Reading decode(const LineScores& scores) const;

  // A decoder that has learnt from a first reading of a page which words it uses, and whether it
  // has the long s of old print. Decoding the page's doubtful lines again with it mends some.
  [[nodiscard]] Decoder for_page(std::span<const Reading> lines) const;

 private:
  struct Tables;
  std::shared_ptr<const Tables> tables_;
  std::shared_ptr<const Lexicon> lexicon_;
};

}  // namespace recto
