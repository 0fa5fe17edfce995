#include "segment/baseline.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/integer.hpp"

namespace recto {
namespace {

constexpr int one = Baseline::one;

// How far along the line, in letter heights, the letters that decide a point of the curve may be.
constexpr int straight = 0;
constexpr int gentle = 9;
constexpr int tight = 4;

struct BaselinePoint {
  int x;
  int64_t y;  // With the page's slope taken out.
  int weight;
};

// The height at `x` of the straight line that best fits the samples within `reach` of it.
// `stiffness` regularises its slope towards 0, as samples that many pixels to each side would.
int64_t fit_at(std::span<const BaselinePoint> samples, int x, int reach, int stiffness,
               int64_t fallback) {
  const auto first = std::partition_point(samples.begin(), samples.end(),
                                          [&](const BaselinePoint& s) { return s.x <= x - reach; });
  const auto last = std::partition_point(first, samples.end(),
                                         [&](const BaselinePoint& s) { return s.x < x + reach; });
  // Distances are in 1/256ths of the reach, so that the sums cannot overflow.
  int64_t total = 0;
  int64_t sum_x = 0;
  int64_t sum_y = 0;
  int64_t sum_xx = 0;
  int64_t sum_xy = 0;
  constexpr int64_t finer = 1 << 20;
  const int64_t per_pixel = 256 * finer / reach;
  for (const BaselinePoint& sample : std::span(first, last)) {
    const int64_t dx = (sample.x - x) * per_pixel / finer;
    const int64_t weight = sample.weight * (16 - dx * dx / 4096);
    total += weight;
    sum_x += weight * dx;
    sum_y += weight * (sample.y - fallback);
    sum_xx += weight * dx * dx;
    sum_xy += weight * dx * (sample.y - fallback);
  }
  if (total == 0) return fallback;
  const int64_t mean_y = sum_y / total;
  const int64_t held = int64_t{stiffness} * 256 / reach;
  const int64_t spread = sum_xx - sum_x * (sum_x / total) + 512 * held * held + total;
  return fallback + mean_y - (sum_xy - sum_x * mean_y) * (sum_x / total) / spread;
}

class BaselineFitter {
 public:
  BaselineFitter(std::span<const Box> letters, int size, int slope)
      : size_(size), unit_(size), slope_(slope) {
    for (const Box& box : letters) {
      left_ = bottoms_.empty() ? box.left : left_;
      right_ = std::max(right_, box.right);
      const int x = box.centre().x;
      const int weight = box.height() * 2 < size || box.height() > size * 5 / 2 ? 1 : 16;
      bottoms_.push_back({x, int64_t{box.bottom} * one - rise(x), weight});
      middles_.push_back({x, int64_t{box.top + box.bottom} * one / 2 - rise(x), weight});
    }
    int inked = 0;
    for (const Box& box : letters) inked += box.width();
    unit_ = std::clamp(int(int64_t{size} * (right_ - left_) * 2 / 3 / std::max(inked, 1)), size,
                       3 * size);
    sort_by(bottoms_, [](const BaselinePoint& s) { return s.x; });
    sort_by(middles_, [](const BaselinePoint& s) { return s.x; });
  }

  // Starts from the middles of the letters, which follow any slope, then refits to their bottoms
  // with a shrinking tolerance for outliers.
  [[nodiscard]] Baseline fit(int bend_reach) const {
    Baseline curve = through(middles_, bend_reach, Baseline(0, 1, {middles_[0].y, middles_[0].y}));
    std::vector<BaselinePoint> inliers = bottoms_;
    for (const int tolerance : {size_ * one / 4, size_ * one / 7, size_ * one / 9}) {
      const int64_t offset = commonest_offset(curve, tolerance);
      for (size_t i = 0; i < inliers.size(); ++i) {
        const int64_t miss = std::abs(inliers[i].y - curve.exactly_at(inliers[i].x) - offset);
        inliers[i].weight = miss <= std::max(tolerance, one) ? bottoms_[i].weight : 0;
      }
      curve = through(inliers, bend_reach, curve, offset);
    }
    return curve;
  }

  [[nodiscard]] int64_t misfit(const Baseline& curve) const {
    int64_t sum = 0;
    for (const BaselinePoint& bottom : bottoms_) {
      const int64_t miss = std::abs(bottom.y - curve.exactly_at(bottom.x));
      sum += bottom.weight * (std::min<int64_t>(miss, size_ * one / 4) + one / 4);
    }
    return sum;
  }

  [[nodiscard]] bool can_bend(int bend_reach) const {
    return (right_ - left_) * 3 > 4 * bend_reach * unit_ && int(bottoms_.size()) > bend_reach;
  }

  // Whether nearly every letter stands right on the curve.
  [[nodiscard]] bool fits_closely(const Baseline& curve) const {
    const auto on =
        std::count_if(bottoms_.begin(), bottoms_.end(), [&](const BaselinePoint& bottom) {
          return std::abs(bottom.y - curve.exactly_at(bottom.x)) <= std::max(size_ * one / 12, one);
        });
    return on * 100 >= int(bottoms_.size()) * 72;
  }

  [[nodiscard]] Baseline with_slope(const Baseline& curve, int bend_reach) const {
    return sampled(bend_reach, [&](int x) { return curve.exactly_at(x) + rise(x); });
  }

 private:
  [[nodiscard]] int64_t rise(int x) const { return int64_t{x} * slope_ / (65536 / one); }

  template <typename Height>
  [[nodiscard]] Baseline sampled(int bend_reach, const Height& height_at) const {
    const int spans =
        bend_reach > 0 ? divide_up(right_ - left_, std::max(bend_reach * unit_ / 3, 1)) : 1;
    const int pitch = divide_up(right_ - left_, spans);
    std::vector<int64_t> knots;
    for (int i = 0; i <= spans; ++i) knots.push_back(height_at(left_ + i * pitch));
    return {left_, pitch, std::move(knots)};
  }

  [[nodiscard]] Baseline through(std::span<const BaselinePoint> samples, int bend_reach,
                                 const Baseline& last, int64_t offset = 0) const {
    const int reach = bend_reach > 0 ? bend_reach * unit_ : 4 * (right_ - left_);
    return sampled(bend_reach, [&](int x) {
      return fit_at(samples, x, reach, bend_reach > 0 ? bend_reach * unit_ / 9 : 3 * size_,
                    last.exactly_at(x) + offset);
    });
  }

  // Descenders hang below the baseline, so of two equal clusters the higher wins.
  [[nodiscard]] int64_t commonest_offset(const Baseline& curve, int tolerance) const {
    std::vector<BaselinePoint> offsets;
    for (const BaselinePoint& bottom : bottoms_) {
      offsets.push_back({bottom.x, bottom.y - curve.exactly_at(bottom.x), bottom.weight});
    }
    sort_by(offsets, [](const BaselinePoint& s) { return s.y; });
    int64_t best = 0;
    int64_t best_weight = 0;
    int64_t weight = 0;
    for (size_t first = 0, last = 0; first < offsets.size(); weight -= offsets[first++].weight) {
      while (last < offsets.size() &&
             offsets[last].y <= offsets[first].y + std::max(tolerance, one)) {
        weight += offsets[last++].weight;
      }
      if (weight <= best_weight) continue;
      best_weight = weight;
      best = offsets[(first + last) / 2].y;
    }
    return best;
  }

  int size_;
  int unit_;  // Of the reaches. Letters that are spaced out must not bend the curve one by one.
  int slope_;
  int left_ = 0;
  int right_ = 0;
  std::vector<BaselinePoint> bottoms_;
  std::vector<BaselinePoint> middles_;
};

}  // namespace

Baseline::Baseline(int left, int pitch, std::vector<int64_t> knots)
    : left_(left), pitch_(pitch), knots_(std::move(knots)) {}

int64_t Baseline::exactly_at(int x) const {
  const int span = std::clamp((x - left_) / pitch_, 0, int(knots_.size()) - 2);
  return knots_[span] + (knots_[span + 1] - knots_[span]) * (x - left_ - span * pitch_) / pitch_;
}

Baseline fit_baseline(std::span<const Box> letters, int size, int slope) {
  const BaselineFitter fitter(letters, size, slope);
  Baseline best = fitter.fit(straight);
  int best_reach = straight;
  // A more flexible curve must fit much better, or it would follow the descenders.
  for (const int reach : {gentle, tight}) {
    if (!fitter.can_bend(reach)) continue;
    Baseline curve = fitter.fit(reach);
    if (fitter.misfit(curve) * 100 >= fitter.misfit(best) * 80 ||
        (reach == tight && !fitter.fits_closely(curve)))
      continue;
    best = std::move(curve);
    best_reach = reach;
  }
  return fitter.with_slope(best, best_reach);
}

}  // namespace recto
