// Runs a plan and reports on it. A failure of one page, input or document does not stop the others.
#pragma once

#include "cli/recto/plan.hpp"
#include "cli/recto/settings.hpp"

namespace recto::cli {

// Returns whether every page was read and written.
bool run_batch(const Plan& plan, Settings& settings);

}  // namespace recto::cli
