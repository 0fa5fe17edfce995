#include "engine/recognise.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "decode/latin_words.hpp"
#include "decode/merge.hpp"
#include "engine/strips.hpp"

namespace recto {
namespace {

using Batch = std::vector<int>;  // Indices of requests.

constexpr size_t most_lines_a_batch = 48;
constexpr int64_t columns_a_batch = 12'000;

const Decoder& decoder_for(const Language& language, const RecogniseOptions& options) {
  if (options.unrestricted) return language.unrestricted;
  return options.latin_only ? language.latin_only : language.decoder;
}

// The steps on either side of the network, for lines that are read together in one language.
class BatchReader {
 public:
  BatchReader(std::span<const LineRequest> requests, int language, const RecogniseOptions& options)
      : requests_(requests),
        engine_(requests[0].context->engine),
        language_(language),
        network_(engine_.language(size_t(language)).network),
        decoder_(decoder_for(engine_.language(size_t(language)), options)),
        scores_(decoder_.languages().size() > 1 ? requests.size() : 0),
        drawn_(requests.size()),
        readings_(requests.size()) {
    for (const LineRequest& request : requests)
      crops_.push_back(crop_of(request, *engine_.language(size_t(language)).script));
  }

  std::vector<Reading> read() && {
    const std::vector<Batch> batches = batches_by_width();
    int64_t steps = 0;
    for (const Batch& batch : batches) steps += steps_of(batch);
    const auto on_device = [&](const DeviceNetwork& network) { read_on_device(batches, network); };
    const Accelerator* const accelerator = engine_.accelerator();
    if (accelerator == nullptr || !accelerator->run_network(size_t(language_), steps, on_device))
      read_on_cpu(batches);
    if (!scores_.empty()) decode_in_own_languages(batches);
    return std::move(readings_);
  }

 private:
  [[nodiscard]] int columns(int request) const {
    return crops_[request].columns(network_.height());
  }

  // Lines of like width, the widest first so that threads finish together.
  [[nodiscard]] std::vector<Batch> batches_by_width() const {
    std::vector<int> order(requests_.size());
    std::iota(order.begin(), order.end(), 0);
    sort_by(order, [&](int i) { return -columns(i); });
    int64_t remaining = 0;
    for (const int i : order) remaining += columns(i);

    std::vector<Batch> batches;
    int64_t room = 0;
    for (const int i : order) {
      if (room <= 0 || batches.back().size() == most_lines_a_batch) {
        batches.emplace_back();
        room = std::clamp(remaining / engine_.pool().size(), columns_a_batch / 6, columns_a_batch);
      }
      batches.back().push_back(i);
      room -= columns(i);
      remaining -= columns(i);
    }
    return batches;
  }

  // Each thread takes a batch from start to end.
  void read_on_cpu(std::span<const Batch> batches) {
    engine_.pool().for_each(batches.size(), [&](size_t index) {
      const Batch batch = without_stopped_pages(batches[index]);
      unless_stopped(batch, [&](const Deadline& deadline) {
        const std::vector<Strip> strips = draw(batch, deadline);
        std::vector<LineScores> scores = context_of(batch).clock.time(Stage::network, [&] {
          return network_.score(strips, decoder_.allowed_classes(), deadline);
        });
        for (size_t i = 0; i < batch.size(); ++i) take(batch[i], std::move(scores[i]), deadline);
      });
    });
  }

  // While the device has one set of batches, the threads decode the last and draw the next.
  void read_on_device(std::span<const Batch> batches, const DeviceNetwork& network) {
    DeviceBatch last;
    while (!batches.empty()) {
      size_t count = 0;
      for (int64_t steps = 0; count < batches.size() && steps < network.batch_steps(); ++count) {
        steps += steps_of(batches[count]);
      }
      DeviceBatch next = send(batches.first(count), network);
      receive(std::exchange(last, std::move(next)));
      batches = batches.subspan(count);
    }
    receive(last);
  }

  [[nodiscard]] int64_t steps_of(const Batch& batch) const {
    int64_t total = 0;
    for (const int i : batch) total += columns(i);
    return total / columns_per_step;
  }

  // The lines that a device takes at once.
  struct DeviceBatch {
    Batch lines;  // In the order of the scores.
    DeviceNetwork::Pending scores;
  };

  [[nodiscard]] const PageContext& context_of(const Batch& batch) const {
    return *requests_[batch[0]].context;
  }

  [[nodiscard]] Batch without_stopped_pages(Batch batch) const {
    std::erase_if(batch, [&](int i) { return requests_[i].context->deadline.has_stopped(); });
    return batch;
  }

  // Calls work(deadline) if there are lines. A page that is stopped meanwhile learns so from its
  // own deadline.
  template <typename Work>
  void unless_stopped(const Batch& batch, const Work& work) const {
    if (batch.empty()) return;
    const PageContext& first = context_of(batch);
    // One page's deadline must not stop a batch that holds another's lines.
    const bool one_page = std::all_of(batch.begin(), batch.end(),
                                      [&](int i) { return requests_[i].context == &first; });
    try {
      work(one_page ? first.deadline : Deadline{});
    } catch (const Error&) {
      if (!one_page || !first.deadline.has_stopped()) throw;
    }
  }

  std::vector<Strip> draw(const Batch& batch, const Deadline& deadline) {
    return context_of(batch).clock.time(Stage::cut, [&] {
      std::vector<Strip> strips;
      for (const int i : batch) {
        deadline.check();
        drawn_[i] = draw_strip(requests_[i], crops_[i], network_.height());
        strips.push_back(std::move(drawn_[i].strip));
      }
      return strips;
    });
  }

  void take(int i, LineScores scores, const Deadline& deadline) {
    deadline.check();
    if (scores_.empty()) {
      decode(i, scores, 0, deadline);
    } else {
      scores_[i] = std::move(scores);
    }
    if (Progress* const progress = requests_[i].context->progress) progress->count_line();
  }

  // The language in which a line has been read before, if by this model.
  [[nodiscard]] std::optional<int> known_language(int i) const {
    for (const ReadWord& word : requests_[i].line->reading) {
      const int index = word.language_name - engine_.language(size_t(language_)).first_name;
      if (word.language == language_ && size_t(index) < decoder_.languages().size()) return index;
    }
    return std::nullopt;
  }

  // A page's lines are neighbours among the requests, and its language is found from them all.
  void decode_in_own_languages(std::span<const Batch> batches) {
    std::vector<int> languages;
    for (size_t first = 0, end = 0; first < requests_.size(); first = end) {
      const PageContext* const context = requests_[first].context;
      bool known = true;
      for (; end < requests_.size() && requests_[end].context == context; ++end)
        known = known && known_language(int(end));
      const std::vector<int> found = context->clock.time(Stage::decode, [&] {
        return known ? std::vector<int>(end - first)
                     : decoder_.languages_of(std::span(scores_).subspan(first, end - first));
      });
      languages.insert(languages.end(), found.begin(), found.end());
    }
    engine_.pool().for_each(batches.size(), [&](size_t index) {
      const Batch batch = without_stopped_pages(batches[index]);
      unless_stopped(batch, [&](const Deadline& deadline) {
        for (const int i : batch)
          decode(i, scores_[i], known_language(i).value_or(languages[i]), deadline);
      });
    });
  }

  void decode(int i, const LineScores& scores, int name, const Deadline& deadline) {
    readings_[i] = requests_[i].context->clock.time(Stage::decode, [&] {
      Reading reading = decoder_.decode(scores, deadline, name);
      for (ReadWord& word : reading) {
        word.language = language_;
        word.language_name = engine_.language(size_t(language_)).first_name + name;
      }
      return corrected(std::move(reading), requests_[i], crops_[i], std::exchange(drawn_[i], {}),
                       engine_.language(size_t(language_)), !decoder_.allowed_classes().empty());
    });
  }

  DeviceBatch send(std::span<const Batch> batches, const DeviceNetwork& network) {
    std::vector<std::pair<Batch, std::vector<Strip>>> drawn(batches.size());
    engine_.pool().for_each(batches.size(), [&](size_t index) {
      const Batch batch = without_stopped_pages(batches[index]);
      unless_stopped(batch, [&](const Deadline& deadline) {
        drawn[index] = {batch, draw(batch, deadline)};
      });
    });
    DeviceBatch sent;
    std::vector<Strip> strips;
    for (auto& [batch, of_batch] : drawn) {
      std::ranges::copy(batch, std::back_inserter(sent.lines));
      std::ranges::move(of_batch, std::back_inserter(strips));
    }
    if (strips.empty()) return sent;
    sent.scores = context_of(sent.lines).clock.time(Stage::device_network, [&] {
      return network.submit(strips, decoder_.allowed_classes());
    });
    return sent;
  }

  void receive(const DeviceBatch& sent) {
    unless_stopped(sent.lines, [&](const Deadline& deadline) {
      std::vector<LineScores> scores =
          context_of(sent.lines).clock.time(Stage::device_network, [&] {
            return sent.scores(deadline);
          });
      engine_.pool().for_each(
          scores.size(), [&](size_t i) { take(sent.lines[i], std::move(scores[i]), deadline); });
    });
  }

  std::span<const LineRequest> requests_;
  const EngineCore& engine_;
  int language_;
  const Network& network_;
  const Decoder& decoder_;
  std::vector<LineScores> scores_;  // Kept only while their language is to be found.
  std::vector<LineCrop> crops_;
  std::vector<NormalisedLine> drawn_;  // Without their strips, which the network has.
  std::vector<Reading> readings_;
};

bool is_built_in(const EngineCore& engine, int language) {
  return engine.language(size_t(language)).model.family().multilingual;
}

bool reads_latin_script(const EngineCore& engine, int language) {
  return engine.language(size_t(language)).script == &script_profiles.front();
}

// Whether a line that has been read so is to be read by model `language` too.
bool needs(const EngineCore& engine, int language, const Reading& reading) {
  if (engine.only_fills_in()) return has_unread_script(reading);
  if (size_t(language) == engine.language_count()) {
    return std::ranges::any_of(reading,
                               [](const ReadWord& word) { return word.confidence < 85'000; });
  }
  return !is_settled(reading) || (is_built_in(engine, language) && !reads_latin_script(engine, 0));
}

Reading combined(const EngineCore& engine, Reading first, Reading second) {
  if (second.empty()) return first;
  if (engine.only_fills_in()) return filled_in(first, second);
  const bool is_second_built_in = is_built_in(engine, second[0].language);
  if (first.empty()) return second;
  if (is_second_built_in && !reads_latin_script(engine, first[0].language))
    return with_latin_words(first, second);
  if (is_built_in(engine, first[0].language) && !reads_latin_script(engine, second[0].language))
    return with_latin_words(second, first);
  return merged(first, second,
                is_second_built_in                       ? second[0].language
                : is_built_in(engine, first[0].language) ? first[0].language
                                                         : -1);
}

}  // namespace

std::vector<Reading> recognise(std::span<const LineRequest> requests,
                               const RecogniseOptions& options) {
  if (requests.empty()) return {};
  std::vector<Reading> readings =
      BatchReader(requests, options.language.value_or(0), options).read();
  if (options.language) return readings;
  const EngineCore& engine = requests[0].context->engine;
  // A sample is read to judge the page, and the page is not Latin.
  const bool implies_latin = engine.implies_latin() && !options.unrestricted;
  for (int language = 1; size_t(language) < engine.language_count() + (implies_latin ? 1 : 0);
       ++language) {
    std::vector<size_t> unsettled;
    std::vector<LineRequest> again;
    for (size_t i = 0; i < requests.size(); ++i) {
      if (!needs(engine, language, readings[i])) continue;
      unsettled.push_back(i);
      again.push_back(requests[i]);
    }
    std::vector<Reading> others =
        recognise(again, {language, options.unrestricted, options.latin_only});
    for (size_t i = 0; i < unsettled.size(); ++i) {
      Reading& reading = readings[unsettled[i]];
      reading = combined(engine, std::move(reading), std::move(others[i]));
    }
  }
  return readings;
}

std::vector<LineRecord> read_lines(const PageContext& context, std::vector<LineRecord> lines) {
  std::vector<LineRequest> requests;
  for (const LineRecord& line : lines) {
    if (line.source) requests.push_back({&context, &line});
  }
  std::vector<Reading> readings = recognise(requests);
  context.deadline.check();
  for (size_t i = 0; i < requests.size(); ++i)
    lines[requests[i].line - lines.data()].reading = std::move(readings[i]);
  return lines;
}

}  // namespace recto
