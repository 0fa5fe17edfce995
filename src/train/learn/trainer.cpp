#include "train/learn/trainer.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <utility>

#include "decode/decoder.hpp"
#include "decode/reading_order.hpp"
#include "network/network.hpp"
#include "train/kernels/dispatch.hpp"
#include "train/learn/batches.hpp"
#include "train/learn/optimiser.hpp"
#include "train/report/error_counter.hpp"

namespace recto::train {
namespace {

// Each character is the longest run of classes that makes one. A stray class is a wrong character.
std::string spelled(const Model& model, std::span<const int> classes) {
  const Recoder& recoder = model.recoder();
  std::string text;
  while (!classes.empty()) {
    std::string_view character = "\uFFFD";
    size_t length = 1;
    int node = Recoder::root;
    for (size_t n = 0; n < classes.size(); ++n) {
      node = recoder.child(node, classes[n]);
      if (node == Recoder::none) break;
      if (const int id = recoder.character_at(node); id != Recoder::none) {
        character = model.charset()[id].text;
        length = n + 1;
      }
    }
    text += character;
    classes = classes.subspan(length);
  }
  return text;
}

std::string text_of(const Reading& printed) {
  std::string text;
  for (const ReadWord& word : in_reading_order(printed, is_right_to_left({&printed, 1}))) {
    text += (word.space_before ? " " : "") + word.text();
  }
  return text;
}

// Reads the validation lines as users will: in integers, and with the dictionaries.
double validation_error(const Model& model, const TrainingRun& run, ThreadPool& pool) {
  constexpr size_t task_lines = 24;
  const std::vector<StoredLine>& lines = run.dataset.validation;
  const Network network(model.weights(), kernels_for(best_isa()));
  const Decoder decoder(model, {});
  std::mutex mutex;
  ErrorCounter counter;
  pool.for_each((lines.size() + task_lines - 1) / task_lines, [&](size_t task) {
    std::vector<Strip> strips;
    std::vector<std::string> truths;
    for (size_t n = task * task_lines; n < std::min((task + 1) * task_lines, lines.size()); ++n) {
      PreparedLine line = run.store.read(lines[n]);
      strips.push_back(std::move(line.strip));
      truths.push_back(std::move(line.text));
    }
    const std::vector<LineScores> scores = network.score(strips, decoder.allowed_classes(), {});
    for (size_t n = 0; n < truths.size(); ++n) {
      const std::string reading = text_of(decoder.decode(scores[n]));
      const std::lock_guard lock(mutex);
      counter.add(truths[n], reading);
    }
  });
  return counter.characters().percent();
}

}  // namespace

State train(const TrainingRun& run, State state, ThreadPool& pool, const Observer& observer) {
  Optimiser optimiser(state, float_kernels_for(best_isa()), pool);
  BatchStream batches(run.store, run.dataset.training, Random(run.seed), run.distortion,
                      state.lines());
  Batch next_batch = batches.next(pool);
  const auto current_model = [&] {
    return parse_model(run.trainable.serialise(state.average, Precision::int8), "the new model");
  };
  const Model first_model = current_model();  // Every later one has the same characters.
  const LogRow first_row = state.log.back();
  const auto start = std::chrono::steady_clock::now();

  const auto validate = [&] {
    const std::optional<double> to_beat = state.best_row().eval_error;
    LogRow& row = state.log.back();
    row.eval_error =
        validation_error(row.lines == first_row.lines ? first_model : current_model(), run, pool);
    if (&row == &state.best_row()) state.best = state.average;
    observer.after_validation(row, to_beat && *row.eval_error < *to_beat);
  };

  // It does not touch `state`, which is saved and validated meanwhile.
  const auto learn_round = [&](LogRow& row, int64_t& updates) {
    ErrorCounter counter;
    const int64_t end = run.schedule.end_of_round(row.lines);
    while (row.lines < end) {
      const Batch batch = std::exchange(next_batch, {});
      const std::vector<CtcResult> results =
          optimiser.learn(batch, [&] { next_batch = batches.next(pool); });
      if (optimiser.is_due() || row.lines + std::ssize(batch) >= end)
        optimiser.update(run.schedule.step(row.lines, updates++));
      for (size_t n = 0; n < batch.size(); ++n) {
        row.loss += results[n].loss;
        counter.add(spelled(first_model, batch[n].labels),
                    spelled(first_model, results[n].reading));
      }
      row.lines += std::ssize(batch);
      observer.after_batch(row.lines);
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    row.epoch = double(row.lines) / double(run.dataset.training.size());
    row.seconds = first_row.seconds + elapsed.count();
    row.loss /= double(counter.lines());
    row.train_error = counter.characters().percent();
  };

  // Each round is saved and validated during the next, so a run stops a round after it could have.
  while (!run.schedule.is_over(state.lines(), state.best_row().lines)) {
    LogRow row;
    row.lines = state.lines();
    int64_t updates = state.updates;
    pool.for_each(2, [&](size_t task) {
      if (task == 1) return learn_round(row, updates);
      if (state.lines() > first_row.lines) observer.after_round(state);
      validate();
    });
    optimiser.save(state);
    state.updates = updates;
    state.log.push_back(row);
  }
  validate();
  return state;
}

}  // namespace recto::train
