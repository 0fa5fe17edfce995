// Turns light text on a dark background into dark text on a light one.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "prepare/repaint.hpp"

namespace recto {
namespace {

constexpr int least_letter_height = 5;

// Positive if the marks in a square of cells are light. The background is what most of the square
// has.
int64_t reversal_vote(const Plane& image, const Cells& cells, const Box& square) {
  int low = 255;
  int high = 0;
  int64_t edges = 0;
  for (int y = square.top; y < square.bottom; ++y) {
    for (int x = square.left; x < square.right; ++x) {
      low = std::min<int>(low, cells.darkest.row(y)[x]);
      high = std::max<int>(high, cells.lightest.row(y)[x]);
      edges += cells.lightest.row(y)[x] - cells.darkest.row(y)[x];
    }
  }
  // One pixel of each cell is a fair sample of a page, but not of a word.
  const int step = cells.darkest.box().area() < 1024 ? 1 : cell_size;
  const int right = std::min(square.right * cell_size, image.width());
  const int bottom = std::min(square.bottom * cell_size, image.height());
  int balance = 0;
  for (int y = square.top * cell_size; y < bottom; y += step) {
    const uint8_t* row = image.row(y);
    for (int x = square.left * cell_size; x < right; x += step) {
      balance += 2 * row[x] < low + high ? 1 : -1;
    }
  }
  return edges * balance * (high - low) / square.area();
}

// A dark component, and the light ones that it encloses.
struct Panel {
  Box box;
  Runs dark;  // These two are relative to `box`.
  Components holes;
  std::vector<bool> is_letter;
  int letter_height = 0;
};

Panel panel_of(const Components& dark, int component, const Box& page) {
  Panel panel;
  const Box box = panel.box = dark.all[component].box;
  panel.dark = Runs(dark.runs.deadline());
  Runs whole(dark.runs.deadline());
  for (int y = box.top; y < box.bottom; ++y) {
    dark.runs.for_each_in({box.left, y, box.right, y + 1}, [&](int, int i) {
      if (dark.of_run[i] != component) return;
      panel.dark.add({dark.runs[i].left - box.left, dark.runs[i].right - box.left});
    });
    panel.dark.end_row();
    whole.add({0, box.width()});
    whole.end_row();
  }
  panel.holes = find_components(difference(whole, panel.dark));

  const auto enclosed = [&](const Box& hole) {
    return (hole.left > 0 || box.left == 0) && (hole.top > 0 || box.top == 0) &&
           (hole.right < box.width() || box.right == page.right) &&
           (hole.bottom < box.height() || box.bottom == page.bottom);
  };
  Histogram heights(box.height() + 1);
  for (const Component& hole : panel.holes.all) {
    if (enclosed(hole.box)) heights.add(hole.box.height());
  }
  panel.letter_height = heights.percentile(50, least_letter_height);
  for (const Component& hole : panel.holes.all) {
    // The cells of a table and light boxes on a dark page are holes too, but thick ones.
    const int stroke = int(hole.area / hole.runs);
    const bool thick = std::min(stroke, hole.box.height()) > panel.letter_height * 2 / 3 &&
                       hole.box.width() > 2 * panel.letter_height && hole.fill_percent() > 60;
    panel.is_letter.push_back(enclosed(hole.box) && !thick);
  }
  return panel;
}

// Bold type that has run together also makes a dark patch with holes, but its holes are round
// and its rows are short.
bool holds_letters(const Panel& panel) {
  int shaped = 0;
  int round = 0;
  int64_t letter_area = 0;
  for (size_t i = 0; i < panel.holes.all.size(); ++i) {
    const Component& hole = panel.holes.all[i];
    if (!panel.is_letter[i] || hole.box.height() < least_letter_height) continue;
    ++(hole.runs * 4 >= hole.box.height() * 5 && hole.fill_percent() < 70 ? shaped : round);
    letter_area += hole.area;
  }
  int64_t long_runs = 0;
  for (int i = 0; i < panel.dark.count(); ++i) {
    if (panel.dark[i].length() > 2 * panel.letter_height) long_runs += panel.dark[i].length();
  }
  if (shaped + round >= 3 && shaped > 0 && long_runs > 3 * letter_area) return true;
  return shaped >= 2 && shaped * 2 >= round && long_runs > letter_area;
}

bool repaint(const Panel& panel, GreyImage& image) {
  // The panel with its letters, less any thin rules that hang from it.
  const Runs holes = panel.holes.runs_of([&](int i) { return panel.is_letter[i]; });
  const Runs solid = united(panel.dark, holes).of_length(panel.letter_height * 3 / 2 + 1);
  Histogram levels;
  for (int y = 0; y < solid.height(); y += 1 + solid.height() / 64) {
    const uint8_t* row = image->row(panel.box.top + y) + panel.box.left;
    for (const Run& run : solid.row(y)) {
      for (int x = run.left; x < run.right; ++x) levels.add(row[x]);
    }
  }
  // A photograph has no one level, and its holes have any.
  constexpr int tolerance = 20;
  const int background = levels.percentile(40);
  const int letters = levels.percentile(80, background + 2 * tolerance);
  if (levels.count(background - tolerance, background + tolerance) * 2 < levels.total())
    return false;
  if (letters < background + 3 * tolerance) return false;

  // Darker text on the same panel stays dark.
  std::array<uint8_t, 256> paint{};
  for (int level = 0; level < 256; ++level) {
    const int depth = level > background ? (level - background) * 255 / (letters - background)
                                         : (background - level) * 255 / std::max(background, 128);
    paint[level] = uint8_t(std::max(255 - depth, 0));
  }
  Plane& pixels = image.edit();
  // Its outermost pixels and two more are whitened, or its blurred edge would be left as a frame.
  const Runs inside = intersection(intersection(widened(solid, -1), solid, 1), solid, -1);
  const Runs rim = difference(dilated(solid, 2, 2), inside);
  for (int y = 0; y < solid.height(); ++y) {
    uint8_t* row = pixels.row(panel.box.top + y) + panel.box.left;
    for (const Run& run : solid.row(y)) {
      for (int x = run.left; x < run.right; ++x) row[x] = paint[row[x]];
    }
    for (const Run& run : rim.row(y)) {
      const int left = std::max(run.left, -panel.box.left);
      const int right = std::min(run.right, pixels.width() - panel.box.left);
      if (left < right) std::fill(row + left, row + right, uint8_t{255});
    }
  }
  return true;
}

}  // namespace

bool is_reversed(const Plane& image, const Cells& cells) {
  // Each square votes, weighted by its contrast and by how much of it is background.
  const Box all = cells.darkest.box();
  const int side = std::max(8, std::max(all.width(), all.height()) / 8);
  int64_t vote = 0;
  for (int y = 0; y < all.bottom; y += side) {
    for (int x = 0; x < all.right; x += side) {
      vote += reversal_vote(image, cells, intersection({x, y, x + side, y + side}, all));
    }
  }
  return vote > 0;
}

void invert(Plane& image) {
  const int width = image.width();
  for (int y = 0; y < image.height(); ++y) {
    uint8_t* row = image.row(y);
    for (int x = 0; x < width; x += Plane::slack) {
      for (int i = 0; i < Plane::slack; ++i) row[x + i] = uint8_t(~row[x + i]);
    }
  }
}

bool repaint_panels(const Deadline& deadline, const Components& dark, GreyImage& image) {
  bool repainted = false;
  for (int i = 0; i < int(dark.all.size()); ++i) {
    const Component& component = dark.all[i];
    if (component.box.height() < least_letter_height + 3 || component.box.width() < 24) continue;
    if (component.runs < component.box.height() * 2 || component.area < component.runs * 4)
      continue;
    if (component.area * 100 < component.box.area()) continue;  // Only a frame.
    deadline.check();
    const Panel panel = panel_of(dark, i, image->box());
    if (holds_letters(panel) && repaint(panel, image)) repainted = true;
  }
  return repainted;
}

}  // namespace recto
