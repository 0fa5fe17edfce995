#include "structure/roles/markers.hpp"

#include <algorithm>
#include <string>

#include "structure/roles/letters.hpp"

namespace recto {
namespace {

using Text = std::u32string_view;

// Those from U+F000 are where PDFs put the bullets of Symbol and Wingdings.
constexpr Text bullets = U"•◦▪▫■□●○◆◇♦◊‣⁃∙·・▸▹►▶➢➤→⇒✓✔✗❖★☐☑☒\uF0B7\uF0A7\uF0D8\uF076\uF0FC";
constexpr Text roman_digits = U"ivxlIVXL";

template <typename Test>
size_t length_of_run(Text text, size_t from, Test test) {
  size_t end = from;
  while (end < text.size() && test(text[end])) ++end;
  return end - from;
}

size_t roman_length(Text text, size_t from) {
  return length_of_run(text, from, [](char32_t c) { return is_one_of(c, roman_digits); });
}

// The number or letter at `at`, with no punctuation after it. Its length includes `at`.
Marker counter_at(Text line, size_t at) {
  Marker marker{MarkerKind::number};
  for (size_t digits = 0; (digits = length_of_run(line, at, is_ascii_digit)) > 0; ++at) {
    if (digits > 3) return {};
    marker.value = 0;
    for (const char32_t c : line.substr(at, digits))
      marker.value = 10 * marker.value + int(c - U'0');
    ++marker.parts;
    marker.length = int(at += digits);
    if (at == line.size() || line[at] != U'.') break;
  }
  if (marker.parts > 0) return marker;
  if (const size_t value = Text(U"一二三四五六七八九十").find(line[at]); value != Text::npos)
    return {MarkerKind::letter, int(at + 1), int(value + 1), 1};
  if (const size_t roman = roman_length(line, at); roman >= 2 && roman <= 5)
    return {MarkerKind::letter, int(at + roman), 0, 1};
  if (!is_capital(line[at]) && !is_small_letter(line[at])) return {};
  return {MarkerKind::letter, int(at + 1), int(line[at] % 32), 1};
}

Marker counted_marker(Text line) {
  const bool opens = is_one_of(line[0], U"([（");
  Marker marker = counter_at(line, opens ? 1 : 0);
  if (marker.length == 0 || size_t(marker.length) + 1 >= line.size()) return {};
  const bool closes = is_one_of(line[size_t(marker.length)], opens ? U")]）" : U".)）、．");
  marker.length += closes ? 1 : 0;
  const char32_t next = line[size_t(marker.length)];
  const bool is_number = marker.kind == MarkerKind::number;
  const bool stands_apart = next == U' ' || (closes && is_of_unspaced_script(next)) ||
                            (is_number && closes && is_capital(next));
  if (!stands_apart || (!closes && (opens || !is_number))) return {};
  if (marker.parts > 1) marker.kind = MarkerKind::clause;
  if (marker.parts == 1 && !closes) marker.kind = MarkerKind::bare_number;
  return marker;
}

}  // namespace

Marker marker_of(Text line) {
  if (line.size() < 2) return {};
  const char32_t first = line[0];
  const bool alone = line[1] == U' ';
  if (is_one_of(first, bullets)) return {MarkerKind::bullet, 1, int(first)};
  if (first >= U'①' && first <= U'⑳') return {MarkerKind::letter, 1, int(first - U'①' + 1), 1};
  if (alone && is_one_of(first, U"-–—−")) return {MarkerKind::dash, 1, '-'};
  const size_t raised = length_of_run(
      line, 0, [](char32_t c) { return raised_digit(c) >= 0 || is_one_of(c, U"†‡"); });
  if (raised > 0 && raised < line.size()) return {MarkerKind::note, int(raised)};
  if (const Marker counted = counted_marker(line); counted.length > 0) return counted;
  if (alone && is_one_of(first, U"*+>»«=°©®¢~eom")) return {MarkerKind::stray, 1, int(first)};
  return {};
}

bool starts_like_caption(Text line) {
  constexpr Text words[] = {U"fig",   U"tab",  U"abb",     U"chart",   U"exhibit", U"listing",
                            U"plate", U"map",  U"graph",   U"gráfico", U"cuadro",  U"bild",
                            U"afb",   U"rys",  U"obr",     U"photo",   U"foto",    U"illustr",
                            U"рис",   U"табл", U"diagram", U"图",      U"圖",      U"図",
                            U"表",    U"그림", U"표",      U"شكل",     U"جدول"};
  const size_t length = length_of_run(line, 0, is_any_letter);
  std::u32string word(line.substr(0, length));
  for (char32_t& c : word) c = char32_t(utf8proc_tolower(utf8proc_int32_t(c)));
  const size_t number = line.find_first_not_of(U". ", length);
  return number != Text::npos &&
         std::ranges::any_of(words,
                             [&](Text start) {
                               return word.starts_with(start) && length <= start.size() * 5 / 2;
                             }) &&
         (std::ranges::any_of(line.substr(number, 3), is_ascii_digit) ||
          is_one_of(line[number], U"IVX"));
}

bool is_page_number(Text line) {
  constexpr Text words[] = {U"page",   U"Page",   U"PAGE",   U"p",     U"Seite", U"S",
                            U"Página", U"Pagina", U"Strona", U"Sheet", U"Sida",  U"Стр",
                            U"第",     U"页",     U"共",     U"of",    U"OF",    U"von",
                            U"de",     U"sur",    U"di",     U"van",   U"z",     U"из"};
  bool has_number = false;
  for (size_t at = 0; at < line.size();) {
    const size_t digits = length_of_run(line, at, is_ascii_digit);
    const Text word = line.substr(at, length_of_run(line, at, is_any_letter));
    const bool is_roman = !word.empty() && roman_length(word, 0) == word.size();
    if (digits > 4 || (word.size() > 1 && !is_roman && std::ranges::count(words, word) == 0))
      return false;
    has_number |= digits > 0 || is_roman;
    at += std::max({digits, word.size(), size_t{1}});
  }
  return has_number && line.size() <= 20 && std::ranges::count_if(line, is_ascii_digit) <= 6;
}

}  // namespace recto
