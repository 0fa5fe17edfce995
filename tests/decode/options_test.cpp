#include <algorithm>

#include "base/file.hpp"
#include "decode/written_scores.hpp"

using namespace recto;
using namespace recto::test;

namespace {

std::string warnings_for(const DecodeOptions& options, const std::vector<Model>& models) {
  std::vector<Decoder> decoders;
  decoders.reserve(models.size());
  for (const Model& model : models) decoders.emplace_back(model, options);
  std::string text;
  for (ErrorParts warning : Decoder::warnings(decoders, options)) {
    warning.remedy.clear();
    text += describe(warning) + '\n';
  }
  return text;
}

}  // namespace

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
  ASSERT_TEXT(decoded(model, "K{o90ö09}ln", {.user_lists = {{"Ko\u0308ln"}}}), "Köln");
}

TEST(user_words_win_doubtful_places) {
  const Model model = build_model({.words = {"rector"}, .punctuation = {" ,"}});
  const DecodeOptions options{.user_lists = {{"New \u00A0Zork\n\n日本\n\trectoz\u3000"}}};
  ASSERT_TEXT(decoded(model, "{Y90Z09}ork, recto{r70z29}", options), "Zork, rectoz");
  ASSERT_TEXT(decoded(model, "York rector", options), "York rector");
}

TEST(right_to_left_user_words_are_given_as_typed) {
  const Model model = build_model({.characters = "אבגד"});
  ASSERT_TEXT(decoded(model, "{ד90ג09}בא", {.user_lists = {{"אבג"}}}), "גבא");
}

TEST(user_patterns_match_whole_tokens) {
  const Model model = build_model({});
  const DecodeOptions options{.user_lists = {{R"(\A\A-\d\*\a)", true}}};
  ASSERT_TEXT(decoded(model, "X{870B29}-4{S70529}7{970g29}", options), "XB-457g");
  ASSERT_TEXT(decoded(model, "{890B09}-4", options), "8-4");
  for (const char* pattern : {R"(\x)", R"(\*a)", "a\\"}) {
    const UserList list{std::string("ab\n") + pattern, true, "p.txt"};
    const Error error = error_of([&] { Decoder(model, {.user_lists = {list}}); });
    ck_assert(error.status() == Status::argument);
    ASSERT_CONTAINS(error.what(), std::string("p.txt, line 2: the pattern '") + pattern);
  }
}

TEST(an_entry_that_no_model_can_spell_is_reported) {
  const Model latin = build_model({.characters = "Lukasz1"});
  const Model polish = build_model({.characters = "Łukasz"});
  const DecodeOptions words{.user_lists = {{"Luka\n\nLuka Łukasz\nŁ1", false, "w.txt"}}};
  const std::string last = "w.txt, line 4: 'Ł1' is skipped, since the model lacks 'Ł' (U+0141)\n";
  ASSERT_TEXT(warnings_for(words, {latin}),
              "w.txt, line 3: 'Łukasz' is skipped, since the model lacks 'Ł' (U+0141)\n" + last);
  ASSERT_TEXT(warnings_for(words, {latin, polish}), last);

  const DecodeOptions patterns{.blacklist = "z", .user_lists = {{R"(\A\d z\d \A\p)", true}}};
  ASSERT_TEXT(warnings_for(patterns, {latin}),
              "'z\\d' is skipped, since the whitelist or blacklist bars 'z' (U+007A)\n"
              "'\\A\\p' is skipped, since the model lacks the characters of \\p\n");
}

TEST(many_skipped_entries_are_counted) {
  std::string text;
  for (int i = 0; i < 25; ++i) text += "да\n";
  const std::string told = warnings_for({.user_lists = {{text, false, "w"}}}, {build_model({})});
  ck_assert_int_eq(std::ranges::count(told, '\n'), 11);
  ck_assert(told.ends_with("\nw: 25 entries in all are skipped\n"));
}

TEST(hindi_has_the_digit_one_and_the_danda) {
  const Model model = installed_model("hin");
  ASSERT_TEXT(decoded(model, "{190409}947 में 1 था । है।"), "1947 में 1 था । है।");
  ASSERT_TEXT(decoded(model, "{190409}947", {.blacklist = "1"}), "4947");
}

TEST(a_tuned_model_keeps_its_own_bans) {
  const FileBytes file = FileBytes::open(installed_model_path("hin"), INT32_MAX);
  std::vector<uint8_t> bytes(file.bytes().begin(), file.bytes().end());
  const std::string_view signature = ":recto-train";  // The version is the last component.
  bytes.insert(bytes.end(), signature.begin(), signature.end());
  ASSERT_TEXT(decoded(parse_model(bytes, "tuned"), "{190409}947"), "4947");
}
