#include <algorithm>

#include "base/text.hpp"
#include "decode/script.hpp"
#include "decode/word_list.hpp"
#include "support/scratch.hpp"

using namespace recto;
using namespace recto::test;
using namespace std::string_view_literals;

TEST(a_whitelist_keeps_the_best_allowed_reading_and_the_spaces) {
  const Model model = build_model({});
  const DecodeOptions digits{.whitelist = "0123456789"};
  ASSERT_TEXT(decoded(model, "1{S97502} {B90809}", digits), "15 8");
  // Ten digits, the space and null.
  ck_assert_int_eq(std::ranges::count(Decoder(model, digits).allowed_classes(), 1), 12);
  ck_assert(Decoder(model, {}).allowed_classes().empty());
}

TEST(a_blacklist_bans_look_alikes_too) {
  const Model model = build_model({.numbers = {"   "}});
  ASSERT_TEXT(decoded(model, "1O5", {.blacklist = "0"}), "1O5");
  ASSERT_TEXT(decoded(model, "{x90y09}{q90g09}", {.blacklist = "xq", .unblacklist = "q"}), "yq");
}

TEST(the_model_s_blacklist_holds_until_the_user_has_a_list) {
  const Model model = build_model({.config = "tessedit_char_blacklist 7"});
  ASSERT_TEXT(decoded(model, "{790209}"), "2");
  ASSERT_TEXT(decoded(model, "{790209}", {.whitelist = "27"}), "7");
}

TEST(lists_may_be_decomposed) {
  const Model model = build_model({.characters = "Kolnöü"});
  ASSERT_TEXT(decoded(model, "{ü90ö10}", {.whitelist = "o\u0308"}), "ö");
  ASSERT_TEXT(decoded(model, "K{o90ö09}ln", {.user_words = {"Ko\u0308ln"}}), "Köln");
}

TEST(user_words_win_doubtful_places) {
  const Model model = build_model({.words = {"rector"}, .punctuation = {" ,"}});
  const DecodeOptions options{.user_words = {"New  Zork", "rectoz", "日本"}};
  ASSERT_TEXT(decoded(model, "{Y90Z09}ork, recto{r70z29}", options), "Zork, rectoz");
  ASSERT_TEXT(decoded(model, "York rector", options), "York rector");
}

TEST(right_to_left_user_words_are_given_as_typed) {
  const Model model = build_model({.characters = "אבגד"});
  ASSERT_TEXT(decoded(model, "{ד90ג09}בא", {.user_words = {"אבג"}}), "גבא");
}

TEST(user_patterns_match_whole_tokens) {
  const Model model = build_model({});
  const DecodeOptions options{.user_patterns = {R"(\A\A-\d\*\a)"}};
  ASSERT_TEXT(decoded(model, "X{870B29}-4{S70529}7{970g29}", options), "XB-457g");
  ASSERT_TEXT(decoded(model, "{890B09}-4", options), "8-4");
  for (const char* pattern : {R"(\x)", R"(\*a)", "a\\"}) {
    const Error error = error_of([&] { Decoder(model, {.user_patterns = {pattern}}); });
    ck_assert(error.status() == Status::argument);
    ASSERT_CONTAINS(error.what(), pattern);
  }
}

TEST(word_lists_are_read_as_people_save_them) {
  Scratch scratch;
  for (const std::string_view saved : {"é\nb"sv, "\xEF\xBB\xBFé \r\n\r\n\tb\r\n"sv, "é\rb\r"sv,
                                       "\xFF\xFE\xE9\0\r\0\n\0b\0"sv, "\u00A0é\u00A0\nb\u3000"sv}) {
    ASSERT_TEXT(joined(read_word_list(scratch.write("words", saved)), "|"), "é|b");
  }
  ck_assert(read_word_list(scratch.write("empty", "")).empty());
  ASSERT_CONTAINS(error_of([&] { read_word_list(scratch.path() + "/absent"); }).what(), "absent");
}
