// Connected patches of ink, and what their shapes say about the page. Pixels that meet at a corner
// are connected.
#pragma once

#include <cstdint>
#include <vector>

#include "base/geometry.hpp"
#include "prepare/runs.hpp"

namespace recto {

struct Component {
  Box box;
  int64_t area = 0;
  int runs = 0;

  // How much of its box it fills.
  [[nodiscard]] int fill_percent() const { return int(area * 100 / box.area()); }
};

struct Components {
  Runs runs;
  std::vector<int> of_run;     // For each run, an index into `all`.
  std::vector<Component> all;  // In order of their first runs.

  // Calls visit(y, index) for each run of one component.
  template <typename Visit>
  void for_each_run(int component, const Visit& visit) const {
    runs.for_each_in(all[component].box, [&](int y, int index) {
      if (of_run[index] == component) visit(y, index);
    });
  }

  // The runs of the components for which keep(component) holds.
  template <typename Keep>
  [[nodiscard]] Runs runs_of(const Keep& keep) const {
    return runs.filtered([&](int, int i) { return bool(keep(of_run[i])); });
  }

  // For each component, how many of its pixels are in `mask`.
  [[nodiscard]] std::vector<int64_t> areas_in(const Runs& mask) const;
};

Components find_components(Runs runs);

// The text size: about the height of a small letter, in pixels; 0 if nothing is shaped like one.
int measure_text_size(const Components& ink);

// The clockwise angle of the lines in thousandths of a degree, from about -45 to 135 degrees. Which
// end they start at is for the recogniser to say.
int measure_line_angle(const Components& ink, int text_size);

}  // namespace recto
