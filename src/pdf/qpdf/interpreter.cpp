#include "pdf/qpdf/interpreter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace recto::pdf {
namespace {

constexpr Rectangle unit_square = {0, 0, 1, 1};

bool is_level(const AffineMap& m) {
  const auto along_an_axis = [](double x, double y) {
    return std::min(std::abs(x), std::abs(y)) < std::max(std::abs(x), std::abs(y)) / 1000;
  };
  return along_an_axis(m.a, m.b) && along_an_axis(m.c, m.d) &&
         (std::abs(m.a) > std::abs(m.b)) == (std::abs(m.d) > std::abs(m.c));
}

// Empty unless the corners are those of a level rectangle.
Rectangle rectangle_through(std::vector<RealPoint> p) {
  if (p.size() == 5 && p[4].x == p[0].x && p[4].y == p[0].y) p.pop_back();
  if (p.size() != 4) return {};
  if (p[0].x == p[1].x) std::swap(p[1], p[3]);
  if (p[0].y != p[1].y || p[1].x != p[2].x || p[2].y != p[3].y || p[3].x != p[0].x) return {};
  return Rectangle{p[0].x, p[0].y, p[0].x, p[0].y}.with(p[2]);
}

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

void Interpreter::run(const std::string& content, const Resources& resources) {
  const State outside = state_;
  mask_.begin_form({});
  for_each_operation(content, budget_.deadline(),
                     [&](const Operation& operation) { follow(operation, resources); });
  mask_.end_form();
  state_ = outside;
}

void Interpreter::draw(const Annotation& annotation, const Resources& resources) {
  if (Object form = annotation.appearance; form.isStream()) {
    has_optional_content_ = true;  // Its flags, too, decide how it is shown.
    return draw_form(form, annotation.placement(), resources);
  }
  note_paint(findings_.has_graphics);
}

void Interpreter::follow(const Operation& operation, const Resources& resources) {
  if (operation.is_among("m l re c v y")) return extend_path(operation);
  if (operation.is_among("Tj TJ ' \"")) return show_text(operation);
  mask_.follow(operation, resources);
  const std::string& name = operation.name;
  if (name == "q") {
    budget_.spend(sizeof(State));
    saved_.push_back(state_);
  } else if (name == "Q") {
    state_ = saved_.back();
    saved_.pop_back();
  } else if (name == "cm") {
    const auto n = [&](size_t i) { return operation.number(5 - i); };
    state_.to_page = AffineMap{n(0), n(1), n(2), n(3), n(4), n(5)}.then(state_.to_page);
  } else if (operation.is_among("W W*")) {
    path_.clips = true;
  } else if (operation.is_among("n f f* F S s B B* b b*")) {
    end_path(operation);
  } else if (operation.is_among("g rg k cs sc scn")) {
    set_fill(operation);
  } else if (name == "gs") {
    set_parameters(resources.find("/ExtGState", operation.operand(0).getValue()));
  } else if (name == "Tr") {
    state_.text_mode = int(std::clamp(operation.number(0), 0.0, 7.0));
  } else if (name == "Do") {
    draw_object(operation.operand(0).getValue(), resources);
  } else if (name == "BDC") {
    has_optional_content_ = has_optional_content_ || operation.operands[0].getValue() == "/OC";
  } else if (!operation.is_among("BT ET Tc Tw Tz TL Tf Ts Td TD Tm T* h w J j M d ri i G RG K CS "
                                 "SC SCN BMC EMC MP DP BX EX endstream endobj")) {
    note_paint(findings_.has_graphics);  // A shading, an inline image, or something unknown.
  }
}

void Interpreter::extend_path(const Operation& operation) {
  const bool starts = operation.is_among("m re");
  path_.is_complex = path_.is_complex || operation.is_among("c v y") || path_.corners.size() > 4 ||
                     starts != path_.corners.empty();
  if (path_.is_complex) return;
  const auto add = [&](double x, double y) { path_.corners.push_back(state_.to_page({x, y})); };
  if (operation.name != "re") return add(operation.number(1), operation.number(0));
  const double x = operation.number(3);
  const double y = operation.number(2);
  add(x, y);
  add(x + operation.number(1), y);
  add(x + operation.number(1), y + operation.number(0));
  add(x, y + operation.number(0));
}

void Interpreter::end_path(const Operation& operation) {
  const bool is_white_ground = operation.is_among("f f* F") && state_.fill == Fill::white &&
                               !state_.is_blended && !findings_.has_text && !findings_.has_graphics;
  if (operation.name != "n" && !is_white_ground) note_paint(findings_.has_graphics);
  if (path_.clips) {
    state_.clip =
        state_.clip.within(path_.is_complex ? Rectangle{} : rectangle_through(path_.corners));
  }
  path_ = {};
}

void Interpreter::set_fill(const Operation& operation) {
  state_.fill = Fill::other;
  if (!operation.is_among("g rg k")) return;
  const auto all_are = [&](double level) {
    return std::ranges::all_of(operation.operands, [&](const auto& token) {
      return number_in(token.getRawValue()) == level;
    });
  };
  const bool is_ink = operation.name == "k";
  if (all_are(is_ink ? 0 : 1)) state_.fill = Fill::white;
  if (is_ink ? operation.number(0) == 1 : all_are(0)) state_.fill = Fill::black;
}

void Interpreter::set_parameters(const Object& parameters) {
  state_.opacity = number_of(member(parameters, "/ca"), state_.opacity);
  for (const char* key : {"/SMask", "/BM", "/TR", "/TR2"}) {
    Object value = member(parameters, key);
    const std::string name = name_of(value);
    const bool is_plain = value.isNull() || name == "/None" || name == "/Normal" ||
                          name == "/Compatible" || name == "/Identity" || name == "/Default";
    state_.is_blended = state_.is_blended || !is_plain;
  }
}

void Interpreter::show_text(const Operation& operation) {
  constexpr int invisible = 3;
  constexpr int first_that_clips = 4;
  const bool clips = state_.text_mode >= first_that_clips;
  const bool visible =
      state_.text_mode != invisible && !(state_.text_mode == 0 && state_.opacity == 0);
  mask_.show(operation, state_.to_page, visible && !clips);
  const bool is_empty = std::ranges::none_of(operation.operands, [](const auto& token) {
    return token.getType() == QPDFTokenizer::tt_string && !token.getValue().empty();
  });
  if (!visible || is_empty) return;
  if (clips) state_.clip = {};
  note_paint(findings_.has_text);
  if (mask_.font_is_missing()) note_damage("a font is missing");
}

void Interpreter::draw_object(const std::string& name, const Resources& resources) {
  Object object = resources.find("/XObject", name);
  if (!object.isStream()) return note_damage("an image or a form is missing");
  has_optional_content_ = has_optional_content_ || !member(object, "/OC").isNull();
  const std::string type = name_of(member(object, "/Subtype"));
  if (type == "/Form") draw_form(object, {}, resources);
  if (type == "/Image") draw_image(object);
}

void Interpreter::draw_form(const Object& form, const AffineMap& placement,
                            const Resources& outer) {
  constexpr int cost_of_a_call = 256;  // Bounds forms that are empty but for many calls of others.
  const QPDFObjGen id = form.getObjGen();
  if (open_forms_.size() >= deepest_form || std::ranges::count(open_forms_, id) > 0) return;
  const auto [entry, is_new] = form_contents_.try_emplace(id);
  if (is_new && !append_content(form, budget_, entry->second)) {
    note_damage("a form cannot be decoded");
  }
  budget_.spend(cost_of_a_call + (is_new ? 0 : int64_t(entry->second.size())));

  const State outside = state_;
  const AffineMap matrix = map_of(member(form, "/Matrix")).then(placement);
  state_.to_page = matrix.then(state_.to_page);
  const Rectangle box = rectangle_of(member(form, "/BBox")).mapped(state_.to_page);
  state_.clip = state_.clip.within(is_level(state_.to_page) ? box : Rectangle{});
  // Inside a transparency group the opacity starts afresh, and the group's applies to the whole.
  state_.is_blended = state_.is_blended || state_.opacity != 1;
  open_forms_.push_back(id);
  mask_.begin_form(matrix);
  run(entry->second, {member(form, "/Resources"), &outer});
  mask_.end_form();
  open_forms_.pop_back();
  state_ = outside;
}

void Interpreter::draw_image(const Object& image) {
  const Rectangle place = unit_square.mapped(state_.to_page);
  RealPoint size = size_of(image);
  const double pixels = pixels_in(size);
  findings_.largest_image = std::max(findings_.largest_image, pixels);
  if (!place.within(frame_.box).empty()) {
    findings_.image_area += place.area();
    findings_.image_pixels += pixels;
  }
  if (place.within(frame_.box).area() > frame_.box.area() / 2) {
    const AffineMap shown = state_.to_page.then(frame_.to_shown());
    if (std::abs(shown.b) > std::abs(shown.a)) std::swap(size.x, size.y);
    const Rectangle extent = unit_square.mapped(shown);
    const RealPoint density = {size.x / extent.width(), size.y / extent.height()};
    if (pixels_in(density) > pixels_in(findings_.finest_backdrop))
      findings_.finest_backdrop = density;
  }

  const double slack = 1 / frame_.unit;  // Scanning programs round sizes to whole points.
  const bool is_stencil = is_true(member(image, "/ImageMask"));
  const bool is_opaque = state_.opacity == 1 && !state_.is_blended && !has_optional_content_ &&
                         member(image, "/Mask").isNull() && member(image, "/SMask").isNull();
  const bool is_whole =
      is_level(state_.to_page) && !state_.clip.empty() && state_.clip.contains(place, slack);
  // They also leave a margin where the paper's shape differs from the image's.
  const bool is_alone = !findings_.has_text && !findings_.has_graphics &&
                        place.area() >= 0.8 * frame_.box.area() &&
                        (!is_stencil || state_.fill == Fill::black);
  const bool hides_all = !is_stencil && place.contains(frame_.box, slack);
  note_paint(findings_.has_graphics);
  if (is_opaque && is_whole && (is_alone || hides_all)) {
    findings_.bare_image = {image, state_.to_page};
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
