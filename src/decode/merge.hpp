// Combines readings of one line, by several models or at several scales. Their columns must be on
// one scale, and their words still in printed order.
#pragma once

#include <span>

#include "decode/reading.hpp"

namespace recto {

// Whether every word is so sure that another model is not worth trying. False if there are none.
bool is_settled(const Reading& reading);

// Cuts the line where both have a gap, and takes the better reading of each span; `first` on a tie.
Reading merged(const Reading& first, const Reading& second);

// Votes on each word and on each of its characters. Meant for three to five readings, the most
// trusted first.
Reading voted(std::span<const Reading> readings);

}  // namespace recto
