#include "pdf/qpdf/graphics_state.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace recto::pdf {
namespace {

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

AffineMap matrix_in(const Operation& operation) {
  const auto n = [&](size_t i) { return operation.number(5 - i); };
  return {n(0), n(1), n(2), n(3), n(4), n(5)};
}

}  // namespace

bool TextState::is_vertical() const {
  const Object encoding = member(font, "/Encoding");
  return name_of(encoding).ends_with("-V") || name_of(encoding) == "/V" ||
         number_of(member(encoding, "/WMode")) == 1;
}

bool GraphicsState::shows_text() const {
  return text.mode != invisible_text_mode && !(text.mode == 0 && opacity == 0);
}

Rectangle GraphicsState::opaque_part(const Object& image) const {
  const auto lacks = [&](const char* key) { return member(image, key).isNull(); };
  const bool is_opaque = opacity == 1 && !is_blended && !is_optional && lacks("/Mask") &&
                         lacks("/SMask") && lacks("/OC") &&
                         number_of(member(image, "/SMaskInData")) == 0;
  if (!is_opaque || !is_level(to_page) || clip.empty()) return {};
  return unit_square.mapped(to_page).within(clip);
}

GraphicsState GraphicsState::inside(const Object& form, const AffineMap& placement) const {
  GraphicsState inner = *this;
  inner.to_page = map_of(member(form, "/Matrix")).then(placement).then(to_page);
  const Rectangle box = rectangle_of(member(form, "/BBox")).mapped(inner.to_page);
  inner.clip = clip.within(is_level(inner.to_page) ? box : Rectangle{});
  // Inside a transparency group the opacity starts afresh, and the group's applies to the whole.
  inner.is_blended = is_blended || opacity != 1;
  inner.is_optional = is_optional || !member(form, "/OC").isNull();
  return inner;
}

void StateTracker::follow(const Operation& operation, const Resources& resources) {
  const std::string& name = operation.name;
  if (operation.is_among("m l re c v y")) {
    extend_path(operation);
  } else if (name[0] == 'T' || operation.is_among("BT ' \"")) {
    follow_text(operation, resources);
  } else if (name == "q") {
    saved_.push_back(state);
  } else if (name == "Q") {
    state = std::move(saved_.back());
    saved_.pop_back();
  } else if (name == "cm") {
    state.to_page = matrix_in(operation).then(state.to_page);
  } else if (operation.is_among("W W*")) {
    path_.clips = true;
  } else if (operation.is_among("n f f* F S s B B* b b*")) {
    const Path path = std::exchange(path_, {});
    if (!path.clips) return;
    state.clip = state.clip.within(path.is_complex ? Rectangle{} : rectangle_through(path.corners));
  } else if (operation.is_among("g rg k cs sc scn")) {
    set_fill(operation);
  } else if (name == "gs") {
    set_parameters(resources.find("/ExtGState", operation.operand(0).getValue()));
  } else if (name == "BDC" || name == "BMC") {
    is_optional_.push_back(is_optional_.back() || operation.operands[0].getValue() == "/OC");
  } else if (name == "EMC" && is_optional_.size() > 1) {
    is_optional_.pop_back();
  }
  state.is_optional = is_optional_.back();
}

void StateTracker::follow_text(const Operation& operation, const Resources& resources) {
  const std::string& name = operation.name;
  TextState& text = state.text;
  if (name == "Tf") {
    text.font = resources.find("/Font", operation.operand(1).getValue());
    text.size = operation.number(0);
  }
  if (name == "Tz") text.stretch = operation.number(0) / 100;
  if (name == "Tc" || name == "\"") text.character_spacing = operation.number(name == "Tc" ? 0 : 1);
  if (name == "Tw" || name == "\"") text.word_spacing = operation.number(name == "Tw" ? 0 : 2);
  if (name == "TL" || name == "TD") text.leading = operation.number(0) * (name == "TL" ? 1 : -1);
  if (name == "Ts") text.rise = operation.number(0);
  if (name == "Tr") text.mode = int(std::clamp(operation.number(0), 0.0, 7.0));
  if (operation.shows_text() && text.mode >= first_clipping_text_mode) state.clip = {};

  if (!operation.starts_line()) return;
  text.advance = {};
  if (name == "BT" || name == "Tm") {
    text.line = name == "Tm" ? matrix_in(operation) : AffineMap{};
  } else if (name == "Td" || name == "TD") {
    text.line = AffineMap{.e = operation.number(1), .f = operation.number(0)}.then(text.line);
  } else {
    text.line = AffineMap{.f = -text.leading}.then(text.line);
  }
}

void StateTracker::extend_path(const Operation& operation) {
  const bool starts = operation.is_among("m re");
  path_.is_complex = path_.is_complex || operation.is_among("c v y") || path_.corners.size() > 4 ||
                     starts != path_.corners.empty();
  if (path_.is_complex) return;
  const auto add = [&](double x, double y) { path_.corners.push_back(state.to_page({x, y})); };
  if (operation.name != "re") return add(operation.number(1), operation.number(0));
  const double x = operation.number(3);
  const double y = operation.number(2);
  add(x, y);
  add(x + operation.number(1), y);
  add(x + operation.number(1), y + operation.number(0));
  add(x, y + operation.number(0));
}

void StateTracker::set_fill(const Operation& operation) {
  using Fill = GraphicsState::Fill;
  state.fill = Fill::other;
  if (!operation.is_among("g rg k")) return;
  const auto all_are = [&](double level) {
    return std::ranges::all_of(operation.operands, [&](const auto& token) {
      return number_in(token.getRawValue()) == level;
    });
  };
  const bool is_ink = operation.name == "k";
  if (all_are(is_ink ? 0 : 1)) state.fill = Fill::white;
  if (is_ink ? operation.number(0) == 1 : all_are(0)) state.fill = Fill::black;
}

void StateTracker::set_parameters(const Object& parameters) {
  state.opacity = number_of(member(parameters, "/ca"), state.opacity);
  for (const char* key : {"/SMask", "/BM", "/TR", "/TR2", "/OP", "/op"}) {
    const std::string value = member(parameters, key).unparseResolved();
    const bool is_plain = value == "null" || value == "false" || value == "/None" ||
                          value == "/Normal" || value == "/Compatible" || value == "/Identity" ||
                          value == "/Default";
    state.is_blended = state.is_blended || !is_plain;
  }
  if (const std::vector<Object> font = items(member(parameters, "/Font")); font.size() == 2) {
    state.text.font = font[0];
    state.text.size = number_of(font[1]);
  }
}

}  // namespace recto::pdf
