// Takes an older text layer off a page.
#pragma once

#include <string>

#include "pdf/qpdf/objects.hpp"
#include "pdf/write/editor.hpp"

namespace recto::pdf {

// Removes text that paints nothing, or that lies under an opaque scan, from the page and the forms
// that it draws. Streams that other pages may share are replaced, not changed.
//
// If that text had a tag, returns the operation that began it, which the new layer must take over.
std::string remove_invisible_text(QPDF& file, Object page, const TextLayer& successor,
                                  const Limits& limits);

}  // namespace recto::pdf
