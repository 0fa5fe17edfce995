// Lines to words: draws strips, and sends them through the network and the decoder in batches.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/strips.hpp"

namespace recto {

struct RecogniseOptions {
  std::optional<int>
      language{};             // By default all the engine's, with the best reading of each word.
  bool unrestricted = false;  // By the user's lists of characters.
  bool latin_only = false;    // See Language::latin_only.
};

// A reading for each request. They may be for several pages; those of a page that has been stopped
// come back empty, and its deadline says why.
std::vector<Reading> recognise(std::span<const LineRequest> requests,
                               const RecogniseOptions& options = {});

// Gives each line that has a source its reading.
std::vector<LineRecord> read_lines(const PageContext& context, std::vector<LineRecord> lines);

}  // namespace recto
