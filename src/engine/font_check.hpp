// Finds the fonts of a PDF that map their glyphs to the wrong characters, by reading a sample.
#pragma once

#include <span>
#include <vector>

#include "pdf/own_text.hpp"

namespace recto {

class EngineCore;

// A pdf::FontCheck. It takes the samples' pixels.
std::vector<bool> find_misspelt(const EngineCore& engine, std::span<pdf::FontSample> samples,
                                const Deadline& deadline);

}  // namespace recto
