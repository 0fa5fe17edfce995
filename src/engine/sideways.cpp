#include "engine/sideways.hpp"

#include <algorithm>
#include <optional>

#include "engine/judge.hpp"

#include "engine/recognise.hpp"
#include "segment/grid.hpp"

namespace recto {
namespace {

constexpr size_t most_patches = 24;

// Seen from the side, a word is a pile of very short lines, each about as wide as the next.
std::vector<Box> find_piles(const Attempt& attempt) {
  const Components& ink = attempt.sheet.ink;
  const int size = attempt.sheet.text_size;
  std::vector<bool> in_text(ink.all.size());
  std::vector<bool> is_text;
  for (size_t i = 0; i < attempt.readings.size(); ++i) {
    Tally tally;
    tally.add(attempt.readings[i]);
    is_text.push_back(attempt.lines.all[i].box.width() > 5 * attempt.lines.all[i].height() ||
                      tally.sure_letters > 0);
  }
  for (size_t run = 0; run < ink.of_run.size(); ++run) {
    const int owner = attempt.lines.owners[run];
    if (owner >= 0 && is_text[owner]) in_text[ink.of_run[run]] = true;
  }
  std::vector<Box> letters;
  for (size_t i = 0; i < ink.all.size(); ++i) {
    const Box& box = ink.all[i].box;
    const bool sized = box.width() * 3 >= size * 2 && box.width() >= 5 && box.width() < 5 * size;
    if (!in_text[i] && sized && box.height() < 6 * box.width()) letters.push_back(box);
  }

  const Grid grid(letters, 2 * size);
  DisjointSets piles(letters.size());
  std::vector<int> tight(letters.size());
  for (int i = 0; i < int(letters.size()); ++i) {
    const Box& box = letters[i];
    grid.for_each_in({box.left, box.bottom, box.right, box.bottom + box.width()}, [&](int j) {
      const auto [narrow, wide] = std::minmax({box.width(), letters[j].width()});
      if (x_overlap(box, letters[j]) * 3 < narrow * 2 || wide > 2 * narrow) return;
      piles.join(i, j);
      if ((letters[j].top - box.bottom) * 5 < wide * 2) tight[i] = 1;
    });
  }
  std::vector<Box> boxes;
  for (const std::vector<int>& pile : piles.sets()) {
    Box box;
    int close = 0;
    int widest = 0;
    for (const int i : pile) {
      box = united(box, letters[i]);
      close += tight[i];
      widest = std::max(widest, letters[i].width());
    }
    const bool straight = box.width() < 2 * widest && box.height() > 2 * widest;
    if (straight && close >= 3 && close * 2 >= int(pile.size())) boxes.push_back(box);
  }
  sort_by(boxes, [](const Box& box) { return -box.height(); });
  boxes.resize(std::min(boxes.size(), most_patches));
  sort_by(boxes, [](const Box& box) { return std::pair(box.left, box.top); });
  return boxes;
}

std::optional<Attempt> read_turned(const PageWork& work, const OrientedImage& patch,
                                   const Tally& upright) {
  std::optional<Attempt> best;
  Tally best_tally;
  for (const int quarters : {1, 3}) {
    Attempt attempt = lay_out(work, turned(work.context(), patch, quarters), false);
    if (attempt.cuts.empty() || attempt.lines.all[0].regular_percent < 50) continue;
    read_all(work, attempt);
    const Tally tally = tally_of(attempt.readings);
    if (tally.confidence <= best_tally.confidence || tally.mean() <= best_tally.mean()) continue;
    best = std::move(attempt);
    best_tally = tally;
  }
  const bool convincing =
      best_tally.letters >= 4 && best_tally.sure_letters * 2 > best_tally.letters;
  return convincing && best_tally.mean() > upright.mean() ? std::move(best) : std::nullopt;
}

}  // namespace

std::vector<Attempt> read_sideways_text(const PageWork& work, Attempt& upright) {
  std::vector<Attempt> found;
  if (!finds_orientation(work.options.layout) || upright.cuts.empty()) return found;
  const ReadOptions one_line{
      .layout = LayoutMode::line, .effort = work.options.effort, .region = {}};
  const PageWork line_work{work.engine, one_line, work.deadline, work.clock};
  const Grid lines = grid_of(upright.lines.all, 64, [](const TextLine& line) { return line.box; });
  for (const Box& pile : find_piles(upright)) {
    const Box box =
        intersection(pile.grown(pile.width() / 3, pile.width()), upright.sheet.view.grey->box());
    std::vector<int> covered;
    Tally before;
    lines.for_each_in(pile.grown(0, pile.width()), [&](int i) {
      if (intersection(lines[i], box).area() * 2 < lines[i].area()) return;
      covered.push_back(i);
      before.add(upright.readings[i]);
    });
    if (before.mean() >= 88 * percent) continue;
    std::optional<Attempt> attempt =
        read_turned(line_work, cropped(upright.sheet.view, box), before);
    if (!attempt) continue;
    for (const int i : covered) {
      upright.readings[i].clear();
      upright.lines.all[i].suspect = true;  // So that it is neither read again nor missed.
    }
    found.push_back(std::move(*attempt));
  }
  return found;
}

}  // namespace recto
