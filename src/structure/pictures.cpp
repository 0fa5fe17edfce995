#include "structure/pictures.hpp"

#include "segment/box_index.hpp"

namespace recto {

std::vector<Box> find_pictures(const PreparedPage& page, std::span<const Box> graphics,
                               std::span<const Box> text) {
  const int size = page.text_size;
  const BoxIndex lines({text.begin(), text.end()}, 4 * size);
  // A scanner's border or a frame also makes a large box, but one that is full of text.
  const auto holds_text = [&](const Box& box) { return lines.area_in(box) * 12 > box.area(); };
  const BoxIndex parts = index_of(graphics, 8 * size, [&](const Box& box) {
    const bool slim = std::min(box.width(), box.height()) < 2 * size;
    return slim || holds_text(box) ? Box{} : box;
  });
  DisjointSets groups(graphics.size());
  for (int i = 0; i < int(graphics.size()); ++i) {
    if (parts[i].empty()) continue;
    parts.for_each_in(parts[i].grown(size, size), [&](int other) { groups.join(i, other); });
  }
  std::vector<Box> pictures;
  for (const std::vector<int>& group : groups.sets()) {
    Box box;
    for (const int part : group) box = united(box, parts[part]);
    if (std::min(box.width(), box.height()) >= 6 * size && !holds_text(box))
      pictures.push_back(box);
  }
  return pictures;
}

}  // namespace recto
