// recto-train fit: from ground truth to a model.
#include <cstdlib>

#include "base/cpu_count.hpp"
#include "base/error.hpp"
#include "cli/common/options.hpp"
#include "cli/common/program.hpp"
#include "cli/common/text.hpp"
#include "cli/train/commands.hpp"
#include "cli/train/fit_files.hpp"
#include "cli/train/fit_report.hpp"
#include "model/search.hpp"
#include "train/learn/trainer.hpp"

namespace recto::cli {
namespace {

struct FitSettings {
  std::string from;
  std::string companion;
  std::string network;
  std::string model_folder;
  train::Sources sources;
  std::string output;
  train::Precision precision = train::Precision::int8;
  int epochs = 0;
  uint64_t seed = 0;
  train::LearningRate rate;
  float distortion = 1;
  int threads = 0;
  bool resume = false;
  bool quiet = false;
  bool help = false;
};

// "FIRST" or "FIRST,LAST".
train::LearningRate learning_rate(const char* text) {
  char* end = nullptr;
  train::LearningRate rate{std::strtof(text, &end), 0};
  if (*end == ',' && end[1] != '\0') rate.last = std::strtof(end + 1, &end);
  if (*end == '\0' && rate.first > 0 && rate.first <= 1 && rate.last >= 0 && rate.last <= 1)
    return rate;
  throw Expected{"one or two rates up to 1, as in 0.005 or 0.005,0.001"};
}

constexpr Option<FitSettings> options[] = {
    {0, "from", "MODEL", "a language, a .traineddata file, or a checkpoint\nof lstmtraining",
     [](FitSettings& s, const char* v) { s.from = not_empty(v); }, "Where to start"},
    {0, "traineddata", "FILE", "the model that has such a checkpoint's characters",
     [](FitSettings& s, const char* v) { s.companion = not_empty(v); }},
    {0, "network", "SPEC", "start from scratch: 'default', or a network in VGSL",
     [](FitSettings& s, const char* v) { s.network = not_empty(v); }},
    {0, "tessdata-dir", "DIR", "look here first for models",
     [](FitSettings& s, const char* v) { s.model_folder = existing_folder(v); }},

    {0, "data", "TRUTH", "learn from these lines; may be repeated",
     [](FitSettings& s, const char* v) { s.sources.training.push_back(not_empty(v)); }, "Lines"},
    {0, "eval", "TRUTH",
     "judge by these; may be repeated (default: hold out\na tenth of the others)",
     [](FitSettings& s, const char* v) { s.sources.validation.push_back(not_empty(v)); }},

    {'o', "output", "FILE", "the new model",
     [](FitSettings& s, const char* v) { s.output = not_empty(v); }, "Result"},
    {0, "float", nullptr, "keep its weights in floating point, not in 8 bits",
     [](FitSettings& s, const char*) { s.precision = train::Precision::float32; }},

    {0, "epochs", "N", "go through the lines N times (default: as is useful)",
     [](FitSettings& s, const char* v) {
       s.epochs = int(integer(v, 1, 1'000'000, "a number from 1 to 1000000"));
     },
     "Running"},
    {0, "rate", "FIRST[,LAST]",
     "the learning rate, which falls in a straight line (default: 0.005,0)",
     [](FitSettings& s, const char* v) { s.rate = learning_rate(v); }},
    {0, "distortion", "PERCENT", "how strongly lines are distorted (default: 100)",
     [](FitSettings& s, const char* v) {
       s.distortion = float(integer(v, 0, 100, "a number from 0 to 100")) / 100;
     }},
    {0, "seed", "N", "another order and other distortions (default: 0)",
     [](FitSettings& s, const char* v) {
       s.seed = uint64_t(integer(v, 0, INT64_MAX, "a number"));
     }},
    {0, "resume", nullptr, "go on from this command's checkpoint, if there is one",
     [](FitSettings& s, const char*) { s.resume = true; }},
    {'j', "threads", "N", "use N threads (default: one for each usable CPU)",
     [](FitSettings& s, const char* v) { s.threads = thread_number(v); }},
    {'q', "quiet", nullptr, "print only warnings and errors",
     [](FitSettings& s, const char*) { s.quiet = true; }},
    {'h', "help", nullptr, "print this help", [](FitSettings& s, const char*) { s.help = true; }},
};

constexpr std::string_view usage =
    "Usage: recto-train fit --from MODEL --data TRUTH -o NAME.traineddata [OPTION]...\n"
    "Fine-tune MODEL on transcribed lines, and keep the version that reads best.\n"
    "TRUTH is a folder of line images with .gt.txt files, a list of .lstmf files, or\n"
    "PAGE XML or ALTO. NAME.log.csv and NAME.curve.svg show how it went.\n";

void check_command(const FitSettings& settings, std::span<const std::string> words) {
  if (!words.empty()) {
    throw UsageError(in_quotes(words[0]) +
                     " belongs to no option; put --data before each set of lines");
  }
  if (settings.from.empty() == settings.network.empty()) {
    throw UsageError("give either a model to start from, as in --from eng, or --network default");
  }
  if (settings.from.find('+') != std::string::npos && !file_id(settings.from)) {
    throw UsageError("--from " + settings.from + ": one model is trained at a time; name one");
  }
  if (settings.from.empty() && !settings.companion.empty()) {
    throw UsageError("--traineddata goes with a checkpoint in --from; leave it out");
  }
  if (settings.sources.training.empty())
    throw UsageError("name the lines to learn from: --data DIR");
  if (settings.output.empty()) throw UsageError("name the new model: -o new.traineddata");
}

train::TrainableModel starting_model(const FitSettings& settings) {
  if (settings.network.empty()) {
    return train::TrainableModel::from_file(settings.from, model_folders(settings.model_folder),
                                            settings.companion);
  }
  if (settings.network == "default")
    return train::TrainableModel::from_spec(train::default_network);
  try {
    return train::TrainableModel::from_spec(settings.network);
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
}

train::Dataset read_dataset(const FitSettings& settings, train::TrainableModel& trainable,
                            train::LineStore& store) {
  size_t left_out = 0;
  const auto leave_out = [&](const Error& problem) {
    tell(problem.what());
    ++left_out;
  };
  train::Dataset dataset =
      train::load_dataset(settings.sources, trainable, store, check_interruption, leave_out);
  if (left_out > 0) tell("left out: " + std::to_string(left_out) + ", for the reasons above");
  if (dataset.leaked > 0) {
    tell("the error will look too low, since " + std::to_string(dataset.leaked) +
         " of the lines to judge by are also trained on; give other lines with --eval");
  }
  return dataset;
}

train::State starting_state(const FitSettings& settings, const FitFiles& files,
                            const train::RunIdentity& run, const train::TrainableModel& trainable) {
  if (settings.resume) {
    if (std::optional<train::State> state = files.load(run, trainable)) return std::move(*state);
  } else if (file_id(files.checkpoint())) {
    tell(files.checkpoint() +
         " is from an unfinished run, and will be replaced; to go on with "
         "that run, stop this one and add --resume");
  }
  if (settings.network.empty()) return train::first_state(trainable.weights());
  return train::first_state(
      train::random_weights(trainable.weights(), train::Random(settings.seed)));
}

}  // namespace

int fit(int argc, char** argv) {
  FitSettings settings;
  const std::vector<std::string> words =
      parse_options("recto-train fit", options, settings, argc, argv);
  if (settings.help) {
    print(std::string(usage) + options_help(options));
    return 0;
  }
  check_command(settings, words);

  train::TrainableModel trainable = starting_model(settings);
  const uint32_t start_checksum = train::checksum_of(trainable.weights());
  FitFiles files(settings.output, settings.precision);
  train::LineStore store(files.folder());
  const train::Dataset dataset = read_dataset(settings, trainable, store);

  const train::Start start = settings.network.empty() ? train::Start::model : train::Start::scratch;
  const train::Schedule schedule(start, std::ssize(dataset.training), settings.epochs,
                                 settings.rate);
  const train::TrainingRun run{trainable, dataset,       store,
                               schedule,  settings.seed, settings.distortion};
  const train::RunIdentity identity{start_checksum, dataset.checksum,
                                    settings.seed,  uint32_t(settings.epochs),
                                    settings.rate,  settings.distortion};
  train::State state = starting_state(settings, files, identity, trainable);

  bool can_resume = state.lines() > 0;
  try {
    FitReport report(run, state.lines(), settings.quiet);
    const train::Observer observer{
        .after_batch =
            [&](int64_t lines) {
              check_interruption();
              report.after_batch(lines);
            },
        .after_validation = [&](const train::LogRow& row,
                                bool best) { report.after_validation(row, best); },
        .after_round =
            [&](const train::State& reached) {
              files.save(identity, trainable, reached);
              can_resume = true;
            }};
    ThreadPool pool(thread_count(settings.threads));
    state = train::train(run, std::move(state), pool, observer);
    files.finish(trainable, state);
  } catch (const std::exception&) {
    if (can_resume) tell(files.checkpoint() + " keeps the work so far; add --resume to go on");
    throw;
  }
  if (const auto warning = fit_warning(state)) tell(*warning);
  if (!settings.quiet) print(fit_summary(run, state, settings.output));
  return 0;
}

}  // namespace recto::cli
