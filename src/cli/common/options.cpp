#include "cli/common/options.hpp"

#include <getopt.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "cli/common/files.hpp"
#include "cli/common/program.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

using Options = std::span<const BoundOption>;

// What getopt_long() returns for an option.
int code_of(Options options, const BoundOption& option) {
  return option.letter != 0 ? option.letter : UCHAR_MAX + 1 + int(&option - options.data());
}

const BoundOption* find_option(Options options, int code) {
  for (const BoundOption& option : options) {
    if (code_of(options, option) == code) return &option;
  }
  return nullptr;
}

[[noreturn]] void refuse(std::string_view command, Options options, int code, const char* word) {
  const BoundOption* const option = find_option(options, optopt);
  if (option == nullptr) {
    const std::string name = optopt != 0 ? std::string{'-', char(optopt)} : word;
    throw UsageError("there is no option " + in_quotes(name) + "; see " + std::string(command) +
                     " --help");
  }
  throw UsageError("--" + std::string(option->name) +
                   (code == ':' ? std::string(" needs ") + option->value : " takes no value"));
}

}  // namespace

int64_t integer(std::string_view text, int64_t least, int64_t most, const char* expected) {
  const std::optional<int64_t> value = parse_integer(text, least, most);
  if (!value) throw Expected{expected};
  return *value;
}

std::string not_empty(const char* text) {
  if (*text == '\0') throw Expected{"a name"};
  return text;
}

std::string existing_folder(const char* text) {
  if (!is_folder(text)) throw Expected{"a folder that exists"};
  return text;
}

int thread_number(const char* text) {
  return int(integer(text, 0, INT_MAX, "a number of threads"));
}

void PageList::add(std::string_view list) {
  constexpr const char* expected = "pages counted from 1, as in 2-5 or 1,4,7-";
  text_ += std::string(list) + '\n';
  do {
    std::string_view range = take_until(list, ',');
    const bool single = range.find('-') == std::string_view::npos;
    const std::string_view first = take_until(range, '-');
    Range& pages = ranges_.emplace_back();
    if (single || !first.empty()) pages.first = size_t(integer(first, 1, INT_MAX, expected));
    if (single) pages.last = pages.first;
    if (!range.empty()) pages.last = size_t(integer(range, int(pages.first), INT_MAX, expected));
  } while (!list.empty());
}

bool PageList::contains(size_t index) const {
  return ranges_.empty() || std::ranges::any_of(ranges_, [&](const Range& range) {
           return index + 1 >= range.first && index + 1 <= range.last;
         });
}

std::vector<std::string> parse_bound_options(std::string_view command, Options options, int argc,
                                             char** argv) {
  std::string letters = ":";
  std::vector<option> names;
  for (const BoundOption& o : options) {
    names.push_back(
        {o.name, o.value ? required_argument : no_argument, nullptr, code_of(options, o)});
    if (o.letter != 0) letters += o.letter + std::string(o.value ? ":" : "");
  }
  names.emplace_back();

  for (int code = 0;
       (code = getopt_long(argc, argv, letters.c_str(), names.data(), nullptr)) > 0;) {
    const BoundOption* const option = find_option(options, code);
    if (option == nullptr) refuse(command, options, code, argv[optind - 1]);
    try {
      option->apply(optarg);
    } catch (const Expected& expected) {
      throw UsageError("--" + std::string(option->name) + " takes " + expected.what + ", not " +
                       in_quotes(optarg));
    }
  }
  return {argv + optind, argv + argc};
}

std::string option_help(char letter, const char* name, const std::string& value,
                        std::string_view help) {
  constexpr size_t column = 28;
  constexpr size_t width = 80;
  std::string line = letter != 0 ? std::string("  -") + letter : "    ";
  if (name != nullptr) line += (letter != 0 ? ", --" : "  --") + std::string(name);
  line += value;
  line.resize(std::max(column - 1, line.size() + 1), ' ');
  std::string text;
  while (!help.empty()) {
    const std::string_view word = help.substr(0, help.find_first_of(" \n"));
    help.remove_prefix(std::min(word.size() + 1, help.size()));
    if (line.size() + 1 + word.size() > width) {
      text += std::exchange(line, std::string(column - 1, ' ')) + '\n';
    }
    line += ' ' + std::string(word);
  }
  return text + line + '\n';
}

}  // namespace recto::cli
