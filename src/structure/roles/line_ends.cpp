// Whether the hyphen at the end of a line belongs to its word.
#include <algorithm>

#include "base/unicode.hpp"
#include "structure/roles/letters.hpp"
#include "structure/roles/steps.hpp"

namespace recto {
namespace {

using Text = std::u32string_view;

struct Break {
  size_t line = 0;
  Text before;  // The letters on each side. The second is empty at the end of a page.
  Text after;
  bool in_compound = false;  // The word has another hyphen.
};

Break break_at(size_t line, Text upper, Text lower) {
  upper.remove_suffix(1);
  const auto start =
      size_t(upper.rend() - std::find_if_not(upper.rbegin(), upper.rend(), is_any_letter));
  const auto end = size_t(std::ranges::find_if_not(lower, is_any_letter) - lower.begin());
  return {line, upper.substr(start), lower.substr(0, end),
          (start > 0 && is_hyphen(upper[start - 1])) ||
              (end + 1 < lower.size() && is_hyphen(lower[end]) && lower[end + 1] != U' ')};
}

bool is_on_page(const MeasuredPage& page, size_t near, Text word) {
  constexpr size_t reach = 100;
  const size_t first = near - std::min(near, reach);
  return std::ranges::any_of(
      std::span(page.lines).subspan(first, std::min(2 * reach, page.lines.size() - first)),
      [&](const MeasuredLine& line) { return line.text.find(word) != Text::npos; });
}

// As in "pre- and post-war".
bool is_conjunction(Text word) {
  constexpr Text words[] = {U"and", U"or",  U"und", U"oder", U"sowie",
                            U"bzw", U"och", U"og",  U"eller"};
  return std::ranges::count(words, word) > 0;
}

// `space` stands for a word that the page and the dictionary leave in doubt.
LineEnd by_spelling(const MeasuredPage& page, const Break& at, const Dictionary& is_word) {
  if (at.before.empty() || at.after.empty()) return LineEnd::none;
  if (is_capital(at.after[0]) != is_capital(at.before.back())) return LineEnd::none;
  const std::u32string before(at.before);
  const std::u32string after(at.after);
  if (is_on_page(page, at.line, before + U'-' + after)) return LineEnd::none;
  if (is_word(to_utf8(before + after)) || is_on_page(page, at.line, before + after))
    return LineEnd::broken_word;
  return LineEnd::space;
}

}  // namespace

void join_line_ends(const MeasuredPage& page, std::span<const Passage> passages,
                    const Dictionary& is_word, std::span<LineEnd> ends) {
  std::vector<Break> doubtful;
  bool page_breaks_words = false;
  const auto join = [&](size_t line, Text lower) {
    const Text upper = page.lines[line].text;
    if (page.lines[line].stop == LineStop::hyphen && is_hyphen(upper.back())) {
      const Break at = break_at(line, upper, lower);
      ends[line] = by_spelling(page, at, is_word);
      page_breaks_words |= ends[line] == LineEnd::broken_word;
      if (ends[line] == LineEnd::space) doubtful.push_back(at);
    } else if (ends[line] != LineEnd::hard && !upper.empty() && !lower.empty()) {
      const bool after_dash =
          upper.size() > 1 && is_one_of(upper.back(), U"—–/") && upper[upper.size() - 2] != U' ';
      const bool unspaced = is_of_unspaced_script(upper.back()) || is_of_unspaced_script(lower[0]);
      ends[line] = after_dash || unspaced ? LineEnd::none : LineEnd::space;
    }
  };
  const Passage* open = nullptr;
  for (const Passage& passage : passages) {
    if (passage.role != Role::code) {
      if (passage.continued && open != nullptr) join(open->end - 1, page.lines[passage.first].text);
      for (size_t i = passage.first; i + 1 < passage.end; ++i) join(i, page.lines[i + 1].text);
    }
    if (!is_aside(passage.role)) open = &passage;
  }
  for (const Break& at : doubtful) {
    if (is_conjunction(at.after)) continue;
    // A capital before a small letter is a name or a German noun, whose parts take no hyphen.
    const bool of_two_words = at.before.size() > 2 && at.after.size() > 2 &&
                              is_word(to_utf8(at.before)) && is_word(to_utf8(at.after)) &&
                              !(page_breaks_words && is_capital(at.before[0]));
    ends[at.line] = of_two_words || at.in_compound || at.before.size() == 1 ? LineEnd::none
                                                                            : LineEnd::broken_word;
  }
  // The rest of this word would be on the next page.
  if (open != nullptr && open->role != Role::code &&
      page.lines[open->end - 1].stop == LineStop::hyphen) {
    const Text last = page.lines[open->end - 1].text;
    const bool broken = is_hyphen(last.back()) && is_small_letter(last[last.size() - 2]);
    ends[open->end - 1] = broken ? LineEnd::broken_word : LineEnd::none;
  }
}

}  // namespace recto
