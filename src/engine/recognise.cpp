#include "engine/recognise.hpp"

#include <algorithm>
#include <numeric>

#include "decode/merge.hpp"
#include "engine/blanks.hpp"

namespace recto {
namespace {

constexpr size_t most_lines_a_batch = 48;
constexpr int64_t columns_a_batch = 12'000;

// What is left of an underline is read as underscores. One at either end of a word, with a rule
// close by, is that.
void drop_rule_remnants(Reading& reading, const Attempt& attempt, int index) {
  const TextLine& line = attempt.lines.all[index];
  const auto is_remnant = [&](const ReadCharacter& character) {
    if (character.text != "_") return false;
    const int x = character.left / column_one;
    const int y = line.baseline.at(x);
    bool ruled = false;
    attempt.sheet.rules.mask.for_each_in(
        Box{x, y, x, y}.grown(2 * line.ascent, line.ascent * 2 / 3),
        [&](int, int) { ruled = true; });
    return ruled;
  };
  for (ReadWord& word : reading) {
    std::vector<ReadCharacter>& characters = word.characters;
    while (!characters.empty() && is_remnant(characters.back())) characters.pop_back();
    characters.erase(characters.begin(),
                     std::find_if_not(characters.begin(), characters.end(), is_remnant));
  }
  std::erase_if(reading, [](const ReadWord& word) { return word.characters.empty(); });
}

void read_batch(std::span<const LineRequest> requests, std::span<const int> batch, int language,
                std::vector<Reading>& readings) {
  const PageWork& work = *requests[batch[0]].work;
  const Language& reader = work.engine.language(size_t(language));
  const Decoder& decoder = requests[batch[0]].unrestricted ? reader.unrestricted : reader.decoder;
  std::vector<Blanks> blanks;
  std::vector<Strip> strips;
  work.clock.time(Stage::cut, [&] {
    for (const int i : batch) {
      strips.push_back(draw_line(requests[i], reader.network.height()));
      blanks.emplace_back(work.engine.kernels().image, strips.back());
    }
  });
  // One page's deadline must not stop a batch that holds another's lines.
  const bool one_page =
      std::all_of(batch.begin(), batch.end(), [&](int i) { return requests[i].work == &work; });
  const std::vector<LineScores> scores = work.clock.time(Stage::network, [&] {
    return reader.network.score(strips, decoder.allowed_classes(), one_page ? work.watch : Watch{});
  });
  work.clock.time(Stage::decode, [&] {
    for (size_t i = 0; i < batch.size(); ++i) {
      const LineRequest& request = requests[batch[i]];
      Reading& reading = readings[batch[i]] = decoder.decode(scores[i]);
      for (ReadWord& word : reading) word.language = language;
      if (request.attempt->script.cased) blanks[i].add_missing_spaces(reading);
      blanks[i].restore_columns(reading, request.cut.left * column_one,
                                request.cut.right * column_one);
      drop_rule_remnants(reading, *request.attempt, request.line);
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

void request_all(const PageWork& work, const Attempt& attempt, std::vector<LineRequest>& requests) {
  for (int line = 0; line < int(attempt.cuts.size()); ++line) {
    requests.push_back(request_for(work, attempt, line));
  }
}

void read_all(const PageWork& work, Attempt& attempt) {
  std::vector<LineRequest> requests;
  request_all(work, attempt, requests);
  attempt.readings = recognise(requests);
  work.watch.check();
}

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
      readings[unsettled[i]] = merged(readings[unsettled[i]], others[i]);
    }
  }
  return readings;
}

}  // namespace recto
