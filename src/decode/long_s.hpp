// The long s of old print, for models that can only read it as f.
#pragma once

#include <span>

#include "decode/lexicon.hpp"
#include "decode/reading.hpp"

namespace recto {

// See Decoder::restore_long_s().
void restore_long_s(std::span<Reading> lines, int language, const Lexicon& lexicon);

}  // namespace recto
