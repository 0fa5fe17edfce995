// Corrects what the decoder has read by what is known of the line's ink.
#pragma once

#include "engine/strips.hpp"

namespace recto {

// `reading` has the columns of `drawn`, the strip that was cut by `crop`. The result has those of
// the line's source. If `restricted`, no character is added that was not read.
Reading corrected(Reading reading, const LineRequest& request, const LineCrop& crop,
                  const NormalisedLine& drawn, bool restricted);

}  // namespace recto
