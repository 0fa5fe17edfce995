#include "decode/reading_order.hpp"

#include "base/unicode.hpp"
#include "decode/written_scores.hpp"

using namespace recto;
using namespace recto::test;

namespace {

// Editors reorder Hebrew, so capitals stand for its letters here.
std::string shifted(std::string_view text, char32_t from, char32_t to) {
  std::string result;
  for (const char32_t point : code_points(text)) {
    append_utf8(result, point >= from && point < from + 26 ? point - from + to : point);
  }
  return result;
}

Reading printed(std::string_view text) { return reading_of(shifted(text, U'A', U'א')); }

std::string typed(std::string_view text, bool right_to_left) {
  return shifted(text_of(in_reading_order(printed(text), right_to_left)), U'א', U'A');
}

}  // namespace

TEST(right_to_left_words_and_their_letters_turn_round) {
  ASSERT_TEXT(typed(".FED ,CBA", true), "ABC, DEF.");
  // The models name a bracket by its function, so the one that is printed on the left closes.
  ASSERT_TEXT(typed(")DC( BA", true), "AB (CD)");
  ASSERT_TEXT(typed("", true), "");
}

TEST(numbers_keep_their_order) {
  ASSERT_TEXT(typed(".DC 45% 1,250.5 BA", true), "AB 1,250.5 45% CD.");
  ASSERT_TEXT(typed(",1998-B", true), "B-1998,");
}

TEST(a_phrase_against_the_paragraph_keeps_its_own_order) {
  ASSERT_TEXT(typed("DC .new york 10 BA", true), "AB new york 10. CD");
  ASSERT_TEXT(typed("he said DC 12 BA, 3 times", false), "he said AB 12 CD, 3 times");
}

TEST(brackets_open_before_a_phrase_whichever_model_read_them) {
  ASSERT_TEXT(typed("DC (new york) BA", true), "AB (new york) CD");
  ASSERT_TEXT(typed("DC )new york( BA", true), "AB (new york) CD");
  ASSERT_TEXT(typed("he said )BA( then", false), "he said (AB) then");
}

TEST(words_know_their_direction_and_keep_their_columns) {
  const Reading line = in_reading_order(printed("ab BA"), true);
  ck_assert(line[0].right_to_left && !line[1].right_to_left);
  ck_assert(!line[0].space_before && line[1].space_before);
  ck_assert_int_eq(line[0].characters[0].left, 40);
}

TEST(a_paragraph_runs_as_most_of_its_letters_do) {
  const std::vector<Reading> lines{printed("windows CBA"), printed("FED CBA 12")};
  ck_assert(is_right_to_left(lines));
  ck_assert(!is_right_to_left(std::span(lines).first(1)));
  ck_assert(!is_right_to_left({}));
}
