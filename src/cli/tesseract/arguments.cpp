#include "cli/tesseract/arguments.hpp"

#include <algorithm>
#include <climits>
#include <span>

#include "cli/common/console.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

using Action = Arguments::Action;

struct Mode {
  std::string_view name;
  std::string_view meaning;
};

constexpr Mode page_modes[last_mode + 1] = {
    {"osd_only", "Report the orientation and the script."},
    {"auto_osd", "As 3, which finds the orientation too."},
    {"auto_only", "Report the skew."},
    {"auto", "Find the layout. This is the default."},
    {"single_column", "One column, with type of any size."},
    {"single_block_vert_text", "One block of vertical lines."},
    {"single_block", "One block of lines."},
    {"single_line", "One line."},
    {"single_word", "One word."},
    {"circle_word", "One word in a circle."},
    {"single_char", "One character."},
    {"sparse_text", "Scattered text, in no particular order."},
    {"sparse_text_osd", "As 11, which finds the orientation too."},
    {"raw_line", "One line, given to the network as it is."},
};

constexpr Mode engine_modes[] = {
    {"tesseract_only", "As 1, with a warning: Recto has no legacy engine."},
    {"lstm_only", "The neural network."},
    {"tesseract_lstm_combined", "As 1."},
    {"default", "As 1."},
};

constexpr std::pair<std::string_view, Action> actions[] = {
    {"-h", Action::help},
    {"--help", Action::help},
    {"--help-extra", Action::help_extra},
    {"--help-psm", Action::help_psm},
    {"--help-oem", Action::help_oem},
    {"-v", Action::version},
    {"--version", Action::version},
    {"--list-langs", Action::list_languages},
    {"--print-parameters", Action::print_parameters},
    {"--print-fonts-table", Action::print_fonts},
};

int parse_mode(std::string_view value, std::span<const Mode> modes, const std::string& kind) {
  const auto last = int64_t(modes.size()) - 1;
  if (const std::optional<int64_t> number = parse_integer(value, 0, last)) return int(*number);
  const auto named = std::ranges::find(modes, value, &Mode::name);
  if (named != modes.end()) return int(named - modes.begin());
  throw UsageError("Invalid " + kind + " value " + in_quotes(value) + "; give a number from 0 to " +
                   std::to_string(last));
}

std::string mode_table(std::string_view title, std::span<const Mode> modes) {
  std::string text = std::string(title) + ":\n";
  for (size_t number = 0; number < modes.size(); ++number) {
    std::string line = (number < 10 ? "  " : " ") + std::to_string(number) + "  ";
    line += modes[number].name;
    line.resize(30, ' ');
    text += line + std::string(modes[number].meaning) + '\n';
  }
  return text;
}

class Parser {
 public:
  Arguments parse(std::span<char*> words) {
    size_t next = 0;
    // The word after INPUT is OUTBASE, whatever it looks like. The next that is no option is the
    // first config.
    while (next < words.size() && (!arguments_.output_base || words[next][0] == '-')) {
      const std::string word = words[next++];
      if (arguments_.input && !arguments_.output_base) {
        arguments_.output_base = word;
      } else if (take_action(word)) {
        continue;
      } else if (next < words.size() && take_option(word, words[next])) {
        ++next;
      } else if (arguments_.input) {
        throw UsageError("Error, unknown command line argument " + in_quotes(word) +
                         "; see --help-extra");
      } else if (arguments_.action == Action::read) {
        arguments_.input = word;
      } else {
        arguments_.configs.push_back(word);
      }
    }
    arguments_.configs.insert(arguments_.configs.end(), words.begin() + ptrdiff_t(next),
                              words.end());
    arguments_.assignments.insert(arguments_.assignments.end(), strong_.begin(), strong_.end());
    return std::move(arguments_);
  }

 private:
  bool take_action(std::string_view word) {
    const auto* const found = std::ranges::find(actions, word, [](auto& a) { return a.first; });
    if (found != std::end(actions)) arguments_.action = found->second;
    return found != std::end(actions);
  }

  bool take_option(std::string_view name, const std::string& value) {
    if (name == "-l") {
      arguments_.languages = value;
    } else if (name == "--tessdata-dir") {
      arguments_.data_folder = value;
    } else if (name == "--psm") {
      arguments_.page_mode = parse_mode(value, page_modes, "PSM");
    } else if (name == "--oem") {
      const int mode = parse_mode(value, engine_modes, "OEM");
      strong_.emplace_back("tessedit_ocr_engine_mode", std::to_string(mode));
    } else if (name == "--dpi") {
      strong_.emplace_back("user_defined_dpi", value);
    } else if (name == "--user-words") {
      strong_.emplace_back("user_words_file", value);
    } else if (name == "--user-patterns") {
      strong_.emplace_back("user_patterns_file", value);
    } else if (name == "--loglevel") {
      check_log_level(value);
    } else if (name == "-c") {
      const size_t sign = value.find('=');
      if (sign == std::string::npos) {
        throw UsageError("Missing = in configvar assignment " + in_quotes(value) +
                         "; write -c NAME=VALUE");
      }
      arguments_.assignments.emplace_back(value.substr(0, sign), value.substr(sign + 1));
    } else {
      return false;
    }
    return true;
  }

  // No level changes the messages that Tesseract's clients see.
  static void check_log_level(std::string_view value) {
    constexpr std::string_view levels[] = {"ALL",  "TRACE", "DEBUG", "INFO",
                                           "WARN", "ERROR", "FATAL", "OFF"};
    if (std::ranges::count(levels, value) > 0) return;
    throw UsageError("Error, unsupported --loglevel " + in_quotes(value) +
                     "; give ALL, TRACE, DEBUG, INFO, WARN, ERROR, FATAL or OFF");
  }

  Arguments arguments_;
  std::vector<std::pair<std::string, std::string>> strong_;
};

}  // namespace

Arguments parse_arguments(int argc, char** argv) {
  return Parser().parse(std::span(argv, size_t(argc)).subspan(argc > 0 ? 1 : 0));
}

std::string help_text(Action action) {
  std::string psm = mode_table("Page modes (--psm)", page_modes);
  std::string oem = mode_table("Engine modes (--oem)", engine_modes);
  if (action == Action::help_psm) return psm;
  if (action == Action::help_oem) return oem;
  std::string usage =
      "Usage: recto-tesseract INPUT OUTBASE [OPTION]... [CONFIG]...\n"
      "Read text with Recto, through Tesseract's command line.\n"
      "\n"
      "INPUT is an image, a file that lists images, or stdin. Each output is OUTBASE\n"
      "with its format's extension; the OUTBASE stdout prints it.\n"
      "\n"
      "  -l LANG[+LANG]        languages of the text (default: eng)\n"
      "  --psm N               page mode; see --help-psm\n"
      "  --oem N               engine mode; see --help-oem\n"
      "  --dpi N               the image's resolution\n"
      "  --tessdata-dir DIR    look here first for models and configs\n"
      "  --user-words FILE     words to expect, one a line\n"
      "  --user-patterns FILE  patterns to expect, one a line\n"
      "  --loglevel LEVEL      accepted, and without effect\n"
      "  -c NAME=VALUE         set a variable, as in -c recto_effort=best\n"
      "\n"
      "  --list-langs          list the installed languages\n"
      "  --print-parameters    list the variables\n"
      "  -v, --version         print the version\n"
      "  -h, --help            print this help; --help-extra adds the modes\n"
      "\n"
      "A CONFIG is a file of variables or one of: txt hocr tsv pdf alto page makebox\n"
      "lstmbox wordstrbox unlv digits quiet logfile get.images json markdown. Options\n"
      "come first.\n";
  return action == Action::help_extra ? usage + '\n' + psm + '\n' + oem : usage;
}

}  // namespace recto::cli
