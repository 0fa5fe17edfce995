// The public interface beside the library's own types, as a static link has them.
#pragma once

#include "support/canvas.hpp"
#include "support/check.hpp"
#include "support/models.hpp"

// Last, since it makes names such as recto::Error ambiguous.
#include <recto/recto.hpp>

namespace cxx = recto::v1;

inline cxx::Engine english(int threads = 1) {
  recto::test::installed_model_path("eng");
  return cxx::Engine(cxx::EngineOptions().threads(threads));
}

inline cxx::Image image_of(const recto::Raster& raster) {
  const recto::Plane& grey = raster.luma;
  return cxx::Image::from_pixels(grey.row(0), grey.width(), grey.height(), grey.stride(),
                                 RECTO_PIXELS_GREY, 300);
}

inline cxx::Image image_of_text(const std::string& text) {
  return image_of(recto::test::canvas_around(text, 20).raster());
}

template <typename Action>
recto_status status_of(Action&& action) {
  try {
    action();
    return RECTO_OK;
  } catch (const cxx::Error& error) {
    return error.status();
  }
}
