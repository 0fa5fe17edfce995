// Carries out a plan. What goes wrong with one page, input or document does not stop the others.
#pragma once

#include "cli/recto/plan.hpp"
#include "cli/recto/settings.hpp"

namespace recto::cli {

// Returns whether every page was read and written.
bool carry_out(const Plan& plan, const Settings& settings);

}  // namespace recto::cli
