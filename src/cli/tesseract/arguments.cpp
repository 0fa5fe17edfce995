#include "cli/tesseract/arguments.hpp"

#include <algorithm>
#include <climits>
#include <span>

#include "cli/common/options.hpp"
#include "cli/common/program.hpp"
#include "cli/common/text.hpp"
#include "cli/tesseract/configs.hpp"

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
    {"single_line", "One line, word or character."},
    {"single_word", "As 7."},
    {"circle_word", "As 7."},
    {"single_char", "As 7."},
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

void assign(Arguments& arguments, const char* text) {
  std::string_view value = text;
  if (value.find('=') == std::string_view::npos) {
    throw UsageError("Missing = in configvar assignment " + in_quotes(value) +
                     "; write -c NAME=VALUE");
  }
  const std::string_view name = take_until(value, '=');
  arguments.assignments.emplace_back(name, value);
}

void check_log_level(Arguments& /*arguments*/, const char* value) {
  constexpr std::string_view levels[] = {"ALL",  "TRACE", "DEBUG", "INFO",
                                         "WARN", "ERROR", "FATAL", "OFF"};
  if (std::ranges::count(levels, std::string_view(value)) > 0) return;
  throw UsageError("Error, unsupported --loglevel " + in_quotes(value) +
                   "; give ALL, TRACE, DEBUG, INFO, WARN, ERROR, FATAL or OFF");
}

template <Action action>
void choose(Arguments& arguments, const char* /*value*/) {
  arguments.action = action;
}

constexpr Option<Arguments> options[] = {
    {'l', nullptr, "LANG[+LANG]",
     "languages of the text (default: those of each page); one that is missing is reported, and "
     "the others "
     "are used",
     [](Arguments& a, const char* v) { a.languages = v; }, "Options"},
    {0, "psm", "N", "page mode (default: 3); see --help-psm",
     [](Arguments& a, const char* v) { a.page_mode = parse_mode(v, page_modes, "PSM"); }},
    {0, "oem", "N", "engine mode; see --help-oem",
     [](Arguments& a, const char* v) {
       a.overrides["tessedit_ocr_engine_mode"] = std::to_string(parse_mode(v, engine_modes, "OEM"));
     }},
    {0, "dpi", "N", "the image's resolution, for the size of PDF pages",
     [](Arguments& a, const char* v) { a.overrides["user_defined_dpi"] = v; }},
    {0, "tessdata-dir", "DIR", "look here first for models and configs",
     [](Arguments& a, const char* v) { a.data_folder = v; }},
    {0, "user-words", "FILE", "words to expect, one a line",
     [](Arguments& a, const char* v) { a.overrides["user_words_file"] = v; }},
    {0, "user-patterns", "FILE", "patterns to expect, one a line",
     [](Arguments& a, const char* v) { a.overrides["user_patterns_file"] = v; }},
    {0, "loglevel", "LEVEL", "accepted, and without effect", check_log_level},
    {'c', nullptr, "NAME=VALUE",
     "set a variable, as in -c recto_effort=best; this option may also follow a CONFIG", assign},

    {0, "list-langs", nullptr, "list the installed languages", choose<Action::list_languages>,
     "Information"},
    {0, "print-parameters", nullptr,
     "list the variables that have an effect; Tesseract's others are accepted in silence",
     choose<Action::print_parameters>},
    {0, "print-fonts-table", nullptr, "print an empty table of fonts", choose<Action::print_fonts>},
    {'v', "version", nullptr, "print the version of Tesseract that this imitates, and Recto's own",
     choose<Action::version>},
    {'h', "help", nullptr, "print this help", choose<Action::help>},
    {0, "help-psm", nullptr, "list the page modes", choose<Action::help_psm>},
    {0, "help-oem", nullptr, "list the engine modes", choose<Action::help_oem>},
    {0, "help-extra", nullptr, "print this help and both lists", choose<Action::help_extra>},
};

const Option<Arguments>* find_option(const std::string& word) {
  for (const Option<Arguments>& option : options) {
    if (option.letter != 0 && word == std::string{'-', option.letter}) return &option;
    if (option.name != nullptr && word == "--" + std::string(option.name)) return &option;
  }
  return nullptr;
}

}  // namespace

Arguments parse_arguments(int argc, char** argv) {
  Arguments arguments;
  bool among_configs = false;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    among_configs |= arguments.output_base && !word.starts_with('-');
    const Option<Arguments>* option = among_configs && word != "-c" ? nullptr : find_option(word);
    if (option != nullptr && option->value != nullptr && i + 1 == argc) option = nullptr;

    if (arguments.input && !arguments.output_base) {  // Even if it looks like an option.
      arguments.output_base = word;
    } else if (option != nullptr) {
      option->apply(arguments, option->value != nullptr ? argv[++i] : nullptr);
    } else if (among_configs || (!arguments.input && arguments.action != Action::read)) {
      arguments.configs.push_back(word);
    } else if (!arguments.input) {
      arguments.input = word;
    } else {
      throw UsageError("Error, unknown command line argument " + in_quotes(word) +
                       "; see --help-extra");
    }
  }
  return arguments;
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
      "with its format's extension; the OUTBASE stdout prints it. A CONFIG is a file\n"
      "with a variable and its value on each line, or one of the names below.\n" +
      options_help(options, ' ') + "\nConfigs:\n" + config_help();
  return action == Action::help_extra ? usage + '\n' + psm + '\n' + oem : usage;
}

}  // namespace recto::cli
