// Corrects drafts by comparing them with their neighbours, now that they have baselines.
#pragma once

#include <vector>

#include "segment/chains.hpp"
#include "segment/drafts.hpp"

namespace recto {

// Parts a line that a blot has carried across a gutter which the lines around it respect.
void split_bridges(const Deadline& deadline, const PreparedPage& sheet,
                   const std::vector<Glyph>& glyphs, const std::vector<Box>& breaks,
                   std::vector<Draft>& drafts);

// Joins lines whose baselines run into each other, as the parts of a steep or curved one do.
void join_ends(const Deadline& deadline, const PreparedPage& sheet, const Chains& chains,
               std::vector<Draft>& drafts);

// Gives to a line the loose pieces of its letters, which are found as lines at first: the loop of
// a broken g, or the upper halves of faint print.
void absorb_parts(const StageContext& context, const PreparedPage& sheet,
                  const Grid& vertical_rules, std::vector<Draft>& drafts);

}  // namespace recto
