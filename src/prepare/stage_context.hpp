// The kernels, threads, deadline and limits that every stage is given beside its input.
#pragma once

#include <algorithm>

#include "base/deadline.hpp"
#include "base/integer.hpp"
#include "base/limits.hpp"
#include "base/thread_pool.hpp"
#include "kernels/image_kernels.hpp"

namespace recto {

class Offload;

struct StageContext {
  static constexpr int band_rows = 256;

  const ImageKernels& kernels;
  ThreadPool& pool;
  const Deadline& deadline;
  Limits limits{};
  const Offload* offload = nullptr;  // Null if the CPU does every pass.

  // Calls work(top, bottom) for each band of `band_rows` rows, on any thread.
  template <typename Work>
  void for_bands(int height, const Work& work) const {
    pool.for_each(size_t(divide_up(height, band_rows)), [&](size_t band) {
      deadline.check();
      const int top = int(band) * band_rows;
      work(top, std::min(top + band_rows, height));
    });
  }

  // Calls work(index) for each index under `count`, several to a task.
  template <typename Work>
  void for_some(size_t count, const Work& work) const {
    constexpr size_t share = 16;
    pool.for_each((count + share - 1) / share, [&](size_t task) {
      for (size_t i = task * share; i < std::min(count, (task + 1) * share); ++i) {
        deadline.check();
        work(i);
      }
    });
  }
};

}  // namespace recto
