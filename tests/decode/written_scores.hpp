// Stands in for the network: scores and readings written out by hand.
#pragma once

#include <string>
#include <string_view>

#include "decode/decoder.hpp"
#include "support/check.hpp"
#include "support/model_builder.hpp"
#include "support/models.hpp"

namespace recto::test {

// Each character gets a certain timestep for each of its codes, and then one of null. "{b60h30}"
// is a single timestep with those percentages, best first, and the rest for null; "{}" is all null.
LineScores scores_for(const Model& model, std::string_view script);

std::string text_of(const Reading& reading);

inline std::string decoded(const Model& model, std::string_view script,
                           const DecodeOptions& options = {}) {
  return text_of(Decoder(model, options).decode(scores_for(model, script)));
}

// A reading in which each character or space takes ten columns, and each word has this cost.
Reading reading_of(std::string_view printed, int cost = 0, int language = 0);

}  // namespace recto::test
