#include "prepare/runs.hpp"

#include <cstdlib>

#include "base/integer.hpp"

namespace recto {

Runs Runs::with_room(const Runs& like, int count) {
  Runs empty(like.deadline_);
  empty.starts_.reserve(like.starts_.size());
  empty.runs_.reserve(size_t(count));
  return empty;
}

Runs Runs::stacked(std::span<const Runs> bands, const Deadline& deadline) {
  Runs all(deadline);
  size_t count = 0;
  for (const Runs& band : bands) count += band.runs_.size();
  all.runs_.reserve(count);
  for (const Runs& band : bands) {
    deadline.check();
    for (int y = 1; y <= band.height(); ++y) all.starts_.push_back(all.count() + band.starts_[y]);
    all.runs_.insert(all.runs_.end(), band.runs_.begin(), band.runs_.end());
  }
  return all;
}

Runs united(const Runs& a, const Runs& b, int dy) {
  if (b.count() == 0) return a;
  Runs result = Runs::with_room(a, a.count() + b.count());
  for (int y = 0; y < a.height(); ++y) {
    const auto others = b.row(y - dy);
    auto other = others.begin();
    for (const Run& run : a.row(y)) {
      while (other != others.end() && other->left < run.left) result.add(*other++);
      result.add(run);
    }
    while (other != others.end()) result.add(*other++);
    result.end_row();
  }
  return result;
}

Runs intersection(const Runs& a, const Runs& b, int dy) {
  Runs result = Runs::with_room(a, std::min(a.count(), b.count()));
  for (int y = 0; y < a.height(); ++y) {
    const auto runs = a.row(y);
    const auto others = b.row(y - dy);
    auto run = runs.begin();
    auto other = others.begin();
    while (run != runs.end() && other != others.end()) {
      const Run shared{std::max(run->left, other->left), std::min(run->right, other->right)};
      if (shared.length() > 0) result.add(shared);
      ++(run->right < other->right ? run : other);
    }
    result.end_row();
  }
  return result;
}

Runs difference(const Runs& a, const Runs& b) {
  if (b.count() == 0) return a;
  Runs result = Runs::with_room(a, a.count() + b.count());
  for (int y = 0; y < a.height(); ++y) {
    const auto holes = b.row(y);
    auto hole = holes.begin();
    for (Run run : a.row(y)) {
      for (; hole != holes.end() && hole->left < run.right; ++hole) {
        if (hole->left > run.left) result.add({run.left, hole->left});
        run.left = std::max(run.left, hole->right);
        if (hole->right > run.right) break;
      }
      if (run.length() > 0) result.add(run);
    }
    result.end_row();
  }
  return result;
}

Runs widened(const Runs& runs, int dx) {
  Runs result = Runs::with_room(runs, runs.count());
  for (int y = 0; y < runs.height(); ++y) {
    for (const Run& run : runs.row(y)) {
      if (run.length() + 2 * dx > 0) result.add({run.left - dx, run.right + dx});
    }
    result.end_row();
  }
  return result;
}

// Each step doubles the reach.
Runs smeared(const Runs& runs, int rows) {
  Runs result = runs;
  for (int reach = 0; reach < std::abs(rows) && result.count() > 0;) {
    const int step = std::min(reach + 1, std::abs(rows) - reach);
    result = united(result, result, rows < 0 ? -step : step);
    reach += step;
  }
  return result;
}

Runs vertical_strokes(const Runs& runs, int length) {
  // The longest step comes first, since it leaves the least for the others.
  Runs bottoms = intersection(runs, runs, length / 2);
  for (int reach = divide_up(length, 2); reach > 1 && bottoms.count() > 0; reach -= reach / 2)
    bottoms = intersection(bottoms, bottoms, reach / 2);
  return smeared(bottoms, 1 - length);
}

}  // namespace recto
