#include "structure/tables/text.hpp"

#include <utf8proc.h>

#include "base/integer.hpp"
#include "base/unicode.hpp"

namespace recto::tables {
namespace {

utf8proc_category_t category_of(char32_t c) { return utf8proc_category(utf8proc_int32_t(c)); }
bool is_among(char32_t c, std::u32string_view set) { return set.find(c) != std::u32string::npos; }

Start start_of(char32_t c) {
  switch (category_of(c)) {
    case UTF8PROC_CATEGORY_LL:
      return Start::small_letter;
    case UTF8PROC_CATEGORY_PS:
      return Start::bracket;
    case UTF8PROC_CATEGORY_ND:
      return Start::digit;
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
      return Start::caseless;
    case UTF8PROC_CATEGORY_LU:
      return Start::capital;
    default:
      return Start::sign;
  }
}

bool is_letter(Start kind) { return kind == Start::small_letter || kind >= Start::caseless; }

Stop stop_of(char32_t c) {
  if (is_among(c, U"-‐–/")) return Stop::hyphen;
  if (is_among(c, U",;，、&")) return Stop::comma;
  if (is_among(c, U":：")) return Stop::colon;
  if (is_among(c, U".?!。")) return Stop::full_stop;
  const Start kind = start_of(c);
  return is_letter(kind) ? Stop::letter : kind == Start::digit ? Stop::digit : Stop::sign;
}

void describe(std::string_view word, Text& text) {
  int length = 0;
  int decimals = -1;
  char32_t c = 0;
  for (; !word.empty(); ++length) {
    c = take_code_point(word);
    const Start kind = start_of(c);
    if (length == 0) text.start = kind;
    text.hash = text.hash * 31 + c;
    text.letters += is_letter(kind) ? 1 : 0;
    text.digits += kind == Start::digit ? 1 : 0;
    if (kind == Start::digit && decimals >= 0) ++decimals;
    if (c == U'.' || c == U',') decimals = 0;
    text.program_signs += is_among(c, U"{}=#_\\;") ? 1 : 0;
  }
  text.words = 1;
  text.stop = stop_of(c);
  text.has_decimals = decimals == 1 || decimals == 2;
  text.is_currency = length == 1 && category_of(c) == UTF8PROC_CATEGORY_SC;
  const int signs = text.letters + text.digits;
  text.is_marker = signs == 0 ? length == 1 && !text.is_currency
                              : signs <= 2 && !text.has_decimals && is_among(c, U".)]");
}

bool is_leader(std::string_view word) {
  return word.size() >= 3 && word.find_first_not_of("._") == std::string_view::npos;
}

template <typename Length>
int ruled_percent(const BoxIndex& rules, const Box& zone, const Length& length) {
  if (zone.empty()) return 0;
  int64_t sum = 0;
  rules.for_each_in(zone, [&](int i) { sum += length(rules[i], zone); });
  return int(std::min<int64_t>(sum * 100 / length(zone, zone), 300));
}

}  // namespace

void Text::append(const Text& next) {
  if (words == 0) {
    *this = next;
    return;
  }
  if (words == 1)
    is_numbered = letters > 0 && digits == 0 && next.start == Start::digit && next.digits <= 3;
  box = united(box, next.box);
  hash = hash * 31 + next.hash;
  words += next.words;
  letters += next.letters;
  digits += next.digits;
  program_signs += next.program_signs;
  stop = next.stop;
  is_marker = is_currency = false;
  has_decimals |= next.has_decimals;
}

std::vector<Token> tokens_of(const InputLine& line, int index) {
  std::vector<Token> tokens(line.words.size());
  const int ascent = std::max(line.ascent, 1);
  for (size_t i = 0; i < tokens.size(); ++i) {
    const InputWord& word = line.words[i];
    Token& token = tokens[i];
    token.box = {word.left, line.baseline - ascent, std::max(word.right, word.left + 1),
                 line.baseline + ascent / 4};
    if (i > 0 && is_leader(word.text)) token.box = tokens[i - 1].box;
    token.baseline = line.baseline;
    token.shade = line.shade;
    token.first_word_width = token.box.width();
    token.line = index;
    token.word = int(i);
    describe(word.text, token);
  }
  const auto left = [](const Token& token) { return token.box.left; };
  if (!std::ranges::is_sorted(tokens, {}, left)) sort_by(tokens, left);
  return tokens;
}

void add_kinds(Features& features, const Text& text) {
  features.lengths(text.box.width(), text.size())
      .counts(text.words, text.start, text.stop, text.is_marker, text.has_decimals)
      .share(text.digits, text.digits + text.letters);
}

void Tally::add(const Text& text) {
  ++count;
  words += text.words;
  width += text.box.width();
  numeric += text.is_numeric() ? 1 : 0;
  decimal += text.has_decimals ? 1 : 0;
  small_starts += text.start == Start::small_letter ? 1 : 0;
  colons += text.stop == Stop::colon ? 1 : 0;
  full_stops += text.stop == Stop::full_stop ? 1 : 0;
  markers += text.is_marker ? 1 : 0;
  singles += text.digits == 0 && text.letters <= 1 ? 1 : 0;
  program_signs += text.program_signs > 0 ? 1 : 0;
}

void Tally::add_to(Features& features) const {
  features.counts(count).lengths(width / std::max(count, 1));
  for (const int part :
       {words, numeric, decimal, small_starts, colons, full_stops, markers, program_signs, singles})
    features.share(part, count);
}

void SpaceMeter::add(std::span<const Token> line) {
  for (size_t i = 1; i < line.size(); ++i) {
    const int gap = line[i].box.left - line[i - 1].box.right;
    if (gap > 0 && gap * 2 < unit_ * 3 && line[i - 1].letters > 0) gaps_.push_back(gap);
  }
}

int SpaceMeter::space() const { return std::max(median(gaps_), 1); }

int ruled_across(const RuleIndex& rules, const Box& zone) {
  return ruled_percent(rules.horizontal, zone, x_overlap);
}

int ruled_down(const RuleIndex& rules, const Box& zone) {
  return ruled_percent(rules.vertical, zone, y_overlap);
}

}  // namespace recto::tables
