// The frame in which lines are level: the sheet, turned by the skew that is left in it.
#pragma once

#include "base/transform.hpp"
#include "prepare/prepared_page.hpp"
#include "segment/grid.hpp"

namespace recto {

inline Transform level_frame(const PreparedPage& sheet) { return rotation(-sheet.skew); }

// The sheet's rules of one direction in the level frame, cut into short pieces so that a bent
// rule's boxes stay thin.
Grid rule_grid(const PreparedPage& sheet, bool vertical);

}  // namespace recto
