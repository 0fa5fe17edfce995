// What the fitted forests decide by. After a change here, run models/structure/fit_roles.py.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "structure/roles/measured.hpp"

namespace recto {

// Of the place between a line and the one before, which must have a pitch_between() them.
std::vector<int16_t> break_features(const MeasuredPage& page, size_t line);

// For each passage. One that is sideways has none.
std::vector<std::vector<int16_t>> role_features(const MeasuredPage& page,
                                                std::span<const Passage> passages);

}  // namespace recto
