#include "pdf/write/visibility.hpp"

#include <array>

namespace recto::pdf {
namespace {

constexpr int invisible_mode = 3;
constexpr int first_clipping_mode = 4;

bool is_opaque_image(const Object& image) {
  const auto lacks = [&](const char* key) { return member(image, key).isNull(); };
  return name_of(member(image, "/Subtype")) == "/Image" && !is_true(member(image, "/ImageMask")) &&
         std::ranges::all_of(std::array{"/Mask", "/SMask", "/SMaskInData", "/OC"}, lacks);
}

}  // namespace

bool Visibility::State::shows_text() const {
  if (text_mode >= first_clipping_mode) return true;
  return !covered && text_mode != invisible_mode && !(text_mode == 0 && clear_fill);
}

// But for a margin that the rounding of an image's size explains.
bool Visibility::fills_page(const Rectangle& rectangle) const {
  const AffineMap& map = state_.to_page;
  if (page_box_.empty() || rectangle.empty() || map.a * map.d == map.b * map.c) return false;
  const double margin = page_box_.width() / 200;
  const Rectangle inner{page_box_.left + margin, page_box_.bottom + margin,
                        page_box_.right - margin, page_box_.top - margin};
  return rectangle.contains(inner.mapped(map.inverse()), 0);
}

void Visibility::set_parameters(const Object& parameters) {
  if (const double alpha = number_of(member(parameters, "/ca"), -1); alpha >= 0) {
    state_.clear_fill = alpha == 0;
    state_.can_cover &= alpha >= 1;
  }
  for (const char* key : {"/BM", "/SMask", "/OP", "/op"}) {
    const std::string value = member(parameters, key).unparseResolved();
    state_.can_cover &=
        value == "null" || value == "false" || value == "/Normal" || value == "/None";
  }
}

void Visibility::enter_form(const Object& form) {
  state_.to_page = map_of(member(form, "/Matrix")).then(state_.to_page);
  state_.can_cover &=
      fills_page(rectangle_of(member(form, "/BBox"))) && member(form, "/OC").isNull();
}

bool Visibility::follow(const Operation& operation, const Resources& resources) {
  const std::string& name = operation.name;
  const auto number = [&](size_t from_end) { return operation.number(from_end); };
  if (operation.is_among("re m l c v y h")) {
    path_ = name != "re" || has_path_ ? Rectangle{}
                                      : Rectangle{number(3), number(2), number(3), number(2)}.with(
                                            {number(3) + number(1), number(2) + number(0)});
  } else if (name == "W" || name == "W*") {
    state_.can_cover &= has_path_ && fills_page(path_);
  } else if (name == "q") {
    saved_.push_back(state_);
  } else if (name == "Q" && !saved_.empty()) {
    state_ = saved_.back();
    saved_.pop_back();
  } else if (name == "cm") {
    const AffineMap map{number(5), number(4), number(3), number(2), number(1), number(0)};
    state_.to_page = map.then(state_.to_page);
  } else if (name == "Tr") {
    state_.text_mode = int(std::clamp(number(0), 0.0, 7.0));
    state_.can_cover &= state_.text_mode < first_clipping_mode;
  } else if (name == "gs") {
    set_parameters(resources.find("/ExtGState", operation.operand(0).getValue()));
  } else if (name == "BDC") {
    has_optional_content_ |= operation.operands[0].getValue() == "/OC";
  }
  has_path_ = operation.is_among("re m l c v y h");
  state_.can_cover &= !has_optional_content_;
  return name == "Do" && state_.can_cover && fills_page({0, 0, 1, 1}) &&
         is_opaque_image(resources.find("/XObject", operation.operand(0).getValue()));
}

}  // namespace recto::pdf
