// The endless stream of batches that a seed makes of a set of lines.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/thread_pool.hpp"
#include "train/learn/distortion.hpp"
#include "train/learn/line_store.hpp"

namespace recto::train {

// Each epoch has every line once, distorted anew. The lines of a batch are of like width.
class BatchStream {
 public:
  // Goes on from where `lines_taken` lines were taken. `distortion` is the limit of Distortion.
  BatchStream(const LineStore& store, std::span<const StoredLine> lines, Random random,
              float distortion, int64_t lines_taken);

  Batch next(ThreadPool& pool);

 private:
  struct Entry {
    uint32_t line;
    int steps;
  };
  using Group = std::span<const Entry>;  // The widest first.

  void plan(int64_t epoch);
  [[nodiscard]] Distortion distortion_of(uint32_t line) const;

  const LineStore& store_;
  std::span<const StoredLine> lines_;
  Random random_;
  float distortion_;
  int64_t epoch_ = 0;
  std::vector<Entry> entries_;
  std::vector<Group> groups_;  // Those still to come, the next one last.
};

}  // namespace recto::train
