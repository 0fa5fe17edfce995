// The two page modes that report on a page in place of reading it. Both return the exit status.
#pragma once

#include "cli/tesseract/session.hpp"

namespace recto::cli {

int report_orientation(Session& session);
int report_skew(Session& session);

}  // namespace recto::cli
