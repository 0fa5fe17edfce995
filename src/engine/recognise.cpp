#include "engine/recognise.hpp"

#include <algorithm>
#include <numeric>

#include "decode/merge.hpp"

namespace recto {
namespace {

constexpr size_t most_lines_a_batch = 48;
constexpr int64_t columns_a_batch = 12'000;

void read_batch(std::span<const LineRequest> requests, std::span<const int> batch, int language,
                std::vector<Reading>& readings) {
  const PageWork& work = *requests[batch[0]].work;
  const Language& reader = work.engine.language(size_t(language));
  std::vector<DrawnLine> drawn;
  std::vector<Strip> strips;
  work.clock.time(Stage::cut, [&] {
    for (const int i : batch) {
      drawn.push_back(draw_line(requests[i], reader.network.height()));
      strips.push_back(std::move(drawn.back().strip));
    }
  });
  // One page's deadline must not stop a batch that holds another's lines.
  const bool one_page =
      std::all_of(batch.begin(), batch.end(), [&](int i) { return requests[i].work == &work; });
  const std::vector<LineScores> scores = work.clock.time(Stage::network, [&] {
    return reader.network.score(strips, reader.decoder.allowed_classes(),
                                one_page ? work.watch : Watch{});
  });
  work.clock.time(Stage::decode, [&] {
    for (size_t i = 0; i < batch.size(); ++i) {
      Reading& reading = readings[batch[i]] = reader.decoder.decode(scores[i]);
      for (ReadWord& word : reading) word.language = language;
      drawn[i].strip = std::move(strips[i]);
      fit_to_sheet(reading, drawn[i], requests[batch[i]]);
    }
  });
}

// Lines of like width, the widest first so that threads finish together.
std::vector<std::vector<int>> batches_of(std::span<const LineRequest> requests, int height,
                                         int threads) {
  std::vector<int> order(requests.size());
  std::iota(order.begin(), order.end(), 0);
  const auto columns = [&](int i) { return requests[i].cut.columns(height); };
  sort_by(order, [&](int i) { return -columns(i); });
  int64_t remaining = 0;
  for (const int i : order) remaining += columns(i);

  std::vector<std::vector<int>> batches;
  int64_t room = 0;
  for (const int i : order) {
    if (room <= 0 || batches.back().size() == most_lines_a_batch) {
      batches.emplace_back();
      room = std::clamp(remaining / threads, columns_a_batch / 6, columns_a_batch);
    }
    batches.back().push_back(i);
    room -= columns(i);
    remaining -= columns(i);
  }
  return batches;
}

}  // namespace

std::vector<Reading> recognise(std::span<const LineRequest> requests, int language) {
  std::vector<Reading> readings(requests.size());
  if (requests.empty()) return readings;
  const Engine& engine = requests[0].work->engine;
  const int height = engine.language(size_t(language)).network.height();
  const auto batches = batches_of(requests, height, engine.pool().size());
  engine.pool().for_each(batches.size(), [&](size_t index) {
    std::vector<int> batch = batches[index];
    std::erase_if(batch, [&](int i) { return requests[i].work->watch.has_stopped(); });
    if (batch.empty()) return;
    try {
      read_batch(requests, batch, language, readings);
    } catch (const Error&) {
      if (!requests[batch[0]].work->watch.has_stopped()) throw;
    }
  });
  return readings;
}

std::vector<Reading> recognise(std::span<const LineRequest> requests) {
  std::vector<Reading> readings = recognise(requests, 0);
  const size_t languages = requests.empty() ? 0 : requests[0].work->engine.language_count();
  for (int language = 1; language < int(languages); ++language) {
    std::vector<size_t> unsettled;
    std::vector<LineRequest> again;
    for (size_t i = 0; i < requests.size(); ++i) {
      if (is_settled(readings[i])) continue;
      unsettled.push_back(i);
      again.push_back(requests[i]);
    }
    const std::vector<Reading> others = recognise(again, language);
    for (size_t i = 0; i < unsettled.size(); ++i) {
      readings[unsettled[i]] = merged(std::move(readings[unsettled[i]]), others[i]);
    }
  }
  return readings;
}

}  // namespace recto
