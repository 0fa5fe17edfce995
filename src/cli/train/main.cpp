// recto-train: makes ground truth, trains models on it, and evaluates them.
#include <recto/recto.hpp>

#include "cli/common/program.hpp"
#include "cli/common/text.hpp"
#include "cli/train/commands.hpp"

namespace recto::cli {
namespace {

struct Command {
  std::string_view name;
  int (*run)(int argc, char** argv);
  std::string_view purpose;
};

constexpr Command commands[] = {
    {"lines", lines, "cut pages into line images, with drafts of their text to correct"},
    {"render", render, "draw line images from fonts and text, with wear"},
    {"fit", fit, "train a model on transcribed lines"},
    {"eval", eval, "measure a model's errors on transcribed lines"},
    {"inspect", inspect, "describe a model"},
};

std::string help_text() {
  std::string text =
      "Usage: recto-train COMMAND [ARGUMENT]...\n"
      "Teach a model to read a typeface, or new characters.\n"
      "\n"
      "  recto-train lines scans/ -o truth -l frk       then correct truth/*.gt.txt\n"
      "  recto-train render --font Foo.ttf --text corpus.txt -o truth    or draw them\n"
      "  recto-train fit --from frk --data truth -o new.traineddata\n"
      "  recto-train eval new.traineddata other-truth\n"
      "\n"
      "Commands, each with a --help of its own:\n";
  for (const Command& command : commands) {
    std::string line = "  " + std::string(command.name);
    line.resize(12, ' ');
    text += line + std::string(command.purpose) + '\n';
  }
  return text +
         "\n"
         "  -h, --help      print this help\n"
         "  -V, --version   print the version\n"
         "\n"
         "The exit status is 0 for success, 1 for a failure, 2 for a wrong command.\n";
}

int run(int argc, char** argv, const Cancel& /*interruption*/) {
  if (argc < 2) throw UsageError("name a command; see recto-train --help");
  const std::string_view word = argv[1];
  for (const Command& command : commands) {
    if (command.name == word) return command.run(argc - 1, argv + 1);
  }
  if (word == "-h" || word == "--help" || word == "help") {
    print(help_text());
  } else if (word == "-V" || word == "--version") {
    print("recto-train " + std::string(version()) + "\nkernels: " + std::string(isa_in_use()) +
          '\n');
  } else {
    throw UsageError("there is no command " + in_quotes(word) + "; see recto-train --help");
  }
  return 0;
}

}  // namespace

}  // namespace recto::cli

int main(int argc, char** argv) {
  return recto::cli::run_program("recto-train", recto::cli::run, argc, argv);
}
