#include "engine/table_input.hpp"

#include <algorithm>
#include <array>

#include "engine/place.hpp"

namespace recto {
namespace {

// The median along the line's upper and lower edges, which little of its ink touches.
int shade_of(const Quad& quad, const Plane& luma) {
  constexpr int each_edge = 5;
  std::array<uint8_t, size_t{2} * each_edge> samples{};
  for (int i = 0; i < int(samples.size()); ++i) {
    const Point from = quad[i < each_edge ? 0 : 3];
    const Point to = quad[i < each_edge ? 1 : 2];
    const int step = i % each_edge;
    const int x =
        std::clamp(from.x + (to.x - from.x) * step / (each_edge - 1), 0, luma.width() - 1);
    const int y =
        std::clamp(from.y + (to.y - from.y) * step / (each_edge - 1), 0, luma.height() - 1);
    samples[i] = luma.row(y)[x];
  }
  std::ranges::sort(samples);
  return samples[each_edge + 1];
}

}  // namespace

LineWords words_along(const Line& line, const LineRecord* record, const LineBox& box,
                      const Raster& raster) {
  Point start = line.baseline_start;
  Point end = line.baseline_end;
  if (record != nullptr) {  // Its box may hold ink that was not read.
    const LineShape& shape = record->shape();
    const RasterMapping place(record->source->image, raster.luma.size());
    start = place(Point{shape.box.left, shape.baseline.at(shape.box.left)});
    end = place(Point{shape.box.right, shape.baseline.at(shape.box.right)});
  }
  const auto along = [&](Point point) {
    return int64_t{point.x - start.x} * (end.x - start.x) +
           int64_t{point.y - start.y} * (end.y - start.y);
  };
  const int length = box.quarter_turns % 2 == 0 ? box.box.width() : box.box.height();
  const auto offset = [&](Point point) {
    return int(
        std::clamp<int64_t>(along(point) * length / std::max<int64_t>(along(end), 1), 0, length));
  };
  LineWords result{shade_of(line.quad, raster.luma), {}};
  result.words.reserve(line.words.size());
  for (const Word& word : line.words)
    result.words.push_back({offset(word.quad[3]), offset(word.quad[2]), word.text});
  return result;
}

}  // namespace recto
