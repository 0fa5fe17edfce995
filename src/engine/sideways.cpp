#include "engine/sideways.hpp"

#include <algorithm>

#include "engine/confidence.hpp"
#include "engine/recognise.hpp"

namespace recto {
namespace {

// The components that are of the size of a letter, and not part of upright text.
std::vector<Box> unread_letters(const PageRecord& page) {
  const SegmentedPage& source = *page.source;
  std::vector<bool> is_text(source.lines.size());
  for (const LineRecord& line : page.lines) {
    const LineShape& shape = line.shape();
    is_text[line.index] =
        shape.box.width() > 5 * shape.height() || stats_of(line.reading).sure_letters > 0;
  }
  std::vector<bool> in_text(source.ink.all.size());
  for (size_t run = 0; run < source.owners.size(); ++run) {
    if (source.owners[run] >= 0 && is_text[source.owners[run]])
      in_text[source.ink.of_run[run]] = true;
  }
  std::vector<Box> letters;
  const int size = source.text_size;
  for (size_t i = 0; i < in_text.size(); ++i) {
    const Box& box = source.ink.all[i].box;
    const bool sized = box.width() * 3 >= size * 2 && box.width() >= 5 && box.width() < 5 * size;
    if (!in_text[i] && sized && box.height() < 6 * box.width()) letters.push_back(box);
  }
  return letters;
}

// Around each chain of letters of like width that stand closely one over another.
std::vector<Box> vertical_chains(const BoxIndex& letters) {
  const size_t count = letters.boxes().size();
  DisjointSets chains(count);
  std::vector<int> tight(count);
  for (int i = 0; i < int(count); ++i) {
    const Box& box = letters[i];
    letters.for_each_in({box.left, box.bottom, box.right, box.bottom + box.width()}, [&](int j) {
      const auto [narrow, wide] = std::minmax({box.width(), letters[j].width()});
      if (x_overlap(box, letters[j]) * 3 < narrow * 2 || wide > 2 * narrow) return;
      chains.join(i, j);
      if ((letters[j].top - box.bottom) * 5 < wide * 2) tight[i] = 1;
    });
  }
  std::vector<Box> boxes;
  for (const std::vector<int>& chain : chains.sets()) {
    Box box;
    int close = 0;
    int widest = 0;
    for (const int i : chain) {
      box = united(box, letters[i]);
      close += tight[i];
      widest = std::max(widest, letters[i].width());
    }
    const bool straight = box.width() < 2 * widest && box.height() > 2 * widest;
    if (straight && close >= 3 && close * 2 >= int(chain.size())) boxes.push_back(box);
  }
  return boxes;
}

// A part of the page that may hold one sideways line.
struct SidewaysPatch {
  Box box;
  ConfidenceStats upright;   // Of what has been read there.
  ConfidenceStats turned{};  // Of `best`.
  const LineRecord* best = nullptr;
};

std::vector<SidewaysPatch> find_patches(const PageRecord& page) {
  const BoxIndex lines =
      index_of(page.lines, 64, [](const LineRecord& line) { return line.shape().box; });
  std::vector<SidewaysPatch> patches;
  for (const Box& chain : vertical_chains({unread_letters(page), 2 * page.source->text_size})) {
    SidewaysPatch patch{
        intersection(chain.grown(chain.width() / 3, chain.width()), page.source->image.grey->box()),
        {}};
    lines.for_each_in(chain.grown(0, chain.width()), [&](int i) {
      if (intersection(lines[i], patch.box).area() * 2 >= lines[i].area())
        patch.upright.add(page.lines[i].reading);
    });
    if (patch.upright.mean() < 88 * percent) patches.push_back(patch);
  }
  return patches;
}

// The line in `box` once that is turned. It has no source if its letters then have no baseline.
LineRecord turned_line(const PageContext& context, const PageRecord& page, const Box& box,
                       int quarters) {
  const SegmentedPage& whole = *page.source;
  PageRecord patch =
      segment_page(context, turned(context.for_stage(), cropped(whole.image, box), quarters),
                   *page.script, {.one_line = true});
  if (patch.lines.empty() || patch.lines[0].shape().regular_percent < 50) return {};
  LineRecord& line = patch.lines[0];
  const Transform from_raster = patch.source->image.from_raster.then(deskewing(*patch.source));
  line.box = from_raster.inverse().then(whole.image.from_raster).then(deskewing(whole))(line.box);
  line.quarter_turns = quarters;
  return std::move(line);
}

}  // namespace

PageRecord read_sideways_lines(const PageContext& context, PageRecord page) {
  if (!finds_orientation(context.options.layout) || page.lines.empty()) return page;
  std::vector<SidewaysPatch> patches = find_patches(page);
  std::vector<LineRecord> ways(2 * patches.size());
  context.for_stage().for_some(ways.size(), [&](size_t i) {
    ways[i] = turned_line(context, page, patches[i / 2].box, i % 2 == 0 ? 1 : 3);
  });
  ways = read_lines(context, std::move(ways));
  for (size_t i = 0; i < ways.size(); ++i) {
    SidewaysPatch& patch = patches[i / 2];
    const ConfidenceStats stats = stats_of(ways[i].reading);
    if (stats.confidence <= patch.turned.confidence || stats.mean() <= patch.turned.mean())
      continue;
    patch.turned = stats;
    patch.best = &ways[i];
  }
  std::erase_if(patches, [](const SidewaysPatch& patch) {
    const ConfidenceStats& turned = patch.turned;
    return turned.letters < 4 || turned.sure_letters * 2 <= turned.letters ||
           turned.mean() <= patch.upright.mean();
  });
  const BoxIndex taken =
      index_of(patches, 64, [](const SidewaysPatch& patch) { return patch.box; });
  std::erase_if(page.lines, [&](const LineRecord& line) {
    return taken.area_in(line.shape().box) * 2 >= line.shape().box.area();
  });
  for (const SidewaysPatch& patch : patches) page.lines.push_back(*patch.best);
  return page;
}

}  // namespace recto
