#include "detect/selection.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "detect/vectors.hpp"

namespace recto {
namespace {

using namespace vectors;

constexpr int pixel = DetectedLine::one;
constexpr int likely = 75;
constexpr int certain = 88;  // A score that few things but text reach.

// In percent. Small letters leave no cell for the gap between two lines or columns, and the
// network sees too little of a line of large ones.
int fitness(int seen_height) {
  constexpr Point curve[] = {{4, 30}, {8, 75}, {12, 100}, {28, 100}, {56, 75}, {160, 30}};
  const int height = std::clamp(seen_height, curve[0].x * pixel, 160 * pixel - 1);
  const Point* to = std::ranges::find_if(curve, [&](Point p) { return p.x * pixel > height; });
  const Point from = to[-1];
  return from.y + (to->y - from.y) * (height - from.x * pixel) / ((to->x - from.x) * pixel);
}

// The area between a line's baseline and its top.
class Band {
 public:
  explicit Band(const DetectedLine& line) : line_(&line) {
    for (size_t n = 0; n + 1 < line.knots.size(); ++n) {
      const auto [from, height] = line.knots[n];
      const Point step = line.knots[n + 1].centre - from;
      const Piece& piece = pieces_.emplace_back(Piece{from, direction_of(step), 0, height / 2});
      pieces_.back().length = int(dot(step, piece.direction) / unit);
      area_ += int64_t{piece.length} * height;
      const Point up = scaled({piece.direction.y, -piece.direction.x}, height, 3 * unit);
      for (const int quarter : {1, 3}) {
        const Point middle = from + scaled(step, quarter, 4);
        samples_.insert(samples_.end(), {middle - up, middle, middle + up});
      }
    }
    for (const auto& [centre, height] : line.knots) {
      box_ =
          united(box_, Box{centre.x, centre.y, centre.x, centre.y}.grown(height / 2, height / 2));
    }
  }

  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] int64_t area() const { return area_; }
  [[nodiscard]] int score() const { return line_->score; }
  [[nodiscard]] int height() const { return line_->height; }

  [[nodiscard]] bool contains(Point point) const {
    return box_.contains(point) && std::ranges::any_of(pieces_, [&](const Piece& piece) {
             const int64_t along = dot(point - piece.from, piece.direction) / unit;
             return along >= -piece.reach / 2 && along <= piece.length + piece.reach / 2 &&
                    std::abs(cross(point - piece.from, piece.direction)) / unit <= piece.reach;
           });
  }

  [[nodiscard]] int percent_within(const std::vector<const Band*>& others) const {
    const auto count = std::ranges::count_if(samples_, [&](Point sample) {
      return std::ranges::any_of(others, [&](const Band* band) { return band->contains(sample); });
    });
    return int(100 * count / std::ssize(samples_));
  }

 private:
  struct Piece {
    Point from;
    Point direction;
    int length;
    int reach;
  };

  const DetectedLine* line_;
  std::vector<Piece> pieces_;
  std::vector<Point> samples_;  // Spread evenly over it.
  Box box_;
  int64_t area_ = 0;
};

// The bands that have been kept so far, by the squares of a grid that their boxes meet.
class KeptBands {
 public:
  explicit KeptBands(const std::vector<Band>& bands) : bands_(bands), kept_(bands.size()) {}

  [[nodiscard]] bool has(size_t index) const { return kept_[index]; }
  void remove(const Band* band) { kept_[band - bands_.data()] = false; }
  void add(size_t index) {
    kept_[index] = true;
    for_squares(bands_[index].box(), [&](auto& square) { square.push_back(index); });
  }

  [[nodiscard]] std::vector<const Band*> near(const Box& box) {
    std::vector<const Band*> found;
    for_squares(box, [&](const auto& square) {
      for (const size_t index : square) {
        if (kept_[index] && intersects(bands_[index].box(), box)) found.push_back(&bands_[index]);
      }
    });
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }

 private:
  void for_squares(const Box& box, const auto& visit) {
    constexpr int side = 256 * pixel;
    for (int y = box.top / side; y <= box.bottom / side; ++y) {
      for (int x = box.left / side; x <= box.right / side; ++x) visit(squares_[{x, y}]);
    }
  }

  const std::vector<Band>& bands_;
  std::vector<bool> kept_;
  std::map<std::pair<int, int>, std::vector<size_t>> squares_;
};

int span_of(const DetectedLine& line) {
  return length(line.knots.back().centre - line.knots.front().centre);
}

// A digit or two do not show their own direction well. They take that of the nearest long line.
void align_short_lines(std::vector<DetectedLine>& lines, const Deadline& deadline) {
  constexpr int reach = 50;  // In heights.
  std::vector<const DetectedLine*> guides;
  for (const DetectedLine& line : lines) {
    if (line.score >= certain && span_of(line) >= 3 * line.height) guides.push_back(&line);
  }
  for (DetectedLine& line : lines) {
    if (line.knots.size() > 2 || span_of(line) >= 2 * line.height) continue;
    deadline.check();
    Point& first = line.knots.front().centre;
    Point& last = line.knots.back().centre;
    const Point middle = scaled(first + last, 1, 2);
    int nearest = reach * line.height;
    Point direction = last - first;
    for (const DetectedLine* guide : guides) {
      const std::vector<DetectedLine::Knot>& knots = guide->knots;
      for (size_t n = 0; n < knots.size(); ++n) {
        const int distance = length(knots[n].centre - middle);
        if (distance >= nearest) continue;
        nearest = distance;
        direction = knots[std::min(n + 3, knots.size() - 1)].centre -
                    knots[n - std::min<size_t>(n, 3)].centre;
        line.upright = guide->upright;
      }
    }
    const Point half = scaled(direction_of(direction), span_of(line), 2 * unit);
    first = middle - half;
    last = middle + half;
  }
}

bool is_far_taller(const Band& a, const Band& b) { return a.height() > 2 * b.height(); }

// Keeps band `index` unless better ones hold its place. `may_replace` says that it was seen well.
void consider(KeptBands& kept, size_t index, const Band& band, bool may_replace) {
  std::vector<const Band*> others = kept.near(band.box());
  std::erase_if(others, [&](const Band* other) { return is_far_taller(*other, band); });
  if (band.percent_within(others) >= 75) return;
  // A better scale may have found only parts of this line. Then it takes their place.
  std::vector<const Band*> parts;
  std::erase_if(others, [&](const Band* other) {
    const auto [lower, higher] = std::minmax({band.height(), other->height()});
    const bool is_part = 2 * higher <= 3 * lower && other->percent_within({&band}) >= 50;
    if (is_part) parts.push_back(other);
    return is_part;
  });
  if (band.percent_within(others) >= 25 || (!parts.empty() && !may_replace)) return;
  for (const Band* part : parts) kept.remove(part);
  kept.add(index);
}

// Seen from afar, a paragraph or a column of numbers may look like one line.
bool is_made_of_lines(const Band& band, const std::vector<const Band*>& others) {
  int64_t area = 0;
  int count = 0;
  for (const Band* other : others) {
    if (other->height() >= band.height() || other->percent_within({&band}) < 50) continue;
    if (band.score() < certain && other->score() >= band.score()) return true;
    if (other->score() < likely) continue;
    area += other->area();
    ++count;
  }
  return count >= 2 && 12 * area >= band.area();
}

bool is_part_of_a_letter(const Band& band, const std::vector<const Band*>& others) {
  return band.score() < certain && std::ranges::any_of(others, [&](const Band* other) {
           return is_far_taller(*other, band) && band.percent_within({other}) >= 50;
         });
}

}  // namespace

std::vector<DetectedLine> select_lines(std::vector<ScaledLine> found, const Deadline& deadline) {
  sort_by(found, [](const ScaledLine& f) { return -f.line.score * fitness(f.seen_height); });
  std::vector<Band> bands;
  bands.reserve(found.size());
  for (const ScaledLine& candidate : found) bands.emplace_back(candidate.line);

  KeptBands kept(bands);
  for (size_t n = 0; n < bands.size(); ++n) {
    deadline.check();
    consider(kept, n, bands[n], fitness(found[n].seen_height) >= 80);
  }
  for (const auto is_false : {is_made_of_lines, is_part_of_a_letter}) {
    for (size_t n = 0; n < bands.size(); ++n) {
      deadline.check();
      if (kept.has(n) && is_false(bands[n], kept.near(bands[n].box()))) kept.remove(&bands[n]);
    }
  }
  std::vector<DetectedLine> lines;
  for (size_t n = 0; n < bands.size(); ++n) {
    if (kept.has(n)) lines.push_back(found[n].line);
  }
  align_short_lines(lines, deadline);
  sort_by(lines, [](const DetectedLine& line) { return line.knots.front().centre.y; });
  return lines;
}

}  // namespace recto
