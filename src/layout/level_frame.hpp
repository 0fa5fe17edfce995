// The frame in which lines are level: the sheet, turned by the skew that is left in it.
#pragma once

#include "base/transform.hpp"
#include "layout/grid.hpp"
#include "prepare/sheet.hpp"

namespace recto {

inline Transform level_frame(const Sheet& sheet) { return rotation(-sheet.skew); }

// The sheet's rules of one direction in the level frame, cut into short pieces so that a bent
// rule's boxes stay thin.
Grid rule_grid(const Sheet& sheet, bool vertical);

}  // namespace recto
