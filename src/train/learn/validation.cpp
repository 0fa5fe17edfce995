#include "train/learn/validation.hpp"

#include <algorithm>
#include <vector>

#include "decode/decoder.hpp"
#include "decode/reading_order.hpp"
#include "network/network.hpp"

namespace recto::train {
namespace {

constexpr size_t task_lines = 24;

std::string text_of(const Reading& printed) {
  std::string text;
  for (const ReadWord& word : in_reading_order(printed, is_right_to_left({&printed, 1}))) {
    text += (word.space_before ? " " : "") + word.text();
  }
  return text;
}

}  // namespace

Errors character_errors(const Model& model, const LineStore& store,
                        std::span<const StoredLine> lines, const Kernels& kernels,
                        ThreadPool& pool) {
  const Network network(model.weights(), kernels);
  const Decoder decoder(model, {});
  std::vector<Errors> of_tasks((lines.size() + task_lines - 1) / task_lines);
  pool.for_each(of_tasks.size(), [&](size_t task) {
    std::vector<Strip> strips;
    std::vector<std::string> truths;
    for (size_t n = task * task_lines; n < std::min((task + 1) * task_lines, lines.size()); ++n) {
      PreparedLine line = store.read(lines[n]);
      strips.push_back(std::move(line.strip));
      truths.push_back(std::move(line.text));
    }
    const std::vector<LineScores> scores = network.score(strips, decoder.allowed_classes(), {});
    ErrorCounter counter;
    for (size_t n = 0; n < truths.size(); ++n)
      counter.add(truths[n], text_of(decoder.decode(scores[n])));
    of_tasks[task] = counter.characters();
  });

  Errors sum;
  for (const Errors& errors : of_tasks) {
    sum.edits += errors.edits;
    sum.length += errors.length;
  }
  return sum;
}

}  // namespace recto::train
