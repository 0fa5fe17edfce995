// The size of a page's text and the angle of its lines, from the shapes of its ink alone.
#include <algorithm>
#include <cstdlib>
#include <span>

#include "base/integer.hpp"
#include "base/transform.hpp"
#include "prepare/components.hpp"

namespace recto {
namespace {

constexpr int degree = 1000;

using Squares = std::span<const std::vector<Point>>;

bool is_letter_shaped(const Component& component) {
  const int longer = std::max(component.box.width(), component.box.height());
  const int shorter = std::min(component.box.width(), component.box.height());
  return longer >= 5 && shorter >= 2 && longer < 12 * shorter && component.fill_percent() >= 12;
}

// The middles of the letters, sorted into squares, the fullest first. Each square is scored
// separately, since columns need not share baselines and the shape of the page as a whole must not
// count.
std::vector<std::vector<Point>> letters_by_square(const Components& ink, int text_size, int side) {
  std::vector<Point> letters;
  for (const Component& component : ink.all) {
    const int longer = std::max(component.box.width(), component.box.height());
    const int shorter = std::min(component.box.width(), component.box.height());
    if (longer * 3 < text_size * 2 || shorter > text_size * 4) continue;
    if (longer < text_size * 3) {
      letters.push_back(component.box.centre());
    } else if (is_letter_shaped(component)) {
      // A word of joined letters counts as several points.
      int seen = 0;
      const int every = std::max(int(int64_t{component.runs} * text_size / longer), 1);
      ink.for_each_run(int(&component - ink.all.data()), [&](int y, int i) {
        if (++seen % every == 0) letters.push_back({(ink.runs[i].left + ink.runs[i].right) / 2, y});
      });
    }
  }
  const auto square_of = [&](Point p) { return std::pair{p.y / side, p.x / side}; };
  sort_by(letters, ink.runs.deadline(), square_of);
  std::vector<std::vector<Point>> squares;
  for (size_t i = 0; i < letters.size(); ++i) {
    if (i == 0 || square_of(letters[i]) != square_of(letters[i - 1])) squares.emplace_back();
    squares.back().push_back({letters[i].x % side, letters[i].y % side});
  }
  sort_by(squares, [](const std::vector<Point>& square) { return -int(square.size()); });
  return squares;
}

// The first of them that together have that many letters.
Squares fullest(Squares squares, size_t letters) {
  size_t kept = 0;
  for (size_t count = 0; kept < squares.size() && count < letters;) count += squares[kept++].size();
  return squares.first(kept);
}

// The sharpness of the letters' projection profile along `angle`.
int64_t alignment(Squares squares, int side, int text_size, int angle) {
  constexpr int bins_per_letter = 8;
  const Transform horizontal = rotation(-angle);
  const int64_t per_x = horizontal.yx * bins_per_letter / text_size;
  const int64_t per_y = horizontal.yy * bins_per_letter / text_size;
  const int middle = 2 * side * bins_per_letter / text_size + 2 * bins_per_letter;
  std::vector<int> bins(size_t(2 * middle));
  int64_t score = 0;
  for (const std::vector<Point>& square : squares) {
    std::fill(bins.begin(), bins.end(), 0);
    for (const Point& p : square) {
      int* bin = &bins[middle + ((p.x * per_x + p.y * per_y) >> Transform::shift)];
      // Pairs on one line score, and pairs a letter apart cost as much: an even spread gives 0.
      score += 3 * bin[0] + 2 * (bin[-1] + bin[1]) + bin[-2] + bin[2];
      score -= bin[-5] + bin[5] + bin[-6] + bin[6] + bin[-7] + bin[7] + bin[-8] + bin[8] + bin[9];
      ++*bin;
    }
  }
  return score;
}

// Where letters stand in a grid, as in tables and Chinese, they line up both ways, and only their
// close neighbours show the direction. From -100 to 100: positive if more of those are beside than
// below.
int rows_tighter_than_columns(const Components& ink, int text_size) {
  int64_t across = 0;
  int64_t down = 0;
  const int reach = std::max(text_size * 2 / 3, 2);
  const int step = 1 + int(ink.all.size()) / 400;
  for (int i = 0; i < int(ink.all.size()); i += step) {
    const Box& box = ink.all[i].box;
    const int longer = std::max(box.width(), box.height());
    if (longer * 3 < text_size * 2 || longer > text_size * 8) continue;
    const auto has_neighbour = [&](const Box& zone) {
      bool found = false;
      ink.runs.for_each_in(zone, [&](int, int run) {
        const Box& other = ink.all[ink.of_run[run]].box;
        found |=
            ink.of_run[run] != i && std::max(other.width(), other.height()) * 3 >= text_size * 2;
      });
      return found ? 1 : 0;
    };
    across += has_neighbour({box.right, box.top, box.right + reach, box.bottom});
    down += has_neighbour({box.left, box.bottom, box.right, box.bottom + reach});
  }
  return int((across - down) * 100 / (across + down + 4));
}

}  // namespace

int measure_text_size(const Components& ink) {
  // Weighted by size, so that dust counts for little. Weighting by area would let a picture
  // dominate.
  Histogram sizes(4096);
  constexpr int most_strokes = 16;  // That cross a row of a letter.
  for (const Component& component : ink.all) {
    const int width = component.box.width();
    const int height = component.box.height();
    const bool many_strokes = component.runs > int64_t{most_strokes} * std::max(width, height);
    if (many_strokes || !is_letter_shaped(component)) continue;
    const int size = std::min(std::max(width, height), std::min(width, height) * 5 / 4);
    sizes.add(std::max(size, std::min(height, 4 * width) * 2 / 3),
              std::min(component.runs, 6 * size));
  }
  return sizes.total() == 0 ? 0 : std::max(sizes.percentile(55), 4);
}

int measure_line_angle(const Components& ink, int text_size) {
  const int side = 40 * text_size;
  const std::vector<std::vector<Point>> all = letters_by_square(ink, text_size, side);
  const Squares squares = fullest(all, 1500);
  const auto best_of = [&](int middle, int reach, int step) {
    // A few letters show the angle to the degree.
    const Squares sample = reach > 10 * degree ? fullest(all, 400) : squares;
    std::pair<int64_t, int> best{alignment(sample, side, text_size, middle), middle};
    for (int offset = step; offset <= reach; offset += step) {
      for (const int angle : {middle - offset, middle + offset}) {
        const int64_t score = alignment(sample, side, text_size, angle);
        if (score > best.first) best = {score, angle};
      }
    }
    return best;
  };
  const auto refined = [&](int axis) {
    const int rough = best_of(axis, 4 * degree, degree).second;
    const auto near = best_of(rough, degree, degree / 8);
    const int wide = best_of(axis, 45 * degree, degree).second;
    const auto far = wide == rough ? near : best_of(wide, degree, degree / 8);
    // A few letters line up by chance at some angle or other.
    return far.first > near.first * 3 / 2 + 40 ? far : near;
  };
  const auto horizontal = refined(0);
  const int tighter = rows_tighter_than_columns(ink, text_size);
  const bool plainly_level = tighter > 60 && std::abs(horizontal.second) < 4 * degree;
  const auto vertical =
      plainly_level ? std::pair<int64_t, int>{0, 90 * degree} : refined(90 * degree);
  const bool oblique =
      std::abs(horizontal.first > vertical.first ? horizontal.second
                                                 : vertical.second - 90 * degree) > 15 * degree;
  const bool sideways = std::abs(tighter) > 25 && !oblique
                            ? tighter < 0
                            : vertical.first > horizontal.first * 3 / 2 + 40;
  const auto [score, angle] = sideways ? vertical : horizontal;
  const int axis = sideways ? 90 * degree : 0;
  // The rise and fall of a few letters can pass for a slope.
  const int margin = ink.all.size() < 100 ? 130 : 101;
  return score > alignment(squares, side, text_size, axis) * margin / 100 + 20 ? angle : axis;
}

}  // namespace recto
