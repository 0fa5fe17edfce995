// Follows a page's content to learn what it shows, without drawing it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pdf/parser.hpp"
#include "pdf/qpdf/annotations.hpp"
#include "pdf/qpdf/content.hpp"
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
      : frame_(frame), budget_(budget), mask_(frame) {
    state_.clip = frame.box;
  }

  void run(const std::string& content, const Resources& resources);
  // After the page's content.
  void draw(const Annotation& annotation, const Resources& resources);

  [[nodiscard]] const PageFindings& findings() const { return findings_; }
  [[nodiscard]] const TextMask& mask() const { return mask_; }

 private:
  enum class Fill : uint8_t { black, white, other };

  struct State {
    AffineMap to_page;
    Rectangle clip;  // Empty if it is no rectangle.
    Fill fill = Fill::black;
    int text_mode = 0;
    double opacity = 1;
    bool is_blended = false;  // Or masked, or changed by a transfer function.
  };

  struct Path {
    std::vector<RealPoint> corners;
    bool is_complex = false;
    bool clips = false;
  };

  void follow(const Operation& operation, const Resources& resources);
  void extend_path(const Operation& operation);
  void end_path(const Operation& operation);
  void set_fill(const Operation& operation);
  void set_parameters(const Object& parameters);
  void show_text(const Operation& operation);
  void draw_object(const std::string& name, const Resources& resources);
  void draw_form(const Object& form, const AffineMap& placement, const Resources& outer);
  void draw_image(const Object& image);
  void note_paint(bool& kind);
  void note_damage(const std::string& detail);

  PageFrame frame_;
  Budget& budget_;
  TextMask mask_;
  PageFindings findings_;
  State state_;
  std::vector<State> saved_;
  Path path_;
  std::vector<QPDFObjGen> open_forms_;
  std::map<QPDFObjGen, std::string> form_contents_;
  bool has_optional_content_ = false;  // So far. Only a renderer knows whether it is shown.
};

}  // namespace recto::pdf
