// Follows a content stream to learn which of its text cannot be seen. In doubt, text is visible.
#pragma once

#include <vector>

#include "pdf/qpdf/content.hpp"

namespace recto::pdf {

class Visibility {
 public:
  struct State {
    AffineMap to_page;
    int text_mode = 0;
    bool clear_fill = false;
    bool covered = false;   // An image will be drawn over all that is drawn now.
    bool can_cover = true;  // No clip, blending or optional content lets what is below show.

    [[nodiscard]] bool shows_text() const;
  };

  Visibility(const Rectangle& page_box, const State& start) : page_box_(page_box), state_(start) {}

  // Returns whether the operation hides all that was drawn before it.
  bool follow(const Operation& operation, const Resources& resources);
  void enter_form(const Object& form);

  [[nodiscard]] const State& state() const { return state_; }

 private:
  [[nodiscard]] bool fills_page(const Rectangle& rectangle) const;
  void set_parameters(const Object& parameters);

  Rectangle page_box_;
  State state_;
  std::vector<State> saved_;
  Rectangle path_;  // Empty unless the last operation added a rectangle to an empty path.
  bool has_path_ = false;
  bool has_optional_content_ = false;  // So far.
};

}  // namespace recto::pdf
