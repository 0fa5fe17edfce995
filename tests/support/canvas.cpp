#include "support/canvas.hpp"

#include <cstring>
#include <numbers>

#include <pango/pangocairo.h>

#include "support/check.hpp"

namespace recto::test {
namespace {

template <typename T>
using Object = std::unique_ptr<T, decltype(&g_object_unref)>;

cairo_t* create_context(int width, int height) {
  cairo_surface_t* const surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  cairo_t* const cairo = cairo_create(surface);
  cairo_surface_destroy(surface);
  return cairo;
}

void set_colour(cairo_t* cairo, Colour colour) {
  cairo_set_source_rgb(cairo, (colour >> 16 & 0xFF) / 255.0, (colour >> 8 & 0xFF) / 255.0,
                       (colour & 0xFF) / 255.0);
}

void set_font(PangoLayout* layout, const TextStyle& style) {
  const std::unique_ptr<PangoFontDescription, decltype(&pango_font_description_free)> font(
      pango_font_description_from_string(style.font.c_str()), &pango_font_description_free);
  const char* const family = pango_font_description_get_family(font.get());
  if (pango_font_map_get_family(pango_cairo_font_map_get_default(), family) == nullptr) {
    skip("the font " + style.font + " is not installed");
  }
  pango_font_description_set_absolute_size(font.get(), style.size * PANGO_SCALE);
  pango_layout_set_font_description(layout, font.get());
}

// Without hinting, so that a page is the same whatever the desktop's settings.
Object<PangoLayout> lay_out(cairo_t* cairo, const std::string& text, const TextStyle& style) {
  const Object<PangoContext> context(pango_cairo_create_context(cairo), &g_object_unref);
  cairo_font_options_t* const options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context.get(), options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context.get(), 0);
  if (style.vertical) pango_context_set_base_gravity(context.get(), PANGO_GRAVITY_EAST);

  Object<PangoLayout> layout(pango_layout_new(context.get()), &g_object_unref);
  set_font(layout.get(), style);
  (style.markup ? pango_layout_set_markup : pango_layout_set_text)(layout.get(), text.c_str(), -1);
  if (style.width > 0) pango_layout_set_width(layout.get(), style.width * PANGO_SCALE);
  pango_layout_set_indent(layout.get(), style.indent * PANGO_SCALE);
  pango_layout_set_line_spacing(layout.get(), float(style.line_spacing));
  pango_layout_set_justify(layout.get(), style.align == Align::justified ? 1 : 0);
  if (style.align == Align::centre) pango_layout_set_alignment(layout.get(), PANGO_ALIGN_CENTER);
  if (style.align == Align::end) pango_layout_set_alignment(layout.get(), PANGO_ALIGN_RIGHT);
  return layout;
}

}  // namespace

Canvas::Canvas(int width, int height, Colour ground)
    : size_{width, height}, cairo_(create_context(width, height), &cairo_destroy) {
  ck_assert_int_eq(cairo_status(cairo()), CAIRO_STATUS_SUCCESS);
  fill({0, 0, width, height}, ground);
}

// NOLINTBEGIN(readability-make-member-function-const): drawing changes the canvas.
void Canvas::rotate(double degrees) {
  cairo_translate(cairo(), size_.x / 2.0, size_.y / 2.0);
  cairo_rotate(cairo(), degrees * std::numbers::pi / 180);
  cairo_translate(cairo(), -size_.x / 2.0, -size_.y / 2.0);
}

Box Canvas::text(const std::string& text, Point corner, const TextStyle& style) {
  cairo_save(cairo());
  cairo_translate(cairo(), corner.x, corner.y);
  if (style.vertical) cairo_rotate(cairo(), std::numbers::pi / 2);
  const Object<PangoLayout> layout = lay_out(cairo(), text, style);
  set_colour(cairo(), style.colour);
  cairo_move_to(cairo(), 0, 0);
  pango_cairo_show_layout(cairo(), layout.get());
  cairo_new_path(cairo());
  cairo_restore(cairo());

  PangoRectangle ink{};
  pango_layout_get_pixel_extents(layout.get(), &ink, nullptr);
  if (style.vertical) ink = {-ink.y - ink.height, ink.x, ink.height, ink.width};
  return {corner.x + ink.x, corner.y + ink.y, corner.x + ink.x + ink.width,
          corner.y + ink.y + ink.height};
}

void Canvas::fill(const Box& box, Colour colour) {
  set_colour(cairo(), colour);
  cairo_rectangle(cairo(), box.left, box.top, box.width(), box.height());
  cairo_fill(cairo());
}

void Canvas::line(Point from, Point to, double thickness, Colour colour) {
  set_colour(cairo(), colour);
  cairo_set_line_width(cairo(), thickness);
  cairo_move_to(cairo(), from.x, from.y);
  cairo_line_to(cairo(), to.x, to.y);
  cairo_stroke(cairo());
}
// NOLINTEND(readability-make-member-function-const)

Raster Canvas::raster() const {
  cairo_surface_t* const surface = cairo_get_target(cairo());
  cairo_surface_flush(surface);
  const uint8_t* const data = cairo_image_surface_get_data(surface);
  const ptrdiff_t stride = cairo_image_surface_get_stride(surface);

  Raster raster;
  raster.luma = Plane(size_.x, size_.y);
  Plane blue((size_.x + 1) / 2, (size_.y + 1) / 2);
  Plane red(blue.width(), blue.height());
  bool coloured = false;
  for (int y = 0; y < size_.y; ++y) {
    for (int x = 0; x < size_.x; ++x) {
      Colour colour = 0;
      std::memcpy(&colour, data + y * stride + ptrdiff_t{x} * 4, 4);
      const int r = int(colour >> 16 & 0xFF);
      const int g = int(colour >> 8 & 0xFF);
      const int b = int(colour & 0xFF);
      const int luma = (299 * r + 587 * g + 114 * b + 500) / 1000;
      raster.luma.row(y)[x] = uint8_t(luma);
      blue.row(y / 2)[x / 2] = uint8_t(128 + (b - luma) * 564 / 1000);
      red.row(y / 2)[x / 2] = uint8_t(128 + (r - luma) * 713 / 1000);
      coloured = coloured || r != g || g != b;
    }
  }
  if (coloured) {
    raster.blue = std::move(blue);
    raster.red = std::move(red);
  }
  return raster;
}

void Canvas::write_png(const std::string& path) const {
  ck_assert_int_eq(cairo_surface_write_to_png(cairo_get_target(cairo()), path.c_str()),
                   CAIRO_STATUS_SUCCESS);
}

Canvas canvas_around(const std::string& text, int margin, const TextStyle& style) {
  const Box ink = Canvas(1, 1).text(text, {}, style);
  Canvas canvas(ink.width() + 2 * margin, ink.height() + 2 * margin);
  canvas.text(text, {margin - ink.left, margin - ink.top}, style);
  return canvas;
}

}  // namespace recto::test
