// Drop capitals: large letters that start a word on the first of several lines beside them.
#pragma once

#include "engine/records.hpp"

namespace recto {

// Moves each one from the page's lines into the record of the line that it starts.
PageRecord attach_drop_capitals(const PageContext& context, PageRecord page);

}  // namespace recto
