// The annotations and form fields that are part of what a page shows.
#pragma once

#include <vector>

#include "pdf/qpdf/objects.hpp"

namespace recto::pdf {

struct Annotation {
  Object dictionary;
  Object appearance;      // A form, or null if the viewer has to make one.
  bool is_value = false;  // The viewer makes it from the text of a field or a typed note.

  // From the appearance's space, after its /Matrix, to default user space.
  [[nodiscard]] AffineMap placement() const;
};

// Leaves out links, pop-up windows, the icons of notes, and whatever is marked as hidden.
std::vector<Annotation> shown_annotations(const Object& page, const Object& acro_form);

}  // namespace recto::pdf
