// Corrects line candidates by comparing them with their neighbours, now that they have baselines.
#pragma once

#include <vector>

#include "segment/candidates.hpp"
#include "segment/chains.hpp"

namespace recto {

// Splits a line that crosses a gutter only because a blot lies in it.
void split_at_gutters(const Deadline& deadline, const PreparedPage& page,
                      const std::vector<Glyph>& glyphs, const std::vector<Box>& gutter_gaps,
                      std::vector<LineCandidate>& candidates);

// Joins lines whose baselines run into each other, as the parts of a steep or curved one do.
void join_collinear(const Deadline& deadline, const PreparedPage& page,
                    const FragmentChains& chains, std::vector<LineCandidate>& candidates);

// Merges into a line the loose pieces of its letters, which are candidates at first: the loop of
// a broken g, or the upper halves of faint print.
void merge_broken_letters(const StageContext& context, const PreparedPage& page,
                          const BoxIndex& vertical_rules, std::vector<LineCandidate>& candidates);

}  // namespace recto
