#include "structure/figures.hpp"

#include <algorithm>

#include "segment/box_index.hpp"

namespace recto {

std::vector<Box> find_figures(const PageParts& parts) {
  const int size = parts.text_size;
  const BoxIndex lines(parts.text, 4 * size);
  // A scanner's border or a frame also makes a large box, but one that is full of text.
  const auto holds_text = [&](const Box& box) { return lines.area_in(box) * 12 > box.area(); };
  const BoxIndex patches = index_of(parts.graphics, 8 * size, [&](const Box& box) {
    const bool slim = std::min(box.width(), box.height()) < 2 * size;
    return slim || holds_text(box) ? Box{} : box;
  });
  std::vector<Box> cores;
  for (const std::vector<int>& group : patches.clusters(size)) {
    const Box box = box_around(group, [&](int i) { return patches[i]; });
    if (std::min(box.width(), box.height()) >= 6 * size && !holds_text(box)) cores.push_back(box);
  }
  if (cores.empty()) return {};

  const BoxIndex rules(parts.rules, 8 * size);
  for (Box& box : cores) {
    Box framed = box;
    rules.for_each_in(box.grown(size, size), [&](int i) { framed = united(framed, rules[i]); });
    if (framed.area() <= 3 * box.area() && !holds_text(framed)) box = framed;
    const Box near = box.grown(2 * size, 2 * size);
    lines.for_each_in(near, [&](int i) {
      const auto [across, along] = std::minmax({lines[i].width(), lines[i].height()});
      if (along <= 4 * across && across <= 3 * size) box = united(box, lines[i]);
    });
  }
  const BoxIndex grown(std::move(cores), 32 * size);
  std::vector<Box> figures;
  for (const std::vector<int>& group : grown.clusters(0))
    figures.push_back(box_around(group, [&](int i) { return grown[i]; }));
  return figures;
}

// It goes before the nearest block under it, which is often its caption, or else after the last one
// above it.
size_t place_in_order(const Box& figure, std::span<const Box> blocks) {
  std::pair<int, size_t> under{INT32_MAX, 0};
  size_t after_above = 0;
  for (size_t i = 0; i < blocks.size(); ++i) {
    if (blocks[i].top < figure.centre().y) after_above = i + 1;
    if (blocks[i].top >= figure.top && x_overlap(blocks[i], figure) > 0)
      under = std::min(under, {blocks[i].top, i});
  }
  return under.first != INT32_MAX ? under.second : after_above;
}

}  // namespace recto
