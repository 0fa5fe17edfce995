// The characters of a line in one row, spaces among them, each with its place and its certainty.
#pragma once

#include <span>
#include <vector>

#include "decode/alphabet.hpp"
#include "decode/beam.hpp"
#include "decode/reading.hpp"

namespace recto {

struct Letter {
  int id = 0;
  int first_step = 0;  // Where the network gives its codes.
  int end_step = 0;
  int left = 0;  // Columns, out to half-way to its neighbours.
  int right = 0;
  int certainty = 0;  // The log probability of its most doubtful timestep.
  int cost = 0;       // Minus the sum over its timesteps.
  int oddness = 0;
  bool token_known = false;
  bool inside_word = false;
};

std::vector<Letter> place_letters(std::span<const PathCode> path, const LineScores& scores);

// Cuts at spaces, and between the words of scripts that have none.
Reading cut_into_words(std::span<const Letter> letters, const Alphabet& alphabet);

}  // namespace recto
