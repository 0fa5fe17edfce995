// Which way up a page lies, judged by reading a few of its lines each way.
#pragma once

#include <optional>

#include "engine/attempt.hpp"
#include "engine/judge.hpp"

namespace recto {

// A few long lines, or parts of them, read as they lie and upside down.
struct Probe {
  Tally upright;
  Tally upside_down;
};

// By one language, or if none is given by all together.
Probe probe(const PageWork& work, const Attempt& attempt, size_t lines,
            std::optional<int> language = {});

Attempt turned(const PageWork& work, const Attempt& attempt, int quarters);

// The page laid out in the orientation that its tag and the shapes of its lines suggest.
Attempt first_attempt(const PageWork& work, const Raster& raster);

// For an attempt that has been read, and badly: another that promises better, not yet read.
std::optional<Attempt> better_attempt(const PageWork& work, const Attempt& attempt);

}  // namespace recto
