// recto-train eval: how well a model reads transcribed lines.
#include <algorithm>
#include <deque>
#include <filesystem>
#include <optional>
#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/common/options.hpp"
#include "cli/common/output_file.hpp"
#include "cli/common/program.hpp"
#include "cli/common/text.hpp"
#include "cli/train/commands.hpp"
#include "engine/engine.hpp"
#include "engine/job.hpp"
#include "model/built_in.hpp"
#include "output/text.hpp"
#include "train/report/evaluation.hpp"
#include "train/truth/bidi.hpp"
#include "train/truth/truth.hpp"

namespace recto::cli {
namespace {

struct EvalSettings {
  EngineConfig engine;
  std::string html;
  size_t worst = 50;
  bool help = false;
};

constexpr Option<EvalSettings> options[] = {
    {'o', "html", "FILE", "also write a web page of the worst lines",
     [](EvalSettings& s, const char* v) { s.html = not_empty(v); }, "Options"},
    {0, "worst", "N", "show N lines on that page (default: 50)",
     [](EvalSettings& s, const char* v) {
       s.worst = size_t(integer(v, 1, INT32_MAX, "a number of lines"));
     }},
    {0, "tessdata-dir", "DIR", "look here first for models",
     [](EvalSettings& s, const char* v) { s.engine.model_folder = existing_folder(v); }},
    {'j', "threads", "N", "use N threads (default: one for each usable CPU)",
     [](EvalSettings& s, const char* v) { s.engine.threads = thread_number(v); }},
    {'h', "help", nullptr, "print this help", [](EvalSettings& s, const char*) { s.help = true; }},
};

constexpr std::string_view usage =
    "Usage: recto-train eval [OPTION]... MODEL TRUTH...\n"
    "  or:  recto-train eval [OPTION]... TRUTH\n"
    "Measure the character and word errors of MODEL, which is anything that recto -l\n"
    "takes, or of the built-in model. TRUTH is a folder of line images with .gt.txt\n"
    "files, a list of .lstmf files, or PAGE XML or ALTO.\n";

// Those of `codes` that none of the engine's models has.
std::vector<std::string> unknown_characters(const EngineCore& engine, std::set<char32_t> codes) {
  for (size_t i = 0; i < engine.language_count(); ++i) {
    for (const CharsetEntry& entry : engine.language(i).model.charset()) {
      for (const char32_t code : code_points(entry.text)) codes.erase(code);
    }
  }
  std::vector<std::string> unknown;
  for (const char32_t code : codes) {
    if (!train::is_direction_mark(code)) unknown.push_back(to_utf8({&code, 1}));
  }
  return unknown;
}

// Reads lines on all threads as they come, and scores them in that order.
void evaluate(const EngineCore& engine, std::span<const std::string> truths,
              train::Evaluation& evaluation) {
  JobOptions as_lines;
  as_lines.read.layout = LayoutMode::raw_line;
  Job job(engine, as_lines);
  std::deque<train::TruthLine> pending;
  std::set<char32_t> codes;

  const auto leave_out = [&](const Error& problem) {
    check_interruption();
    tell(problem.what());
    evaluation.leave_out();
  };
  const auto score_oldest = [&] {
    try {
      evaluation.add(pending.front(), page_text(job.take().page));
    } catch (const Error& error) {
      leave_out(error);
    }
    pending.pop_front();
  };
  const auto add = [&](train::TruthLine line) {
    check_interruption();
    if (job.room() == 0) score_oldest();
    for (const char32_t code : code_points(line.text)) codes.insert(code);
    const Plane& pixels = line.pixels;
    const PixelView view{pixels.row(0), pixels.size(), pixels.stride(), PixelFormat::grey, {}};
    job.add(Image::from_pixels(view, engine.limits()).relabelled(line.origin, {}, 1), 0);
    pending.push_back(std::move(line));
  };
  for (const std::string& truth : truths) train::read_truth(truth, add, leave_out);
  while (!pending.empty()) score_oldest();
  evaluation.set_unknown_characters(unknown_characters(engine, std::move(codes)));
}

EngineCore engine_for(const EngineConfig& config) {
  try {
    return EngineCore(config);
  } catch (const Error& error) {
    // The engine took the file's name for a language.
    const std::string& name = config.languages;
    if (error.status() != Status::no_model || !file_id(name)) throw;
    throw UsageError(
        message_about(name, "the name of a model's file must end in .traineddata", "rename it"));
  }
}

void check_page_name(const std::string& html) {
  const std::string name = lower_case(html);
  if (file_id(html) && !name.ends_with(".html") && !name.ends_with(".htm")) {
    throw UsageError(
        message_about(html, "a web page would replace it", "choose a name that ends in .html"));
  }
}

}  // namespace

int eval(int argc, char** argv) {
  EvalSettings settings;
  std::vector<std::string> words = parse_options("recto-train eval", options, settings, argc, argv);
  if (settings.help) {
    print(std::string(usage) + options_help(options));
    return 0;
  }
  std::error_code missing;
  if (words.size() == 1 && !words[0].ends_with(".traineddata") &&
      std::filesystem::exists(words[0], missing))
    words.emplace(words.begin(), built_in_name);
  if (words.size() < 2) {
    throw UsageError("name a model and its ground truth, as in: recto-train eval eng lines/");
  }
  const std::string& model = words[0];
  const auto truths = std::span(words).subspan(1);
  check_page_name(settings.html);
  settings.engine.languages = model;
  const EngineCore engine = engine_for(settings.engine);
  std::optional<OutputFile> html;
  if (!settings.html.empty()) html.emplace(settings.html);

  train::Evaluation evaluation(model, html ? settings.worst : 0);
  evaluate(engine, truths, evaluation);
  if (evaluation.empty()) {
    throw Error({Status::argument, "no line can be used",
                 evaluation.left_out() > 0
                     ? "see the reasons above"
                     : "name line images with .gt.txt files, .lstmf files, PAGE XML or ALTO",
                 joined(truths, ", ")});
  }

  if (html) {
    html->write(evaluation.web_page());
    html->commit();
  }
  if (settings.html != "-") print(evaluation.summary());
  if (!html && !evaluation.flawless()) print("\nTo see the worst lines, add --html FILE.\n");
  return 0;
}

}  // namespace recto::cli
