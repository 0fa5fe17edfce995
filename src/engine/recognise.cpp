#include "engine/recognise.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "decode/merge.hpp"
#include "engine/blanks.hpp"
#include "engine/progress.hpp"

namespace recto {
namespace {

using Batch = std::vector<int>;  // Indices of requests.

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

// The steps on either side of the network, for lines that are read together in one language.
class LineReader {
 public:
  LineReader(std::span<const LineRequest> requests, int language, std::vector<Reading>& readings)
      : requests_(requests),
        engine_(requests[0].work->engine),
        language_(language),
        reader_(engine_.language(size_t(language))),
        decoder_(requests[0].unrestricted ? reader_.unrestricted : reader_.decoder),
        readings_(readings) {}

  // Each thread takes a batch from start to end.
  void read_on_cpu(std::span<const Batch> batches) {
    engine_.pool().for_each(batches.size(), [&](size_t index) {
      const Batch batch = still_wanted(batches[index]);
      unless_stopped(batch, [&](const Deadline& deadline) {
        const Drawn drawn = draw(batch, deadline);
        decode(batch, drawn.blanks, deadline, work_of(batch).clock.time(Stage::network, [&] {
          return reader_.network.score(drawn.strips, decoder_.allowed_classes(), deadline);
        }));
      });
    });
  }

  // While the device has one load of batches, the threads decode the last and draw the next.
  void read_on_device(std::span<const Batch> batches, const DeviceNetwork& network) {
    Load last;
    while (!batches.empty()) {
      size_t count = 0;
      for (int64_t steps = 0; count < batches.size() && steps < network.batch_steps(); ++count) {
        steps += steps_of(batches[count]);
      }
      Load next = send(batches.first(count), network);
      receive(std::exchange(last, std::move(next)));
      batches = batches.subspan(count);
    }
    receive(last);
  }

  [[nodiscard]] int64_t steps_of(const Batch& batch) const {
    int64_t columns = 0;
    for (const int i : batch) columns += requests_[i].cut.columns(reader_.network.height());
    return columns / columns_per_step;
  }

 private:
  struct Drawn {
    std::vector<Strip> strips;
    std::vector<Blanks> blanks;
  };

  // The batches that a device takes at once.
  struct Load {
    std::vector<Batch> batches;
    std::vector<Drawn> drawn;  // For each batch.
    Batch lines;               // Of them all, in the order of the scores.
    DeviceNetwork::Pending scores;
  };

  [[nodiscard]] const PageWork& work_of(const Batch& batch) const {
    return *requests_[batch[0]].work;
  }

  [[nodiscard]] Batch still_wanted(Batch batch) const {
    std::erase_if(batch, [&](int i) { return requests_[i].work->deadline.has_stopped(); });
    return batch;
  }

  // Calls work(deadline) if there are lines. A page that is stopped meanwhile learns so from its
  // own deadline.
  template <typename Work>
  void unless_stopped(const Batch& batch, const Work& work) const {
    if (batch.empty()) return;
    const PageWork& first = work_of(batch);
    // One page's deadline must not stop a batch that holds another's lines.
    const bool one_page =
        std::all_of(batch.begin(), batch.end(), [&](int i) { return requests_[i].work == &first; });
    try {
      work(one_page ? first.deadline : Deadline{});
    } catch (const Error&) {
      if (!one_page || !first.deadline.has_stopped()) throw;
    }
  }

  [[nodiscard]] Drawn draw(const Batch& batch, const Deadline& deadline) const {
    Drawn drawn;
    work_of(batch).clock.time(Stage::cut, [&] {
      for (const int i : batch) {
        deadline.check();
        drawn.strips.push_back(draw_line(requests_[i], reader_.network.height()));
        drawn.blanks.emplace_back(engine_.kernels().image, drawn.strips.back());
      }
    });
    return drawn;
  }

  void decode(const Batch& batch, std::span<const Blanks> blanks, const Deadline& deadline,
              std::span<const LineScores> scores) {
    work_of(batch).clock.time(Stage::decode, [&] {
      for (size_t i = 0; i < batch.size(); ++i) {
        const LineRequest& request = requests_[batch[i]];
        Reading& reading = readings_[batch[i]] = decoder_.decode(scores[i], deadline);
        for (ReadWord& word : reading) word.language = language_;
        if (request.attempt->script.cased) blanks[i].add_missing_spaces(reading);
        blanks[i].restore_columns(reading, request.cut.left * column_one,
                                  request.cut.right * column_one);
        drop_rule_remnants(reading, *request.attempt, request.line);
        if (request.progress != nullptr) request.progress->count_line();
      }
    });
  }

  [[nodiscard]] Load send(std::span<const Batch> batches, const DeviceNetwork& network) const {
    Load load{std::vector<Batch>(batches.size()), std::vector<Drawn>(batches.size()), {}, {}};
    engine_.pool().for_each(batches.size(), [&](size_t index) {
      const Batch batch = still_wanted(batches[index]);
      unless_stopped(batch, [&](const Deadline& deadline) {
        load.drawn[index] = draw(batch, deadline);
        load.batches[index] = batch;
      });
    });
    std::vector<Strip> strips;
    for (size_t index = 0; index < batches.size(); ++index) {
      std::ranges::copy(load.batches[index], std::back_inserter(load.lines));
      std::ranges::move(load.drawn[index].strips, std::back_inserter(strips));
    }
    if (strips.empty()) return {};
    load.scores = work_of(load.lines).clock.time(Stage::device_network, [&] {
      return network.submit(strips, decoder_.allowed_classes());
    });
    return load;
  }

  void receive(const Load& load) {
    unless_stopped(load.lines, [&](const Deadline& deadline) {
      const std::vector<LineScores> scores =
          work_of(load.lines).clock.time(Stage::device_network, [&] {
            return load.scores(deadline);
          });
      std::vector<size_t> starts{0};
      for (const Batch& batch : load.batches) starts.push_back(starts.back() + batch.size());
      engine_.pool().for_each(load.batches.size(), [&](size_t index) {
        if (load.batches[index].empty()) return;
        decode(load.batches[index], load.drawn[index].blanks, deadline,
               std::span(scores).subspan(starts[index]));
      });
    });
  }

  std::span<const LineRequest> requests_;
  const EngineCore& engine_;
  int language_;
  const Language& reader_;
  const Decoder& decoder_;
  std::vector<Reading>& readings_;
};

// Lines of like width, the widest first so that threads finish together.
std::vector<Batch> batches_of(std::span<const LineRequest> requests, int height, int threads) {
  std::vector<int> order(requests.size());
  std::iota(order.begin(), order.end(), 0);
  const auto columns = [&](int i) { return requests[i].cut.columns(height); };
  sort_by(order, [&](int i) { return -columns(i); });
  int64_t remaining = 0;
  for (const int i : order) remaining += columns(i);

  std::vector<Batch> batches;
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
  work.deadline.check();
}

std::vector<Reading> recognise(std::span<const LineRequest> requests, int language) {
  std::vector<Reading> readings(requests.size());
  if (requests.empty()) return readings;
  const EngineCore& engine = requests[0].work->engine;
  const int height = engine.language(size_t(language)).network.height();
  const auto batches = batches_of(requests, height, engine.pool().size());
  LineReader reader(requests, language, readings);
  if (const Accelerator* const accelerator = engine.accelerator()) {
    int64_t steps = 0;
    for (const Batch& batch : batches) steps += reader.steps_of(batch);
    const auto work = [&](const DeviceNetwork& network) {
      reader.read_on_device(batches, network);
    };
    if (accelerator->run_network(size_t(language), steps, work)) return readings;
  }
  reader.read_on_cpu(batches);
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
