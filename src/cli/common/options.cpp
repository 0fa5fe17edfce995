#include "cli/common/options.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "cli/common/files.hpp"

namespace recto::cli {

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

std::string option_help(char letter, const char* name, const std::string& value,
                        std::string_view help) {
  constexpr size_t column = 28;
  constexpr size_t width = 80;
  std::string line = letter != 0 ? std::string("  -") + letter : "    ";
  if (name != nullptr) line += (letter != 0 ? ", --" : "  --") + std::string(name);
  line += value;
  line.resize(std::max(column - 1, line.size() + 1), ' ');
  std::string text;
  for (const std::string_view word : split(help)) {
    if (line.size() + 1 + word.size() > width) {
      text += std::exchange(line, std::string(column - 1, ' ')) + '\n';
    }
    line += ' ' + std::string(word);
  }
  return text + line + '\n';
}

}  // namespace recto::cli
