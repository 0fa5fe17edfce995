// A phrase is the words of a line up to a wide gap or a rule. Each knows its neighbours.
#pragma once

#include <span>
#include <vector>

#include "structure/tables/text.hpp"

namespace recto::tables {

constexpr int no_phrase = -1;

struct Phrase : Text {
  int left = no_phrase;
  int right = no_phrase;
  int above = no_phrase;
  int below = no_phrase;
};

struct Phrases {
  std::vector<Phrase> all;
  BoxIndex index;
};

Phrases find_phrases(std::span<const std::vector<Token>> lines, const Context& context);

// A strip is phrases that stand side by side in one table, from left to right.
struct Strip {
  std::vector<int> phrases;
  Box box;
  int baseline = 0;
  int score = 0;  // The mean of its links.
};

// From the top.
std::vector<Strip> find_strips(const Phrases& phrases, const Context& context);

// Where a table may be.
struct Area {
  Box box;
  int score = 0;  // The mean of its strips'.
};

// The largest first. They may overlap.
std::vector<Area> find_areas(const Phrases& phrases, std::span<const Strip> strips,
                             const Context& context);

}  // namespace recto::tables
