// From the best path to words, with the position and the confidence of each character.
#pragma once

#include <span>
#include <vector>

#include "decode/alphabet.hpp"
#include "decode/beam.hpp"
#include "decode/reading.hpp"

namespace recto {

// A character of a line, which may be a space, aligned with the timesteps.
struct AlignedCharacter {
  int id = 0;
  int first_step = 0;  // Where the network gives its codes.
  int end_step = 0;
  int left = 0;  // Columns, out to half-way to its neighbours.
  int right = 0;
  int least_log_p = 0;  // That of its least certain timestep.
  int cost = 0;         // Minus the sum over its timesteps.
  int prior_cost = 0;
  bool token_known = false;
  bool inside_word = false;
};

std::vector<AlignedCharacter> align_characters(std::span<const PathCode> path,
                                               const LineScores& scores);

// Cuts at spaces, and between the words of scripts that have none.
Reading cut_into_words(std::span<const AlignedCharacter> line, const Alphabet& alphabet);

}  // namespace recto
