// Follows a page's content to learn what it shows, without drawing it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pdf/parser.hpp"
#include "pdf/qpdf/annotations.hpp"
#include "pdf/qpdf/graphics_state.hpp"
#include "pdf/qpdf/text_mask.hpp"

namespace recto::pdf {

struct PlacedImage {
  Object stream;
  AffineMap placement;  // From the unit square to default user space.
};

struct PageFindings {
  std::optional<PlacedImage> bare_image;  // Level, whole and opaque, and all that can be seen.
  bool has_text = false;                  // Apart from invisible text.
  bool has_graphics = false;
  double image_area = 0;      // Of all images, in default user space.
  double image_pixels = 0;    // Likewise.
  RealPoint finest_backdrop;  // Pixels to a unit across and down, in an image over half the page.
  double largest_image = 0;   // In pixels.
  std::string damage;
};

class Interpreter {
 public:
  Interpreter(const PageFrame& frame, Budget& budget)
      : frame_(frame), budget_(budget), mask_(frame) {}

  void run(const std::string& content, const Resources& resources) {
    run(content, resources, {frame_.box}, {});
  }
  // After the page's content.
  void draw(const Annotation& annotation, const Resources& resources);

  [[nodiscard]] const PageFindings& findings() const { return findings_; }
  [[nodiscard]] const TextMask& mask() const { return mask_; }

 private:
  void run(const std::string& content, const Resources& resources, const GraphicsState& start,
           const AffineMap& matrix);
  void follow(const Operation& operation, const Resources& resources, GraphicsState& state);
  void show_text(const Operation& operation, GraphicsState& state);
  void draw_form(const Object& form, const AffineMap& placement, const Resources& outer,
                 const GraphicsState& state);
  void draw_image(const Object& image, const GraphicsState& state);
  void note_paint(bool& kind);
  void note_damage(const std::string& detail);

  PageFrame frame_;
  Budget& budget_;
  TextMask mask_;
  PageFindings findings_;
  std::vector<QPDFObjGen> open_forms_;
  std::map<QPDFObjGen, std::string> form_contents_;
};

}  // namespace recto::pdf
