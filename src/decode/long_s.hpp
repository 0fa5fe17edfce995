// The long s of old print. A page has it throughout or not at all.
#pragma once

#include <span>

#include "decode/lexicon.hpp"
#include "decode/reading.hpp"

namespace recto {

// For a model that can only read it as f. See Decoder::restore_long_s().
void restore_long_s(std::span<Reading> lines, int language, const Lexicon& lexicon);

// For a model that can read it: among many a round s, one that is long is a worn f.
void drop_stray_long_s(std::span<Reading> lines, int language);

}  // namespace recto
