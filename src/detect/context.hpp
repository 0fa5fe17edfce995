// The kernels, threads, deadline and device that the detector is given beside its input.
#pragma once

#include <algorithm>

#include "base/deadline.hpp"
#include "base/geometry.hpp"
#include "base/integer.hpp"
#include "base/thread_pool.hpp"
#include "kernels/kernels.hpp"

namespace recto {

class Offload;

struct DetectorContext {
  const Kernels& kernels;
  ThreadPool& pool;
  const Deadline& deadline;
  const Offload* offload = nullptr;  // Null if the CPU runs the network.

  // Calls work(top, bottom) for bands of the rows of a grid of cells, on any thread.
  template <typename Work>
  void for_bands(Point size, const Work& work) const {
    constexpr int cells_in_a_band = 4096;
    const int rows = divide_up(cells_in_a_band, size.x);
    pool.for_each(size_t(divide_up(size.y, rows)), [&](size_t band) {
      deadline.check();
      const int top = int(band) * rows;
      work(top, std::min(top + rows, size.y));
    });
  }
};

}  // namespace recto
