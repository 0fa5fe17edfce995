#include "prepare/components.hpp"

#include <utility>

#include "base/integer.hpp"

namespace recto {

Components find_components(Runs runs) {
  // Labels are handed out only where a run touches none above, so there are few to join.
  std::vector<int> labels(size_t(runs.count()));
  std::vector<std::pair<int, int>> meetings;
  int label_count = 0;
  for (int y = 0; y < runs.height(); ++y) {
    runs.deadline().check_now_and_then(size_t(y));
    const int row_start = runs.first(y);
    int above = runs.first(std::max(y - 1, 0));
    for (int i = row_start; i < runs.first(y + 1); ++i) {
      while (above < row_start && runs[above].right < runs[i].left) ++above;
      if (above == row_start || runs[above].left > runs[i].right) {
        labels[i] = label_count++;
        continue;
      }
      labels[i] = labels[above];
      while (above + 1 < row_start && runs[above + 1].left <= runs[i].right) {
        if (labels[++above] != labels[i]) meetings.emplace_back(labels[i], labels[above]);
      }
    }
  }

  DisjointSets sets{size_t(label_count)};
  for (const auto& [a, b] : meetings) sets.join(a, b);
  std::vector<int> numbers(size_t(label_count), 0);
  int count = 0;
  for (int label = 0; label < label_count; ++label) {
    const int root = sets.find(label);
    numbers[label] = root == label ? count++ : numbers[root];
  }

  std::vector<Component> all(size_t(count), Component{});
  for (int y = 0; y < runs.height(); ++y) {
    runs.deadline().check_now_and_then(size_t(y));
    for (int i = runs.first(y); i < runs.first(y + 1); ++i) {
      labels[i] = numbers[labels[i]];
      Component& component = all[labels[i]];
      Box& box = component.box;
      if (component.runs++ == 0) box = {runs[i].left, y, runs[i].right, y};
      box = {std::min(box.left, runs[i].left), box.top, std::max(box.right, runs[i].right), y + 1};
      component.area += runs[i].length();
    }
  }
  return {std::move(runs), std::move(labels), std::move(all)};
}

std::vector<int64_t> Components::areas_in(const Runs& mask) const {
  std::vector<int64_t> areas(all.size());
  for (int y = 0; y < mask.height(); ++y) {
    for (const Run& run : mask.row(y)) {
      runs.for_each_in({run.left, y, run.right, y + 1}, [&](int, int i) {
        areas[of_run[i]] += std::min(run.right, runs[i].right) - std::max(run.left, runs[i].left);
      });
    }
  }
  return areas;
}

}  // namespace recto
