// Finds ink that is texture: dense speckle, and fields of dots too coarse to be smoothed away.
// Looking for lines in it would take far longer than reading a page does.
#include <algorithm>

#include "base/integer.hpp"
#include "prepare/components.hpp"

namespace recto {
namespace {

constexpr int tile_side = 64;
// In a tile. Speckle has so many from under 2% to over 30% of black.
constexpr int least_specks = 50;
// Fewer are quickly dealt with as marks, which is safer.
constexpr int least_specks_a_page = 30'000;
// In a tile, and in the nine around it. A table of contents has fewer.
constexpr int least_dots = 6;
constexpr int least_dots_around = 120;

bool is_speck(const Component& component) { return component.area <= 2; }

int longer_side(const Component& component) {
  return std::max(component.box.width(), component.box.height());
}

bool is_dot(const Component& component) {
  const auto [shorter, longer] = std::minmax({component.box.width(), component.box.height()});
  return !is_speck(component) && component.runs == component.box.height() &&
         longer * 2 <= shorter * 3 && component.area * 2 >= component.box.area();
}

struct Tile {
  int components = 0;
  int specks = 0;
  int dots = 0;
  int64_t largest_clump = 0;  // Of speckle, if it has any.
  int largest_dot = 0;
  int screen_dot = 0;  // The largest of those around, if they make a screen.

  [[nodiscard]] bool is_dotted() const {
    return dots >= least_dots && dots * 4 >= (components - specks) * 3;
  }
};

// Whether the counts are much alike.
bool is_even(const std::vector<int>& counts) {
  return percentile(counts, 25) * 2 > percentile(counts, 75);
}

// Specks that fall at random make clumps, which grow quickly with their density. 0 if they are
// the fragments of tiny print, which leaves emptier rows or columns between its lines.
int64_t largest_clump_in(const Runs& runs, const Box& area) {
  std::vector<int> by_rows(size_t(divide_up(area.height(), 2)));
  std::vector<int> by_columns(size_t(divide_up(area.width(), 2)));
  runs.for_each_in(area, [&](int y, int i) {
    ++by_rows[(y - area.top) / 2];
    ++by_columns[std::max(runs[i].left - area.left, 0) / 2];
  });
  if (!is_even(by_rows) || !is_even(by_columns)) return 0;
  const int64_t runs_a_row = percentile(std::move(by_rows), 25) * tile_side / (2 * area.width());
  return 4 + runs_a_row * runs_a_row * runs_a_row / 2;
}

class Tiles {
 public:
  Tiles(const Components& ink, Point size)
      : all_{0, 0, divide_up(size.x, tile_side), divide_up(size.y, tile_side)},
        tiles_(size_t(all_.area())) {
    for (const Component& component : ink.all) {
      Tile& tile = under(component);
      ++tile.components;
      tile.specks += int(is_speck(component));
      if (!is_dot(component)) continue;
      ++tile.dots;
      tile.largest_dot = std::max(tile.largest_dot, longer_side(component));
    }
    const bool speckled = std::ranges::count_if(ink.all, is_speck) >= least_specks_a_page;
    for (int y = 0; y < all_.bottom; ++y) {
      for (int x = 0; x < all_.right; ++x) {
        const Box pixels =
            intersection({x * tile_side, y * tile_side, (x + 1) * tile_side, (y + 1) * tile_side},
                         {0, 0, size.x, size.y});
        Tile& tile = at(x, y);
        if (speckled && tile.specks >= least_specks) {
          tile.largest_clump = largest_clump_in(ink.runs, pixels);
        }
        tile.screen_dot = screen_dot_around(x, y);
        any_texture_ = any_texture_ || tile.screen_dot > 0 || tile.largest_clump > 0;
      }
    }
  }

  [[nodiscard]] bool any_texture() const { return any_texture_; }

  Tile& under(const Component& component) {
    return at(component.box.centre().x / tile_side, component.box.centre().y / tile_side);
  }

 private:
  Tile& at(int x, int y) { return tiles_[size_t(y) * all_.right + x]; }

  int screen_dot_around(int x, int y) {
    const Box near = intersection({x - 1, y - 1, x + 2, y + 2}, all_);
    int64_t dots = 0;
    int largest = 0;
    for (int row = near.top; row < near.bottom; ++row) {
      for (int column = near.left; column < near.right; ++column) {
        const Tile& tile = at(column, row);
        if (!tile.is_dotted()) continue;
        dots += tile.dots;
        largest = std::max(largest, tile.largest_dot);
      }
    }
    return dots * 9 >= least_dots_around * std::max<int64_t>(near.area(), 4) ? largest : 0;
  }

  Box all_;
  std::vector<Tile> tiles_;
  bool any_texture_ = false;
};

}  // namespace

std::vector<bool> find_texture(const Components& ink, Point size) {
  Tiles tiles(ink, size);
  std::vector<bool> flags;
  if (!tiles.any_texture()) return flags;
  for (const Component& component : ink.all) {
    const Tile& tile = tiles.under(component);
    const bool ragged = component.area <= 2 * int64_t{component.runs} + 2;
    const bool convex = component.runs == component.box.height();  // Also a dot that is cut.
    flags.push_back((ragged && component.area <= tile.largest_clump) ||
                    (convex && longer_side(component) <= tile.screen_dot));
  }
  return flags;
}

}  // namespace recto
