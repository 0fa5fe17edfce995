// Spends more of the network's time where the first reading was in doubt.
#pragma once

#include "engine/attempt.hpp"

namespace recto {

// Reads doubtful words again, drawn differently, as far as the effort allows.
void take_second_look(const PageWork& work, Attempt& attempt);

}  // namespace recto
