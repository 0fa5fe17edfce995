// From the best path to words, with the position and the confidence of each character.
#pragma once

#include <span>

#include "decode/alphabet.hpp"
#include "decode/beam.hpp"
#include "decode/reading.hpp"

namespace recto {

// Cuts at spaces, and between the words of scripts that have none.
Reading words_of(std::span<const PathCode> path, const LineScores& scores,
                 const Alphabet& alphabet);

}  // namespace recto
