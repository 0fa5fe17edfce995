#include "train/render/rasteriser.hpp"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>

#include <cmath>
#include <new>

#include "base/error.hpp"

namespace recto::train {
namespace {

FT_Library new_library() {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  return library;
}

void check(FT_Error error, const Font& font) {
  if (error == 0) return;
  throw Error({.status = Status::unsupported,
               .cause = "FreeType cannot draw with this font (error " + std::to_string(error) + ')',
               .remedy = "leave it out",
               .file = font.description().path});
}

// FreeType counts lengths in 64ths of a pixel, and factors in 65536ths.
FT_Pos length(float pixels) { return FT_Pos(pixels * 64); }
FT_Fixed factor(float value) { return FT_Fixed(value * 65536); }

FT_Int32 load_flags(Hinting hinting) {
  switch (hinting) {
    case Hinting::none:
      return FT_LOAD_NO_HINTING;
    case Hinting::vertical:
      return FT_LOAD_TARGET_LIGHT;
    case Hinting::full:
      return FT_LOAD_FORCE_AUTOHINT;
    case Hinting::bitmap:
      break;
  }
  return FT_LOAD_TARGET_MONO;
}

void reshape(FT_Outline& outline, const PlacedGlyph& glyph) {
  const float em = 64 * glyph.em;
  for (FT_Vector& point : std::span(outline.points, size_t(outline.n_points))) {
    point = {FT_Pos(float(point.x) * glyph.narrowing),
             FT_Pos(glyph.reshaped(float(point.y) / em) * em)};
  }
}

struct Brush {
  Canvas& canvas;
  int density;  // In 256ths.

  // Row 0 is the lowest.
  void paint(int x, int y, int count, int coverage) const {
    int16_t* const levels = canvas.row(canvas.height() - 1 - y) + x;
    const int ink = coverage * density >> 8;
    for (int i = 0; i < count; ++i) {
      levels[i] = int16_t(std::min(levels[i] + ink, Canvas::full_ink));
    }
  }
};

FT_Error paint_grey(FT_Library library, FT_Outline& outline, Brush brush) {
  FT_Raster_Params parameters{};
  parameters.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP;
  parameters.clip_box = {0, 0, brush.canvas.width(), brush.canvas.height()};
  parameters.user = &brush;
  parameters.gray_spans = [](int y, int count, const FT_Span* spans, void* user) {
    for (const FT_Span& span : std::span(spans, size_t(count))) {
      static_cast<const Brush*>(user)->paint(span.x, y, span.len, span.coverage);
    }
  };
  return FT_Outline_Render(library, &outline, &parameters);
}

// Unlike a threshold on grey, this keeps strokes that are thinner than a pixel.
FT_Error paint_bitmap(FT_GlyphSlot slot, const Brush& brush) {
  // A font can turn drop-out control off, through a flag or a tag of the outline.
  FT_Outline& outline = slot->outline;
  outline.flags = (outline.flags & ~FT_OUTLINE_IGNORE_DROPOUTS) | FT_OUTLINE_SMART_DROPOUTS |
                  FT_OUTLINE_INCLUDE_STUBS;
  for (auto& tag : std::span(outline.tags, size_t(outline.n_points))) tag = FT_CURVE_TAG(tag);
  if (const FT_Error error = FT_Render_Glyph(slot, FT_RENDER_MODE_MONO)) return error;
  const FT_Bitmap& bits = slot->bitmap;
  for (int row = 0; row < int(bits.rows); ++row) {
    for (int column = 0; column < int(bits.width); ++column) {
      const Point at{slot->bitmap_left + column, slot->bitmap_top - 1 - row};
      if ((bits.buffer[row * bits.pitch + column / 8] & 0x80 >> column % 8) != 0 &&
          brush.canvas.box().contains(at)) {
        brush.paint(at.x, at.y, 1, Canvas::full_ink);
      }
    }
  }
  return 0;
}

}  // namespace

Rasteriser::Rasteriser() : library_(new_library(), FT_Done_FreeType) {}

FT_Face Rasteriser::sized_face(const PlacedGlyph& glyph) {
  const Font& font = *glyph.font;
  Face& face = faces_[&font];
  if (face.handle == nullptr) {
    const Font::Description& file = font.description();
    check(FT_New_Face(library_.get(), file.path.c_str(), file.index, &face.handle), font);
  }
  if (face.em != glyph.em || face.stretch != glyph.stretch) {
    check(FT_Set_Char_Size(face.handle, length(glyph.em * glyph.stretch), length(glyph.em), 0, 0),
          font);
    face.em = glyph.em;
    face.stretch = glyph.stretch;
  }
  return face.handle;
}

void Rasteriser::draw(std::span<const PlacedGlyph> glyphs, Hinting hinting,
                      const Placement& placement, Canvas& canvas) {
  const float cosine = 1 / std::sqrt(1 + placement.slope * placement.slope);
  const float sine = placement.slope * cosine;
  const float forward = placement.mirrored ? -1 : 1;
  for (const PlacedGlyph& glyph : glyphs) {
    FT_Face face = sized_face(glyph);
    FT_Error error = FT_Load_Glyph(face, glyph.id, FT_LOAD_NO_BITMAP | load_flags(hinting));
    // Hinting programs have faults at some sizes.
    if (error != 0) error = FT_Load_Glyph(face, glyph.id, FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING);
    check(error, *glyph.font);

    FT_Outline& outline = face->glyph->outline;
    if (glyph.narrowing != 1 || glyph.x_height != 1 || glyph.descent != 1) reshape(outline, glyph);
    if (glyph.emboldening > 0 || glyph.spread != 0) {
      const FT_Pos spread = length(glyph.spread);
      FT_Outline_EmboldenXY(&outline, length(glyph.emboldening) + spread, spread);
      FT_Outline_Translate(&outline, -spread / 2, -spread / 2);
    }
    if (const float lean = glyph.slant * glyph.stretch; lean != 0 || sine != 0 || forward < 0) {
      const FT_Matrix matrix{factor(forward * cosine), factor(forward * lean * cosine - sine),
                             factor(sine), factor(lean * sine + cosine)};
      FT_Outline_Transform(&outline, &matrix);
    }
    float x = placement.x + forward * glyph.x * cosine - glyph.y * sine;
    float y = float(canvas.height()) - placement.y + glyph.x * sine + glyph.y * cosine;
    if (hinting >= Hinting::full) x = std::floor(x + 0.5F);
    if (hinting >= Hinting::vertical) y = std::floor(y + 0.5F);
    FT_Outline_Translate(&outline, length(x), length(y));

    const Brush brush{canvas, int(glyph.density * placement.density * 256)};
    check(hinting == Hinting::bitmap ? paint_bitmap(face->glyph, brush)
                                     : paint_grey(library_.get(), outline, brush),
          *glyph.font);
  }
}

}  // namespace recto::train
