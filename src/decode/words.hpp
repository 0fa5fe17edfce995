// From the best path to words, with the position and the confidence of each character.
#pragma once

#include <span>

#include "decode/alphabet.hpp"
#include "decode/beam.hpp"
#include "decode/reading.hpp"

namespace recto {

// Where a network gives a character. CTC leaves that free, so each settles on a place in training.
enum class Emission : bool {
  centred,  // Tesseract's networks.
  leading,  // The built-in one: just before the character's left edge.
};

// Cuts at spaces, and between the words of scripts that have none.
Reading words_of(std::span<const PathCode> path, const LineScores& scores, const Alphabet& alphabet,
                 Emission emission = Emission::centred);

}  // namespace recto
