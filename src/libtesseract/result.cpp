#include "libtesseract/result.hpp"

#include <algorithm>
#include <cstdlib>

namespace recto::libtesseract {
namespace {

Box overlap(const Box& a, const Box& b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
          std::min(a.bottom, b.bottom)};
}

}  // namespace

Result::Result(Image source, Page read, const std::optional<Box>& part)
    : image(std::move(source)),
      page(std::move(read)),
      region(overlap(page.root().box(), part.value_or(page.root().box()))) {
  for (const Node symbol : page.root().characters()) {
    const auto around = [&](recto_level level) { return recto_node_ancestor(symbol.get(), level); };
    positions_.push_back({around(RECTO_LEVEL_BLOCK), around(RECTO_LEVEL_PARAGRAPH),
                          around(RECTO_LEVEL_LINE), around(RECTO_LEVEL_WORD), symbol.get()});
  }
  // These come last, since clients take it that a new iterator stands on a word.
  for (const Node block : page.root().blocks()) {
    if (block.characters().empty()) positions_.push_back({block.get()});
  }
}

size_t Result::next(size_t index, int level) const {
  while (++index < positions_.size() && !begins(index, level)) continue;
  return std::min(index, positions_.size());
}

const recto_node* Result::node(size_t index, int level) const {
  if (index >= positions_.size() || level < TESS_BLOCK || level > TESS_SYMBOL) return nullptr;
  return positions_[index][size_t(level)];
}

bool Result::begins(size_t index, int level) const {
  const recto_node* const here = node(index, level);
  return here != nullptr && (index == 0 || node(index - 1, level) != here);
}

PIX* Result::ink() {
  if (ink_) return ink_.get();
  Writer writer("ink");
  writer.add(page, image);
  writer.finish();
  const std::string_view tiff = writer.take();
  ink_.reset(pixReadMem(reinterpret_cast<const l_uint8*>(tiff.data()), tiff.size()));
  // Layout works on square pixels, which those of a fax are not.
  const Box whole = page.root().box();
  if (ink_) ink_.reset(pixScaleBySamplingToSize(ink_.get(), whole.right, whole.bottom));
  if (!ink_) throw std::bad_alloc();
  return ink_.get();
}

Box Result::padded(const Box& box, int padding) const {
  const int by = std::clamp(padding, 0, std::max(region.right, region.bottom));
  return overlap({box.left - by, box.top - by, box.right + by, box.bottom + by}, region);
}

int quarter_turns(Node line) {
  const auto [start, end] = line.baseline();
  const int dx = end.x - start.x;
  const int dy = end.y - start.y;
  const int turns = std::abs(dy) > std::abs(dx) ? (dy > 0 ? 1 : 3) : (dx < 0 ? 2 : 0);
  // The baseline of upright vertical writing runs downwards.
  return line.direction() == RECTO_TOP_TO_BOTTOM ? (turns + 3) % 4 : turns;
}

}  // namespace recto::libtesseract
