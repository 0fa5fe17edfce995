// Text that runs up or down an upright page: stamps, axis labels and the heads of narrow columns.
#pragma once

#include <vector>

#include "engine/attempt.hpp"

namespace recto {

// An attempt, read, for each patch that makes more sense on its side. What had been read there
// in `upright` is emptied.
std::vector<Attempt> read_sideways_text(const PageWork& work, Attempt& upright);

}  // namespace recto
