// Copies a whole PDF into another that is being written, one object at a time. libqpdf's own way
// would keep every input open, or in memory, until the end.
#pragma once

#include "pdf/qpdf/objects.hpp"
#include "pdf/write/editor.hpp"

namespace recto::pdf {

// See Editor::join(). It leaves `file` changed.
void join_document(QPDF& file, const std::string& title, const ObjectSink& sink,
                   JoinedParts& parts);

std::vector<std::string> lost_by_joining(QPDF& file);

}  // namespace recto::pdf
