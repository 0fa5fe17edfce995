// The deskewed frame: the prepared image, rotated by the skew that is left in it. Lines are
// horizontal there, so boxes are compared in it. No pixels are moved to it.
#pragma once

#include "base/transform.hpp"
#include "prepare/prepared_page.hpp"
#include "segment/box_index.hpp"

namespace recto {

inline Transform deskewing(const PreparedPage& page) { return rotation(-page.skew); }

// The page's rules of one direction in the deskewed frame, cut into short pieces so that a bent
// rule's boxes stay thin.
BoxIndex rule_index(const PreparedPage& page, bool vertical);

}  // namespace recto
