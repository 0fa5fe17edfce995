// Text that runs up or down an upright page: stamps, axis labels and the heads of narrow columns.
#include <algorithm>

#include "engine/confidence.hpp"
#include "engine/recognise.hpp"
#include "engine/stages.hpp"

namespace recto {
namespace {

// Letters of like width that stand one over another, as those of a sideways word do.
struct VerticalChain {
  Box box;
  int letters = 0;
  int tight = 0;  // Letters with almost no gap under them.
  int widest = 0;
  bool read_upright = false;  // It may be part of a chain, but is no evidence for one.

  [[nodiscard]] bool is_text() const {
    return tight >= 3 && tight * 2 >= letters && box.height() > 2 * widest;
  }
};

// The components that are of the size of a letter, and not part of a long upright line.
std::vector<VerticalChain> loose_letters(const PageRecord& page) {
  const SegmentedPage& source = *page.source;
  // The letters of a sideways paragraph also form lines. Long ones read badly, and a short one may
  // read well by chance.
  enum class UprightReading : uint8_t { none, short_word, text };
  const int usual = stats_of(page).mean();
  std::vector<UprightReading> of_line(source.lines.size());
  for (const LineRecord& line : page.lines) {
    const ConfidenceStats stats = stats_of(line.reading);
    const bool wide = line.shape().box.width() > 5 * line.shape().height();
    if (stats.confident_letters > 0) of_line[line.index] = UprightReading::short_word;
    if (stats.confident_letters > 5 || (wide && stats.mean() * 3 >= usual * 2))
      of_line[line.index] = UprightReading::text;
  }
  std::vector<UprightReading> of_component(source.ink.all.size());
  for (size_t run = 0; run < source.owners.size(); ++run) {
    UprightReading& reading = of_component[source.ink.of_run[run]];
    if (source.owners[run] >= 0) reading = std::max(reading, of_line[source.owners[run]]);
  }
  std::vector<VerticalChain> letters;
  const int size = source.text_size;
  for (size_t i = 0; i < of_component.size(); ++i) {
    const Box& box = source.ink.all[i].box;
    const bool sized = box.width() * 3 >= size * 2 && box.width() >= 5 && box.width() < 5 * size;
    if (of_component[i] != UprightReading::text && sized && box.height() < 6 * box.width())
      letters.push_back({box, 1, 0, box.width(), of_component[i] == UprightReading::short_word});
  }
  return letters;
}

// Joins each chain to those up to `reach` of its widths under it. Keeps the straight results that
// have a tight pair.
std::vector<VerticalChain> joined_downwards(std::vector<VerticalChain> chains, int reach) {
  const BoxIndex boxes = index_of(chains, 32, &VerticalChain::box);
  DisjointSets sets(chains.size());
  for (int i = 0; i < int(chains.size()); ++i) {
    const Box& box = boxes[i];
    boxes.for_each_in({box.left, box.bottom, box.right, box.bottom + reach * box.width()},
                      [&](int j) {
                        const auto [narrow, wide] = std::minmax({box.width(), boxes[j].width()});
                        if (x_overlap(box, boxes[j]) * 3 < narrow * 2 || wide > 2 * narrow) return;
                        sets.join(i, j);
                        if ((boxes[j].top - box.bottom) * 5 < wide * 2 && !chains[i].read_upright)
                          chains[i].tight = std::max(chains[i].tight, 1);
                      });
  }
  std::vector<VerticalChain> joined;
  for (const std::vector<int>& set : sets.sets()) {
    VerticalChain all;
    for (const int i : set) {
      const VerticalChain& part = chains[i];
      all = {united(all.box, part.box), all.letters + part.letters, all.tight + part.tight,
             std::max(all.widest, part.widest)};
    }
    if (all.tight > 0 && all.box.width() < 2 * all.widest) joined.push_back(all);
  }
  return joined;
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
  constexpr int least_height_alone = 10;  // In pixels. Smaller letters read as others when turned.
  const bool reads_well = stats_of(page).mean() >= 80 * percent;
  std::vector<SidewaysPatch> patches;
  // Letters make words, and words make a line across the wider gaps at punctuation.
  for (const VerticalChain& words : joined_downwards(joined_downwards(loose_letters(page), 1), 2)) {
    const Box& chain = words.box;
    // Two or three letters stand so by chance in any text or dirt, so they count only on a page
    // that reads well, with no ink around them.
    const auto is_alone = [&] {
      const Box around = chain.grown(chain.width(), chain.width());
      const Components& ink = page.source->ink;
      bool alone = true;
      ink.runs.for_each_in(around.grown(chain.width() / 2, chain.width() / 2), [&](int, int run) {
        alone &= around.contains(ink.all[ink.of_run[run]].box);
      });
      return alone;
    };
    if (!words.is_text() &&
        !(words.letters <= 3 && words.widest >= least_height_alone && reads_well && is_alone()))
      continue;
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
    if (turned.mean() <= patch.upright.mean()) return true;
    if (turned.letters >= 4) return turned.confident_letters * 2 <= turned.letters;
    if (turned.letters < 2 || turned.mean() < 85 * percent) return true;
    // Any two strokes read as "ii" or "il".
    const ReadWord& word = patch.best->reading[0];
    return !word.in_dictionary || word.text().find_first_not_of("ijltI") == std::string::npos;
  });
  const BoxIndex taken = index_of(patches, 64, &SidewaysPatch::box);
  std::erase_if(page.lines, [&](const LineRecord& line) {
    return taken.area_in(line.shape().box) * 2 >= line.shape().box.area();
  });
  for (const SidewaysPatch& patch : patches) page.lines.push_back(*patch.best);
  return page;
}

}  // namespace recto
