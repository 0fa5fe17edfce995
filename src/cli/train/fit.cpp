// recto-train fit: from ground truth to a model.
#include <cstdio>
#include <cstdlib>

#include "base/cpu_count.hpp"
#include "base/error.hpp"
#include "cli/common/options.hpp"
#include "cli/common/output_file.hpp"
#include "cli/common/program.hpp"
#include "cli/common/text.hpp"
#include "cli/train/commands.hpp"
#include "cli/train/fit_report.hpp"
#include "model/built_in.hpp"
#include "model/search.hpp"
#include "train/learn/checkpoint.hpp"
#include "train/learn/trainer.hpp"

namespace recto::cli {
namespace {

struct FitSettings {
  std::string from;
  std::string companion;
  std::string network;
  std::string language;
  std::string model_folder;
  train::Sources sources;
  std::string output;
  train::Precision precision = train::Precision::int8;
  train::RunIdentity run;
  int threads = 0;
  bool keeps_last = false;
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
    {0, "from", "MODEL",
     "a language, a .traineddata file, or a checkpoint of lstmtraining (default: builtin)",
     [](FitSettings& s, const char* v) { s.from = not_empty(v); }, "Where to start"},
    {0, "traineddata", "FILE", "the model that has such a checkpoint's characters",
     [](FitSettings& s, const char* v) { s.companion = not_empty(v); }},
    {0, "network", "SPEC", "start from scratch: 'default', or a network in VGSL",
     [](FitSettings& s, const char* v) { s.network = not_empty(v); }},
    {0, "language", "CODE", "the language of such a network, as in deu",
     [](FitSettings& s, const char* v) { s.language = not_empty(v); }},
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
    {0, "last", nullptr, "keep the last weights, not those that read best",
     [](FitSettings& s, const char*) { s.keeps_last = true; }},

    {0, "epochs", "N", "go through the lines N times (default: as is useful)",
     [](FitSettings& s, const char* v) {
       s.run.epochs = uint32_t(integer(v, 1, 1'000'000, "a number from 1 to 1000000"));
     },
     "Running"},
    {0, "rate", "FIRST[,LAST]",
     "the learning rate, which falls in a straight line (default: 0.005,0)",
     [](FitSettings& s, const char* v) { s.run.rate = learning_rate(v); }},
    {0, "distortion", "PERCENT", "how strongly lines are distorted (default: 100)",
     [](FitSettings& s, const char* v) {
       s.run.distortion = float(integer(v, 0, 100, "a number from 0 to 100")) / 100;
     }},
    {0, "seed", "N", "another order and other distortions (default: 0)",
     [](FitSettings& s, const char* v) {
       s.run.seed = uint64_t(integer(v, 0, INT64_MAX, "a number"));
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
    "Usage: recto-train fit --data TRUTH -o NAME.traineddata [OPTION]...\n"
    "Fine-tune a model on transcribed lines, and keep the version that reads best.\n"
    "TRUTH is a folder of line images with .gt.txt files, a list of .lstmf files, or\n"
    "PAGE XML or ALTO. NAME.log.csv and NAME.curve.svg show how it went.\n";

void check_command(const FitSettings& settings, std::span<const std::string> words) {
  if (!words.empty()) {
    throw UsageError(in_quotes(words[0]) +
                     " belongs to no option; put --data before each set of lines");
  }
  if (!settings.from.empty() && !settings.network.empty()) {
    throw UsageError("--from starts from a model and --network from nothing; leave one out");
  }
  if (settings.from.find('+') != std::string::npos && !file_id(settings.from)) {
    throw UsageError("--from " + settings.from + ": one model is trained at a time; name one");
  }
  if (settings.from.empty() && !settings.companion.empty()) {
    throw UsageError("--traineddata goes with a checkpoint in --from; leave it out");
  }
  if (settings.network.empty() && !settings.language.empty()) {
    throw UsageError("--language goes with --network; a tuned model keeps its language");
  }
  if (settings.sources.training.empty())
    throw UsageError("name the lines to learn from: --data DIR");
  if (settings.output.empty()) throw UsageError("name the new model: -o new.traineddata");
  if (!settings.output.ends_with(".traineddata")) {
    throw UsageError(message_about(settings.output, "a model is found by its suffix",
                                   "use a name like new.traineddata"));
  }
}

void commit(OutputFile& file, std::string_view bytes) {
  file.write(bytes);
  file.sync();
  file.commit();
}

// The files of a run, which lie beside the model that it makes. Each appears whole or not at all.
class FitFiles {
 public:
  // Throws now if the model cannot be written, or another run is making it.
  FitFiles(const FitSettings& settings, const train::TrainableModel& trainable)
      : settings_(settings), trainable_(trainable), model_(settings.output) {}

  [[nodiscard]] std::string checkpoint() const { return path_with(".checkpoint"); }

  void save(const train::State& state) {
    write(checkpoint(), as_text(train::checkpoint_of(settings_.run, state)));
    if (state.best_row().lines != saved_best_) {
      write(best_so_far(), as_text(trainable_.serialise(state.best, settings_.precision)));
      saved_best_ = state.best_row().lines;
    }
    write_reports(state);
  }

  // Only now is an older model replaced. What only an unfinished run needs is removed.
  void finish(const train::State& state) {
    commit(model_, as_text(trainable_.serialise(settings_.keeps_last ? state.average : state.best,
                                                settings_.precision)));
    write_reports(state);
    for (const std::string& path : {best_so_far(), checkpoint()}) {
      const OutputFile unused(path);  // Takes with it any temporary file that a killed run left.
      std::remove(path.c_str());
    }
  }

 private:
  [[nodiscard]] std::string path_with(const char* suffix) const {
    return settings_.output.substr(0, settings_.output.rfind('.')) + suffix;
  }
  [[nodiscard]] std::string best_so_far() const { return path_with(".partial.traineddata"); }

  static void write(const std::string& path, std::string_view bytes) {
    OutputFile file(path);
    commit(file, bytes);
  }

  void write_reports(const train::State& state) const {
    write(path_with(".log.csv"), train::csv_log(state.log));
    write(path_with(".curve.svg"), train::svg_curve(state.log));
  }

  const FitSettings& settings_;
  const train::TrainableModel& trainable_;
  OutputFile model_;
  int64_t saved_best_ = 0;  // LogRow::lines of the model in best_so_far().
};

train::TrainableModel starting_model(const FitSettings& settings) {
  if (settings.network.empty()) {
    const std::string from = settings.from.empty() ? std::string(built_in_name) : settings.from;
    return train::TrainableModel::from_file(from, model_folders(settings.model_folder),
                                            settings.companion);
  }
  try {
    return train::TrainableModel::from_spec(
        settings.network == "default" ? train::default_network : settings.network,
        settings.language);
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

train::State starting_state(const FitSettings& settings, const std::string& checkpoint,
                            const train::FloatWeights& weights) {
  if (file_id(checkpoint)) {
    if (settings.resume) {
      return train::parse_checkpoint(FileBytes::open(checkpoint, INT64_MAX).bytes(), checkpoint,
                                     settings.run, weights);
    }
    tell(checkpoint +
         " is from an unfinished run, and will be replaced; to go on with that run, stop this one "
         "and add --resume");
  }
  if (settings.network.empty()) return train::first_state(weights);
  return train::first_state(train::random_weights(weights, train::Random(settings.run.seed)));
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
  settings.run.start_checksum = train::checksum_of(trainable.weights());
  FitFiles files(settings, trainable);
  const size_t slash = settings.output.rfind('/');
  train::LineStore store(slash == std::string::npos ? "." : settings.output.substr(0, slash + 1));
  const train::Dataset dataset = read_dataset(settings, trainable, store);
  settings.run.lines_checksum = dataset.checksum;

  const train::Start start = settings.network.empty() ? train::Start::model : train::Start::scratch;
  const train::Schedule schedule(start, std::ssize(dataset.training), int(settings.run.epochs),
                                 settings.run.rate);
  const train::TrainingRun run{trainable, dataset,           store,
                               schedule,  settings.run.seed, settings.run.distortion};
  train::State state = starting_state(settings, files.checkpoint(), trainable.weights());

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
              files.save(reached);
              can_resume = true;
            }};
    ThreadPool pool(thread_count(settings.threads));
    state = train::train(run, std::move(state), pool, observer);
    files.finish(state);
  } catch (const std::exception&) {
    if (can_resume) tell(files.checkpoint() + " keeps the work so far; add --resume to go on");
    throw;
  }
  if (const auto warning = fit_warning(state)) tell(*warning);
  if (!settings.quiet)
    print(fit_summary(run, state, settings.keeps_last ? state.log.back() : state.best_row(),
                      settings.output));
  return 0;
}

}  // namespace recto::cli
