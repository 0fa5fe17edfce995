// Draws glyphs on a canvas, through FreeType.
#pragma once

#include <map>
#include <memory>
#include <span>

#include "train/render/canvas.hpp"
#include "train/render/typeset.hpp"

struct FT_FaceRec_;
struct FT_LibraryRec_;

namespace recto::train {

// Where the start of a baseline lies on a canvas, and which way the line runs.
struct Placement {
  float x = 0;
  float y = 0;
  float slope = 0;  // Turns the line anticlockwise by the angle of this tangent.
  bool mirrored = false;
  float density = 1;
};

// For one thread at a time.
class Rasteriser {
 public:
  Rasteriser();

  // Throws if a font is damaged.
  void draw(std::span<const PlacedGlyph> glyphs, Hinting hinting, const Placement& placement,
            Canvas& canvas);

 private:
  struct Face {
    FT_FaceRec_* handle = nullptr;  // The library frees it.
    float em = 0;
    float stretch = 0;
  };
  FT_FaceRec_* sized_face(const PlacedGlyph& glyph);

  std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;
  std::map<const Font*, Face> faces_;
};

}  // namespace recto::train
