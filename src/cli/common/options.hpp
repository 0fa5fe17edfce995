// GNU options, from a table that also gives the help.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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

// An Option, whatever it applies to.
struct BoundOption {
  char letter;
  const char* name;
  const char* value;
  std::function<void(const char*)> apply;
};

std::vector<std::string> parse_bound_options(std::string_view command,
                                             std::span<const BoundOption> options, int argc,
                                             char** argv);

// "  -o, --output=FILE", and beside it `help`, wrapped. Either name may be missing.
std::string option_help(char letter, const char* name, const std::string& value,
                        std::string_view help);

// Applies the options in `argv` and returns the other words. Throws a UsageError, which sends the
// user to `command` --help.
template <typename Settings, size_t count>
std::vector<std::string> parse_options(std::string_view command,
                                       const Option<Settings> (&options)[count], Settings& settings,
                                       int argc, char** argv) {
  std::vector<BoundOption> bound;
  for (const Option<Settings>& option : options) {
    bound.push_back({option.letter, option.name, option.value,
                     [&](const char* value) { option.apply(settings, value); }});
  }
  return parse_bound_options(command, bound, argc, argv);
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
