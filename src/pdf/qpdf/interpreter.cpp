#include "pdf/qpdf/interpreter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace recto::pdf {
namespace {

using Fill = GraphicsState::Fill;

double pixels_in(RealPoint size) { return size.x * size.y; }

// Or that of its mask, if that is finer.
RealPoint size_of(const Object& image) {
  RealPoint size;
  for (const Object& part : {image, member(image, "/Mask"), member(image, "/SMask")}) {
    const RealPoint own = {std::abs(number_of(member(part, "/Width"))),
                           std::abs(number_of(member(part, "/Height")))};
    if (pixels_in(own) > pixels_in(size)) size = own;
  }
  return size;
}

}  // namespace

void Interpreter::run(const std::string& content, const Resources& resources,
                      const GraphicsState& start, const AffineMap& matrix) {
  StateTracker tracker(start);
  mask_.begin_form(matrix);
  for_each_operation(content, budget_.deadline(), [&](const Operation& operation) {
    if (operation.name == "q") budget_.spend(sizeof(GraphicsState));
    tracker.follow(operation, resources);
    follow(operation, resources, tracker.state);
  });
  mask_.end_form();
}

void Interpreter::draw(const Annotation& annotation, const Resources& resources) {
  if (!Object(annotation.appearance).isStream()) return note_paint(findings_.has_graphics);
  // Its flags, too, decide whether it is shown.
  draw_form(annotation.appearance, annotation.placement(), resources,
            {.clip = frame_.box, .is_optional = true});
}

void Interpreter::follow(const Operation& operation, const Resources& resources,
                         GraphicsState& state) {
  if (operation.shows_text()) return show_text(operation, state);
  mask_.follow(operation);
  if (operation.name == "Do") {
    Object object = resources.find("/XObject", operation.operand(0).getValue());
    if (!object.isStream()) return note_damage("an image or a form is missing");
    const std::string type = name_of(member(object, "/Subtype"));
    if (type == "/Form") draw_form(object, {}, resources, state);
    if (type == "/Image") draw_image(object, state);
    return;
  }
  const bool is_white_ground = operation.is_among("f f* F") && state.fill == Fill::white &&
                               !state.is_blended && !findings_.has_text && !findings_.has_graphics;
  const bool paints_nothing = operation.is_among(
      "m l c re v y h n W W* q Q cm gs BT ET Tc Tw Tz TL Tf Tr Ts Td TD Tm T* w J j M d ri i g rg "
      "k cs sc scn G RG K CS SC SCN BMC BDC EMC MP DP BX EX endstream endobj");
  if (!paints_nothing && !is_white_ground) note_paint(findings_.has_graphics);
}

void Interpreter::show_text(const Operation& operation, GraphicsState& state) {
  constexpr int cost_of_a_run = 32;  // What the mask keeps of it may be far more than its source.
  budget_.spend(cost_of_a_run);
  mask_.show(operation, state);
  const bool is_empty = std::ranges::none_of(operation.operands, [](const auto& token) {
    return token.getType() == QPDFTokenizer::tt_string && !token.getValue().empty();
  });
  if (!state.shows_text() || is_empty) return;
  note_paint(findings_.has_text);
  if (!state.text.font.isDictionary()) note_damage("a font is missing");
}

void Interpreter::draw_form(const Object& form, const AffineMap& placement, const Resources& outer,
                            const GraphicsState& state) {
  constexpr int cost_of_a_call = 256;  // Bounds forms that are empty but for many calls of others.
  const QPDFObjGen id = form.getObjGen();
  if (open_forms_.size() >= deepest_form || std::ranges::count(open_forms_, id) > 0) return;
  const auto [entry, is_new] = form_contents_.try_emplace(id);
  if (is_new && !append_content(form, budget_, entry->second)) {
    note_damage("a form cannot be decoded");
  }
  budget_.spend(cost_of_a_call + (is_new ? 0 : int64_t(entry->second.size())));

  open_forms_.push_back(id);
  run(entry->second, {member(form, "/Resources"), &outer}, state.inside(form, placement),
      map_of(member(form, "/Matrix")).then(placement));
  open_forms_.pop_back();
}

void Interpreter::draw_image(const Object& image, const GraphicsState& state) {
  const Rectangle place = unit_square.mapped(state.to_page);
  RealPoint size = size_of(image);
  const double pixels = pixels_in(size);
  findings_.largest_image = std::max(findings_.largest_image, pixels);
  if (!place.within(frame_.box).empty()) {
    findings_.image_area += place.area();
    findings_.image_pixels += pixels;
  }
  if (place.within(frame_.box).area() > frame_.box.area() / 2) {
    const AffineMap shown = state.to_page.then(frame_.to_shown());
    if (std::abs(shown.b) > std::abs(shown.a)) std::swap(size.x, size.y);
    const Rectangle extent = unit_square.mapped(shown);
    const RealPoint density = {size.x / extent.width(), size.y / extent.height()};
    if (pixels_in(density) > pixels_in(findings_.finest_backdrop))
      findings_.finest_backdrop = density;
  }

  const double slack = 1 / frame_.unit;  // Scanning programs round sizes to whole points.
  const bool is_stencil = is_true(member(image, "/ImageMask"));
  const Rectangle opaque = state.opaque_part(image);
  const bool is_whole = !opaque.empty() && opaque.contains(place, slack);
  // They also leave a margin where the paper's shape differs from the image's.
  const bool is_alone = !findings_.has_text && !findings_.has_graphics &&
                        place.area() >= 0.8 * frame_.box.area() &&
                        (!is_stencil || state.fill == Fill::black);
  const bool hides_all = !is_stencil && place.contains(frame_.box, slack);
  note_paint(findings_.has_graphics);
  if (is_whole && (is_alone || hides_all)) {
    findings_.bare_image = {image, state.to_page};
  }
}

void Interpreter::note_paint(bool& kind) {
  kind = true;
  findings_.bare_image.reset();
}

void Interpreter::note_damage(const std::string& detail) {
  if (findings_.damage.empty()) findings_.damage = detail;
}

}  // namespace recto::pdf
