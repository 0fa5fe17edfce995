#include "detect/tracing.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>

#include "detect/cell_map.hpp"
#include "detect/features.hpp"
#include "detect/vectors.hpp"

namespace recto {
namespace {

using namespace vectors;

constexpr int pixel = DetectedLine::one;
constexpr int cell = map_cell * pixel;
constexpr int least_logit = -map_logit_one * 3 / 4;  // Of a cell that is followed: 33%.
constexpr int least_peak = map_logit_one / 4;        // Of the best cell of a line: 56%.

int percent_from_logit(int64_t logit) {
  constexpr int step = map_logit_one / 2;
  constexpr std::array percents{50, 62, 73, 82, 88, 92, 95, 97, 98, 99, 99, 100, 100};
  const int size = int(std::min<int64_t>(std::abs(logit), (percents.size() - 2) * step));
  const int low = percents[size / step];
  const int percent = low + (percents[size / step + 1] - low) * (size % step) / step;
  return logit < 0 ? 100 - percent : percent;
}

int height_from(int logarithm) {
  static constexpr auto heights = [] {
    static_assert(map_octave == 24);
    constexpr int64_t ratio = 67456;  // 2^(1/24), in 65536ths.
    std::array<int, 128> table{};
    int64_t height = int64_t{map_least_height} * pixel << 16;
    for (int& entry : table) {
      entry = int(divide_rounding(height, 1 << 16));
      height = height * ratio >> 16;
    }
    return table;
  }();
  return heights[logarithm];
}

// What one cell says of its line.
struct Vote {
  Point cell;
  Point centre;
  Point direction;  // The same way along the line as that of the cell from which it was reached.
  int height = 0;
  int along = 0;  // The distance along the line from the first cell.
  int weight = 0;
  const uint8_t* outputs = nullptr;

  [[nodiscard]] int output(MapChannel channel) const { return outputs[channel] - activation_zero; }
};

Vote vote_of(const CellGrid& map, Point at) {
  Vote vote{.cell = at, .centre = {}, .direction = {}, .outputs = map.at(at.x, at.y)};
  vote.height = height_from(vote.outputs[map_height]);
  vote.weight = percent_from_logit(vote.output(map_core));
  const Point offset{vote.output(map_offset_x), vote.output(map_offset_y)};
  vote.centre = Point{at.x * cell + cell / 2, at.y * cell + cell / 2} +
                scaled(offset, vote.height, map_offset_one);
  // Halves the angle, by whichever form is further from zero.
  const Point twice{16 * vote.output(map_axis_x), 16 * vote.output(map_axis_y)};
  vote.direction = direction_of(twice.x >= 0 ? Point{length(twice) + twice.x, twice.y}
                                             : Point{twice.y, length(twice) - twice.x});
  return vote;
}

// Makes `next` go on from `vote`, unless it belongs to another line.
bool follows(const Vote& vote, Vote& next) {
  if (dot(vote.direction, next.direction) < 0) next.direction = -next.direction;
  const Point both = vote.direction + next.direction;
  const Point step = next.centre - vote.centre;
  const auto [lower, higher] = std::minmax(vote.height, next.height);
  const int64_t aside = std::abs(cross(both, step)) / (2 * unit);
  next.along = vote.along + int(divide_rounding(dot(both, step), 2 * unit));
  return aside <= std::max(lower / 4, 2 * pixel) && 2 * higher <= 3 * lower &&
         dot(vote.direction, next.direction) > unit * unit * 3 / 4;
}

class Tracer {
 public:
  explicit Tracer(const CellGrid& map) : map_(map), taken_(size_t(map.size().x) * map.size().y) {}

  [[nodiscard]] bool is_free(Point at, int logit) const {
    return map_.at(at.x, at.y)[map_core] >= activation_zero + logit && taken_[index(at)] == 0;
  }

  // Takes the cells of the line that goes through `start`.
  std::vector<Vote>& flood(Point start) {
    const Box bounds{0, 0, map_.size().x, map_.size().y};
    votes_.assign(1, vote_of(map_, start));
    taken_[index(start)] = 1;
    for (size_t n = 0; n < votes_.size(); ++n) {
      const Vote vote = votes_[n];
      for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
          const Point at = vote.cell + Point{dx, dy};
          if (!bounds.contains(at) || !is_free(at, least_logit)) continue;
          if (Vote next = vote_of(map_, at); follows(vote, next)) {
            taken_[index(at)] = 1;
            votes_.push_back(next);
          }
        }
      }
    }
    return votes_;
  }

 private:
  [[nodiscard]] size_t index(Point at) const { return size_t(at.y) * map_.size().x + at.x; }

  const CellGrid& map_;
  std::vector<uint8_t> taken_;
  std::vector<Vote> votes_;
};

// Weighted means of the votes of one stretch of a line.
struct Stretch {
  void add(const Vote& vote) {
    const int64_t w = vote.weight;
    weight += w;
    x += w * vote.centre.x;
    y += w * vote.centre.y;
    height += w * vote.height;
    along += w * vote.along;
    heading = heading + scaled(vote.direction, w, 100);
  }
  [[nodiscard]] int mean(int64_t sum) const { return int(divide_rounding(sum, weight)); }
  [[nodiscard]] DetectedLine::Knot knot() const { return {{mean(x), mean(y)}, mean(height)}; }
  [[nodiscard]] DetectedLine::Knot knot_at(int distance) const {
    return {knot().centre + scaled(direction_of(heading), distance - mean(along), unit),
            mean(height)};
  }

  int64_t weight = 0;
  int64_t x = 0;
  int64_t y = 0;
  int64_t height = 0;
  int64_t along = 0;
  Point heading;
};

// The network takes a run of small letters for a lower line, so each height becomes the mean of
// those around it.
void smooth_heights(std::vector<DetectedLine::Knot>& knots) {
  constexpr int reach = 4;
  std::vector<int64_t> sums{0};
  for (const DetectedLine::Knot& knot : knots) sums.push_back(sums.back() + knot.height);
  const int count = int(knots.size());
  for (int n = 0; n < count; ++n) {
    const int first = std::max(n - reach, 0);
    const int end = std::min(n + reach + 1, count);
    knots[n].height = int((sums[end] - sums[first]) / (end - first));
  }
}

std::vector<DetectedLine::Knot> knots_of(std::span<const Vote> votes, int height) {
  const auto [first, last] = std::ranges::minmax(votes, {}, &Vote::along);
  const int span = last.along - first.along + 1;
  const int count = std::max(1, span / std::max(3 * height / 2, 4 * cell));
  std::vector<Stretch> stretches(count);
  for (const Vote& vote : votes) {
    stretches[size_t(int64_t{vote.along - first.along} * count / span)].add(vote);
  }
  std::erase_if(stretches, [](const Stretch& stretch) { return stretch.weight == 0; });
  // The core was taught to reach this far past the ink, and its last cell is half a cell short.
  const int beyond = cell / 2 - std::max(height / 10, 2 * pixel);
  const int extra = std::max(beyond, (height / 4 - span) / 2);
  std::vector knots{stretches.front().knot_at(first.along - extra)};
  if (stretches.size() > 1) {
    for (const Stretch& stretch : stretches) knots.push_back(stretch.knot());
  }
  knots.push_back(stretches.back().knot_at(last.along + extra));
  smooth_heights(knots);
  return knots;
}

DetectedLine line_of(std::span<const Vote> votes) {
  std::vector<int> heights;
  std::vector<int> weights;
  int64_t light = 0;
  int64_t forward = 0;
  for (const Vote& vote : votes) {
    heights.push_back(vote.height);
    weights.push_back(vote.weight);
    light += percent_from_logit(vote.output(map_light));
    forward += dot({vote.output(map_forward_x), vote.output(map_forward_y)}, vote.direction);
  }
  const auto count = int64_t(votes.size());
  DetectedLine line;
  line.height = median(std::move(heights));
  line.knots = knots_of(votes, line.height);
  // Not the mean: the cells at the edge of a core are in doubt on the plainest line.
  line.score = percentile(std::move(weights), 65);
  line.light = int(light / count);
  line.upright = percent_from_logit(std::abs(forward) / (count * unit));
  if (forward < 0) std::ranges::reverse(line.knots);
  return line;
}

}  // namespace

std::vector<DetectedLine> trace_lines(const CellGrid& map, const Deadline& deadline) {
  std::vector<DetectedLine> lines;
  Tracer tracer(map);
  for (int y = 0; y < map.size().y; ++y) {
    deadline.check();
    for (int x = 0; x < map.size().x; ++x) {
      if (!tracer.is_free({x, y}, least_peak)) continue;
      const std::vector<Vote>& votes = tracer.flood({x, y});
      // The core of the narrowest letter is about a seventh of its height squared.
      const int64_t height = votes.front().height;
      if (int64_t(votes.size()) * cell * cell * 20 < height * height) continue;
      lines.push_back(line_of(votes));
    }
  }
  return lines;
}

}  // namespace recto
