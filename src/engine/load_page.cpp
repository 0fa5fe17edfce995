#include "engine/load_page.hpp"

#include <utility>

#include "engine/engine.hpp"
#include "engine/font_check.hpp"
#include "engine/own_lines.hpp"
#include "pdf/document.hpp"

namespace recto {

LoadedPage load_page(const EngineCore& engine, const Image& image, int index, bool force_ocr,
                     const Deadline& deadline) {
  const auto decode = [&](const Image& source, int page) {
    return source.decode(page, engine.kernels(), engine.limits(), deadline, engine.accelerator());
  };
  const pdf::Document* const document = pdf::document_of(image);
  if (document == nullptr) return {decode(image, index), {}, {}};

  image.check_page_count(engine.limits());
  pdf::FontCheck check;
  if (!force_ocr) check = [&](auto samples) { return find_misspelt(engine, samples, deadline); };
  LoadedPage page;
  document->with_page(index, engine.limits(), deadline, check, [&](pdf::PageImage shown) {
    page.raster = decode(shown.image, 0);
    if (!shown.damage.empty()) page.raster.damage = std::move(shown.damage);
    page.own_lines = own_lines(shown.own_text, page.raster.luma.size());
    page.to_user_space = shown.to_user_space;
  });
  return page;
}

}  // namespace recto
