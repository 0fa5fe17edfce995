// Finds the most likely text of a line.
#pragma once

#include <vector>

#include "base/deadline.hpp"
#include "decode/alphabet.hpp"
#include "decode/lexicon.hpp"
#include "decode/ngram_prior.hpp"
#include "model/recoder.hpp"
#include "network/scores.hpp"

namespace recto {

struct PathCode {
  int code = 0;
  int step = 0;               // Where it begins. Later for each code than for the one before.
  int character = 0;          // The id that it completes, or Recoder::none.
  int second = no_character;  // The other half of a ligature.

  int64_t prior_cost = 0;    // Of the line up to here.
  bool token_known = false;  // The token up to this character is in a dictionary.
  bool inside_word = false;  // See TokenState.
};

// A beam search over texts, in which each text has the summed probability of all its alignments
// with the timesteps, less its cost in the lexicon divided by `prior_divisor`.
std::vector<PathCode> best_path(const LineScores& scores, const Recoder& recoder,
                                const Lexicon& lexicon, int prior_divisor,
                                const Deadline& deadline);

// The same for the built-in model. Only the last character of a token has its prior_cost.
std::vector<PathCode> best_path(const LineScores& scores, const Recoder& recoder,
                                const NgramPrior& prior, const Deadline& deadline);

}  // namespace recto
