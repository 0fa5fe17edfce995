#include "train/learn/batches.hpp"

#include <algorithm>

#include "train/learn/dataset.hpp"

namespace recto::train {
namespace {

// Smaller batches learn more from each line, but a core needs four lines to keep its multipliers
// busy in the recurrence, and most machines have at least two cores.
constexpr size_t batch_lines = 8;

}  // namespace

BatchStream::BatchStream(const LineStore& store, std::span<const StoredLine> lines, Random random,
                         float distortion, int64_t lines_taken)
    : store_(store), lines_(lines), random_(random), distortion_(distortion) {
  plan(lines_taken / std::ssize(lines));
  for (int64_t past = lines_taken % std::ssize(lines); past > 0; groups_.pop_back()) {
    past -= std::ssize(groups_.back());
  }
}

Batch BatchStream::next(ThreadPool& pool) {
  if (groups_.empty()) plan(epoch_ + 1);
  const Group group = groups_.back();
  groups_.pop_back();
  Batch batch(group.size());
  pool.for_each(group.size(), [&](size_t i) {
    PreparedLine line = store_.read(lines_[group[i].line]);
    batch[i] = {distortion_of(group[i].line).draw(line.strip, group[0].steps),
                std::move(line.labels), std::move(line.styles)};
  });
  return batch;
}

void BatchStream::plan(int64_t epoch) {
  epoch_ = epoch;
  entries_.clear();
  for (uint32_t line = 0; line < lines_.size(); ++line) {
    const int steps = distortion_of(line).steps_for(lines_[line].width);
    entries_.push_back({line, std::clamp(steps, lines_[line].fewest_steps, most_steps)});
  }
  std::ranges::stable_sort(entries_, std::greater{}, &Entry::steps);

  for (Group rest = entries_; !rest.empty(); rest = rest.subspan(groups_.back().size())) {
    const auto room = size_t(most_steps / rest[0].steps);
    groups_.push_back(rest.first(std::min({batch_lines, room, rest.size()})));
  }
  random_.branch(epoch).shuffle(groups_);
}

Distortion BatchStream::distortion_of(uint32_t line) const {
  return {random_.branch(epoch_).branch(line), distortion_};
}

}  // namespace recto::train
