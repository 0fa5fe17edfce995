// Finds the language of a page's lines from how their words are spelt.
#pragma once

#include <span>
#include <vector>

#include "decode/alphabet.hpp"
#include "model/ngrams.hpp"
#include "model/recoder.hpp"
#include "network/scores.hpp"

namespace recto {

// The words of a line, each followed by word_end.
using Spelt = std::vector<Label>;

// From the best class of each timestep. Single letters and what has digits in it are left out.
Spelt spelt_words(const LineScores& scores, const Recoder& recoder, const Alphabet& alphabet);

// The same from a text.
Spelt spelt_words(std::string_view text);

// Whether it is one word, with no turn that its language seldom takes, as "wellknown" has.
bool is_plausible(const Spelt& word, const NgramModel& language);

// For each line, the index of its language. That is the page's, unless the line is clearly in
// another. The first language is favoured.
std::vector<int> identify_languages(std::span<const Spelt> lines,
                                    std::span<const NgramModel* const> languages);

}  // namespace recto
