#include "pdf/qpdf/annotations.hpp"

namespace recto::pdf {
namespace {

bool is_hidden(const Object& annotation) {
  constexpr int hidden = 2;
  constexpr int no_view = 32;
  Object flags = member(annotation, "/F");
  return flags.isInteger() && (flags.getIntValue() & (hidden | no_view)) != 0;
}

Object stored_appearance(const Object& annotation) {
  Object normal = member(member(annotation, "/AP"), "/N");
  if (normal.isDictionary()) normal = member(normal, name_of(member(annotation, "/AS")));
  return normal.isStream() ? normal : Object::newNull();
}

}  // namespace

AffineMap Annotation::placement() const {
  const Rectangle from =
      rectangle_of(member(appearance, "/BBox")).mapped(map_of(member(appearance, "/Matrix")));
  const Rectangle to = rectangle_of(member(dictionary, "/Rect"));
  const double x = from.width() > 0 ? to.width() / from.width() : 1;
  const double y = from.height() > 0 ? to.height() / from.height() : 1;
  return {x, 0, 0, y, to.left - from.left * x, to.bottom - from.bottom * y};
}

std::vector<Annotation> shown_annotations(const Object& page, const Object& acro_form) {
  const bool appearances_are_stale = is_true(member(acro_form, "/NeedAppearances"));
  std::vector<Annotation> shown;
  for (const Object& dictionary : items(member(page, "/Annots"))) {
    const std::string type = name_of(member(dictionary, "/Subtype"));
    if (type.empty() || type == "/Link" || type == "/Popup" || is_hidden(dictionary) ||
        rectangle_of(member(dictionary, "/Rect")).empty()) {
      continue;
    }
    Annotation annotation{dictionary, stored_appearance(dictionary)};
    const std::string field = name_of(inherited(dictionary, "/FT"));
    annotation.is_value = type == "/Widget" && (field == "/Tx" || field == "/Ch") &&
                          !inherited(dictionary, "/V").isNull() &&
                          (appearances_are_stale || annotation.appearance.isNull());
    annotation.is_value |= type == "/FreeText" && annotation.appearance.isNull();
    if (annotation.is_value) annotation.appearance = Object::newNull();
    const bool is_icon = type == "/Text" || type == "/FileAttachment" || type == "/Sound";
    const bool is_plain_field =
        type == "/Widget" && member(member(dictionary, "/MK"), "/BG").isNull();
    if (annotation.is_value || !annotation.appearance.isNull() || !(is_icon || is_plain_field)) {
      shown.push_back(annotation);
    }
  }
  return shown;
}

}  // namespace recto::pdf
