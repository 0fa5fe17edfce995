// Spends more of the network's time where the first reading was in doubt.
#pragma once

#include "engine/records.hpp"

namespace recto {

// Reads doubtful words again, drawn differently, as far as the effort allows.
PageRecord reread_doubtful_words(const PageContext& context, PageRecord page);

}  // namespace recto
