#include "support/pages.hpp"

#include <cstdio>
#include <cstdlib>

#include "base/text.hpp"
#include "engine/read_pages.hpp"
#include "model/built_in.hpp"
#include "support/models.hpp"
#include "support/promises.hpp"

namespace recto::test {
namespace {

void save_if_asked(const Plane& image) {
  const char* const folder = std::getenv("RECTO_TEST_PAGES");
  if (folder == nullptr) return;
  // The turns of a loop are processes of their own, so take the first name that is free.
  for (int number = 0; number < 100; ++number) {
    const std::string path =
        std::string(folder) + "/" + tcase_name() + "-" + std::to_string(number) + ".pgm";
    std::FILE* const file = std::fopen(path.c_str(), "wbx");
    if (file == nullptr) continue;
    std::fprintf(file, "P5 %d %d 255\n", image.width(), image.height());
    for (int y = 0; y < image.height(); ++y) std::fwrite(image.row(y), 1, image.width(), file);
    std::fclose(file);
    return;
  }
}

// The children of all the parents, in one list.
template <typename Parent, typename Child>
std::vector<Child> gathered(const std::vector<Parent>& parents,
                            std::vector<Child> Parent::*children) {
  std::vector<Child> all;
  for (const Parent& parent : parents) {
    all.insert(all.end(), (parent.*children).begin(), (parent.*children).end());
  }
  return all;
}

}  // namespace

EngineCore engine_for(const std::string& languages, int threads) {
  for (const std::string_view name : split(languages, "+")) {
    const bool built_in =
        name == automatic_name || name == built_in_name || built_in_ngrams().find(name) != nullptr;
    if (!built_in) installed_model_path(std::string(name.substr(name.find('/') + 1)));
  }
  EngineConfig options;
  options.languages = languages;
  options.threads = threads;
  return EngineCore(options);
}

Page read(const EngineCore& engine, const Raster& raster, const ReadOptions& options) {
  save_if_asked(raster.luma);
  const PageTask task{&raster, {}};
  PageOutcome outcome = std::move(read_pages(engine, {&task, 1}, options).at(0));
  if (outcome.failure) std::rethrow_exception(outcome.failure);
  ck_assert(outcome.page.size == raster.luma.size());
  ASSERT_TEXT(broken_promise(outcome.page), "");
  return std::move(outcome.page);
}

Page read(const Raster& raster, const std::string& languages) {
  return read(engine_for(languages), raster);
}

Page read(const Canvas& canvas, const std::string& languages) {
  return read(canvas.raster(), languages);
}

std::vector<Block> blocks_of(const Page& page, BlockKind kind) {
  std::vector<Block> blocks = page.blocks;
  std::erase_if(blocks, [&](const Block& block) { return block.kind != kind; });
  return blocks;
}

std::vector<Paragraph> paragraphs_of(const Page& page) {
  return gathered(page.blocks, &Block::paragraphs);
}

std::vector<Line> lines_of(const Page& page) {
  return gathered(paragraphs_of(page), &Paragraph::lines);
}

std::vector<Word> words_of(const Page& page) { return gathered(lines_of(page), &Line::words); }

Word word_of(const Page& page, const std::string& text) {
  for (const Word& word : words_of(page)) {
    if (word.text == text) return word;
  }
  ck_abort_msg("\"%s\" lacks the word \"%s\"", page_text(page).c_str(), text.c_str());
  return {};
}

int distance(const Box& a, const Box& b) {
  return std::max({std::abs(a.left - b.left), std::abs(a.top - b.top), std::abs(a.right - b.right),
                   std::abs(a.bottom - b.bottom)});
}

void report(const std::string& what, double percent) {
  std::printf("# %s: %.2f%%\n", what.c_str(), percent);
  std::fflush(stdout);
}

}  // namespace recto::test
