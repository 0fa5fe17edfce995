#include "engine/load_page.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "base/integer.hpp"
#include "base/unicode.hpp"
#include "engine/engine.hpp"
#include "engine/own_lines.hpp"
#include "engine/read_pages.hpp"
#include "pdf/document.hpp"

namespace recto {
namespace {

std::vector<pdf::CropWord> printed_words(const Page& page) {
  std::vector<pdf::CropWord> words;
  for (const Block& block : page.blocks) {
    for (const Paragraph& paragraph : block.paragraphs) {
      for (const Line& line : paragraph.lines) {
        for (const Word& word : line.words) {
          words.push_back({code_points(word.text), word.box, word.confidence});
          if (word.direction == Direction::right_to_left) std::ranges::reverse(words.back().text);
        }
      }
    }
  }
  sort_by(words, [](const pdf::CropWord& word) { return word.box.left; });
  return words;
}

std::vector<std::vector<pdf::CropWord>> read_crops(const EngineCore& engine,
                                                   std::vector<Plane> crops,
                                                   const Deadline& deadline) {
  std::vector<Raster> rasters(crops.size());
  std::vector<PageTask> tasks;
  for (size_t i = 0; i < crops.size(); ++i) {
    rasters[i].luma = std::move(crops[i]);
    tasks.push_back({&rasters[i], deadline});
  }
  ReadOptions options;
  options.layout = LayoutMode::line;
  options.effort = Effort::fast;
  std::vector<std::vector<pdf::CropWord>> readings;
  for (const PageOutcome& outcome : read_pages(engine, tasks, options)) {
    if (outcome.failure) std::rethrow_exception(outcome.failure);
    readings.push_back(printed_words(outcome.page));
  }
  return readings;
}

}  // namespace

LoadedPage load_page(const EngineCore& engine, const Image& image, int index, bool force_ocr,
                     std::span<const Box> regions, const Deadline& deadline) {
  const auto decode = [&](const Image& source, int page) {
    return source.decode(page, engine.kernels(), engine.limits(), deadline, engine.accelerator());
  };
  const pdf::Document* const document = pdf::document_of(image);
  if (document == nullptr) return {decode(image, index), {}, {}};

  image.check_page_count(engine.limits());
  pdf::CropReader read;
  if (!force_ocr && !engine.restricts_characters()) {
    read = [&](std::vector<Plane> crops) { return read_crops(engine, std::move(crops), deadline); };
  }
  LoadedPage page;
  document->with_page(index, engine.limits(), deadline, read, [&](pdf::PageImage shown) {
    page.raster = decode(shown.image, 0);
    if (!shown.damage.empty()) page.raster.damage = std::move(shown.damage);
    page.own_lines = own_lines(shown.own_text, page.raster.luma.size(), regions);
    page.to_user_space = shown.to_user_space;
  });
  return page;
}

}  // namespace recto
