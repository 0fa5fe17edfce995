#include "detect/selection.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "detect/vectors.hpp"

namespace recto {
namespace {

using namespace vectors;

constexpr int pixel = DetectedLine::one;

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

}  // namespace

std::vector<DetectedLine> select_lines(std::vector<ScaledLine> found, const Deadline& deadline) {
  sort_by(found, [](const ScaledLine& f) { return -f.line.score * fitness(f.seen_height); });
  std::vector<Band> bands;
  bands.reserve(found.size());
  for (const ScaledLine& candidate : found) bands.emplace_back(candidate.line);

  KeptBands kept(bands);
  for (size_t n = 0; n < bands.size(); ++n) {
    deadline.check();
    const Band& band = bands[n];
    std::vector<const Band*> others = kept.near(band.box());
    const int covered = band.percent_within(others);
    if (covered >= 75) continue;
    // A better scale may have found only parts of this line. Then it takes their place.
    std::vector<const Band*> parts;
    std::erase_if(others, [&](const Band* other) {
      const auto [lower, higher] = std::minmax({band.height(), other->height()});
      const bool is_part = 2 * higher <= 3 * lower && other->percent_within({&band}) >= 50;
      if (is_part) parts.push_back(other);
      return is_part;
    });
    if (band.percent_within(others) >= 25) continue;
    // Seen from afar, a paragraph or a column of numbers may look like one line.
    if (std::ranges::any_of(others, [&](const Band* other) {
          return other->score() >= band.score() && other->percent_within({&band}) >= 50;
        })) {
      continue;
    }
    if (!parts.empty() && fitness(found[n].seen_height) < 80) continue;
    for (const Band* part : parts) kept.remove(part);
    kept.add(n);
  }

  std::vector<DetectedLine> lines;
  for (size_t n = 0; n < found.size(); ++n) {
    if (kept.has(n)) lines.push_back(std::move(found[n].line));
  }
  sort_by(lines, [](const DetectedLine& line) { return line.knots.front().centre.y; });
  return lines;
}

}  // namespace recto
