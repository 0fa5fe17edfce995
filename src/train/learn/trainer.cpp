#include "train/learn/trainer.hpp"

#include <chrono>

#include "train/kernels/dispatch.hpp"
#include "train/learn/batches.hpp"
#include "train/learn/optimiser.hpp"
#include "train/learn/validation.hpp"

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

class Trainer {
 public:
  Trainer(const TrainingRun& run, State state, Isa isa, ThreadPool& pool, const Observer& observer)
      : run_(run),
        observer_(observer),
        pool_(pool),
        kernels_(kernels_for(isa)),
        state_(std::move(state)),
        optimiser_(state_, float_kernels_for(isa), pool),
        batches_(run.store, run.dataset.training, Random(run.seed), run.distortion, state_.lines()),
        next_batch_(batches_.next()) {}

  // Each round is saved and validated during the next, so a run stops a round after it could have.
  State run() && {
    while (!run_.schedule.is_over(state_.lines(), state_.best_row().lines)) {
      Round round{.row = {}, .updates = state_.updates};
      round.row.lines = state_.lines();
      pool_.for_each(2, [&](size_t task) {
        if (task == 1) return learn(round);
        if (state_.lines() > first_line_) observer_.after_round(state_);
        validate();
      });
      optimiser_.save(state_);
      state_.updates = round.updates;
      state_.log.push_back(round.row);
    }
    validate();
    return std::move(state_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Round {
    LogRow row;
    int64_t updates;
  };

  [[nodiscard]] Model current_model() const {
    return parse_model(run_.trainable.serialise(state_.average, Precision::int8), "the new model");
  }

  void validate() {
    const Model model = state_.lines() == first_line_ ? first_model_ : current_model();
    const std::optional<double> to_beat = state_.best_row().eval_error;
    LogRow& row = state_.log.back();
    row.eval_error =
        character_errors(model, run_.store, run_.dataset.validation, kernels_, pool_).percent();
    if (&row == &state_.best_row()) state_.best = state_.average;
    observer_.after_validation(row, to_beat && *row.eval_error < *to_beat);
  }

  // Takes `round` from its start to its end, without touching the state.
  void learn(Round& round) {
    LogRow& row = round.row;
    ErrorCounter counter;
    for (const int64_t end = run_.schedule.end_of_round(row.lines); row.lines < end;) {
      const Batch batch = std::move(next_batch_);
      const std::vector<CtcResult> results =
          optimiser_.learn(batch, run_.schedule.step(row.lines, round.updates++),
                           [&] { next_batch_ = batches_.next(); });
      for (size_t n = 0; n < batch.size(); ++n) {
        row.loss += results[n].loss;
        counter.add(spelled(first_model_, batch[n].labels),
                    spelled(first_model_, results[n].reading));
      }
      row.lines += std::ssize(batch);
      observer_.after_batch(row.lines);
    }
    row.epoch = double(row.lines) / double(run_.dataset.training.size());
    row.seconds = seconds_before_ + std::chrono::duration<double>(Clock::now() - start_).count();
    row.loss /= double(counter.lines());
    row.train_error = counter.characters().percent();
  }

  const TrainingRun& run_;
  const Observer& observer_;
  ThreadPool& pool_;
  Kernels kernels_;
  State state_;
  Optimiser optimiser_;
  BatchStream batches_;
  Batch next_batch_;
  int64_t first_line_ = state_.lines();
  Model first_model_ = current_model();  // Every later one has the same characters.
  double seconds_before_ = state_.log.back().seconds;
  Clock::time_point start_ = Clock::now();
};

}  // namespace

State train(const TrainingRun& run, State state, Isa isa, ThreadPool& pool,
            const Observer& observer) {
  return Trainer(run, std::move(state), isa, pool, observer).run();
}

}  // namespace recto::train
