// A 1-bit image as runs along its rows. Text has a thirtieth as many runs as pixels.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/deadline.hpp"
#include "base/geometry.hpp"

namespace recto {

struct Run {
  int left;
  int right;  // Exclusive.
  [[nodiscard]] int length() const { return right - left; }
};

// Runs are numbered in reading order, and those of a row neither touch nor overlap.
//
// Noise has as many runs as pixels, so code that works on runs checks their deadline.
class Runs {
 public:
  Runs() = default;
  explicit Runs(const Deadline& deadline) : deadline_(deadline) {}
  [[nodiscard]] const Deadline& deadline() const { return deadline_; }

  // Adds to the row that is being built, in order of left ends. Runs that touch become one.
  [[gnu::always_inline]] void add(Run run) {
    if (int(runs_.size()) > starts_.back() && run.left <= runs_.back().right) {
      runs_.back().right = std::max(runs_.back().right, run.right);
    } else {
      runs_.push_back(run);
    }
  }
  [[gnu::always_inline]] void end_row() {
    deadline_.check_now_and_then(starts_.size());
    starts_.push_back(int(runs_.size()));
  }

  // No rows yet, but memory for those of `like` and for `count` runs.
  static Runs with_room(const Runs& like, int count);
  // The rows of each band, one after another.
  static Runs stacked(std::span<const Runs> bands, const Deadline& deadline);

  [[nodiscard]] int height() const { return int(starts_.size()) - 1; }
  [[nodiscard]] int count() const { return int(runs_.size()); }
  [[nodiscard]] const Run& operator[](int index) const { return runs_[index]; }
  // The number of a row's first run. Row height() gives count().
  [[nodiscard]] int first(int y) const { return starts_[y]; }

  // Empty outside the image.
  [[nodiscard]] std::span<const Run> row(int y) const {
    if (y < 0 || y >= height()) return {};
    return {runs_.data() + starts_[y], runs_.data() + starts_[y + 1]};
  }

  // Calls visit(y, index) for each run that reaches into `box`.
  template <typename Visit>
  void for_each_in(const Box& box, const Visit& visit) const {
    for (int y = std::max(box.top, 0); y < std::min(box.bottom, height()); ++y) {
      deadline_.check_now_and_then(size_t(y));
      const auto end = runs_.begin() + starts_[y + 1];
      auto run = std::partition_point(runs_.begin() + starts_[y], end,
                                      [&](const Run& r) { return r.right <= box.left; });
      for (; run != end && run->left < box.right; ++run) visit(y, int(run - runs_.begin()));
    }
  }

  // The runs for which keep(y, index) holds.
  template <typename Keep>
  [[nodiscard]] Runs filtered(const Keep& keep) const {
    Runs kept = with_room(*this, 0);
    for (int y = 0; y < height(); ++y) {
      for (int i = starts_[y]; i < starts_[y + 1]; ++i) {
        if (keep(y, i)) kept.runs_.push_back(runs_[i]);
      }
      kept.end_row();
    }
    return kept;
  }
  [[nodiscard]] Runs of_length(int least, int most = INT32_MAX) const {
    return filtered(
        [&](int, int i) { return runs_[i].length() >= least && runs_[i].length() <= most; });
  }

 private:
  Deadline deadline_;
  std::vector<Run> runs_;
  std::vector<int> starts_{0};
};

// Sets of pixels. `b` is moved down by `dy` first, and the result has the height of `a`.
Runs united(const Runs& a, const Runs& b, int dy = 0);
Runs intersection(const Runs& a, const Runs& b, int dy = 0);
Runs difference(const Runs& a, const Runs& b);

// Each run made longer by `dx` at both ends. A negative `dx` shortens.
Runs widened(const Runs& runs, int dx);

// Each pixel repeated in the `rows` rows under it, or over it if that is negative.
Runs smeared(const Runs& runs, int rows);

inline Runs dilated(const Runs& runs, int dx, int dy) {
  return smeared(smeared(widened(runs, dx), dy), -dy);
}

// The pixels that lie in a vertical stroke of at least `length`.
Runs vertical_strokes(const Runs& runs, int length);

}  // namespace recto
