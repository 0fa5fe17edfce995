// Lines to words: cuts strips, and sends them through the network and the decoder in batches.
#pragma once

#include <span>
#include <vector>

#include "engine/strips.hpp"

namespace recto {

// A reading for each request, by all the engine's languages. The requests may be for several
// pages; those of a page that has been stopped come back empty, and its deadline says why. All are
// unrestricted, or none.
std::vector<Reading> recognise(std::span<const LineRequest> requests);

// By one language only.
std::vector<Reading> recognise(std::span<const LineRequest> requests, int language);

// Adds a request for each line of the attempt.
void request_all(const PageWork& work, const Attempt& attempt, std::vector<LineRequest>& requests);
void read_all(const PageWork& work, Attempt& attempt);

}  // namespace recto
