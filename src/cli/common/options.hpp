// GNU options, from a table that also gives the help.
#pragma once

#include <getopt.h>

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/common/program.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {

// The manual pages and the shell completions are made from --help, so this is the only place where
// an option is described. After a change, run scripts/update-manuals.
template <typename Settings>
struct Option {
  char letter;  // Or 0.
  const char* name;
  const char* value;  // Null if it takes none.
  const char* help;
  void (*apply)(Settings& s, const char* v);
  const char* heading = nullptr;  // Of the group that it starts.
};

// Thrown by `apply`, to say what the option takes. Its name and value are added where it is caught.
struct Expected {
  const char* what;
};

// These throw Expected.
int64_t integer(std::string_view text, int64_t least, int64_t most, const char* expected);
std::string not_empty(const char* text);
std::string existing_folder(const char* text);
int thread_number(const char* text);

class PageList {
 public:
  // As in "1,4-6,9-". Throws Expected.
  void add(std::string_view list);
  // `index` counts from 0. An empty list has every page.
  [[nodiscard]] bool contains(size_t index) const;
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  // Counted from 1, and inclusive.
  struct Range {
    size_t first = 1;
    size_t last = SIZE_MAX;
  };
  std::vector<Range> ranges_;
  std::string text_;
};

// "  -o, --output=FILE", and beside it `help`, wrapped. Either name may be missing.
std::string option_help(char letter, const char* name, const std::string& value,
                        std::string_view help);

// Applies the options in `argv` and returns the other words. Throws a UsageError, which sends the
// user to `command` --help.
template <typename Settings, size_t count>
std::vector<std::string> parse_options(std::string_view command,
                                       const Option<Settings> (&options)[count], Settings& settings,
                                       int argc, char** argv) {
  // What getopt_long() returns for an option.
  const auto code_of = [&](const Option<Settings>& o) {
    return o.letter != 0 ? o.letter : UCHAR_MAX + 1 + int(&o - options);
  };
  std::string letters = ":";
  std::vector<option> names;
  for (const Option<Settings>& o : options) {
    names.push_back({o.name, o.value ? required_argument : no_argument, nullptr, code_of(o)});
    if (o.letter != 0) letters += o.letter + std::string(o.value ? ":" : "");
  }
  names.emplace_back();

  for (int code = 0;
       (code = getopt_long(argc, argv, letters.c_str(), names.data(), nullptr)) > 0;) {
    const bool is_wrong = code == '?' || code == ':';
    const auto* const found = std::ranges::find(options, is_wrong ? optopt : code, code_of);
    if (found == std::end(options)) {
      const std::string word = optopt != 0 ? std::string{'-', char(optopt)} : argv[optind - 1];
      throw UsageError("there is no option " + in_quotes(word) + "; see " + std::string(command) +
                       " --help");
    }
    const std::string name = "--" + std::string(found->name);
    if (is_wrong)
      throw UsageError(code == ':' ? name + " needs " + found->value : name + " takes no value");
    try {
      found->apply(settings, optarg);
    } catch (const Expected& expected) {
      throw UsageError(name + " takes " + expected.what + ", not " + in_quotes(optarg));
    }
  }
  return {argv + optind, argv + argc};
}

template <typename Settings, size_t count>
std::string options_help(const Option<Settings> (&options)[count], char before_value = '=') {
  std::string text;
  for (const Option<Settings>& option : options) {
    if (option.heading != nullptr) text += '\n' + std::string(option.heading) + ":\n";
    const std::string value =
        option.value != nullptr ? before_value + std::string(option.value) : "";
    text += option_help(option.letter, option.name, value, option.help);
  }
  return text;
}

}  // namespace recto::cli
