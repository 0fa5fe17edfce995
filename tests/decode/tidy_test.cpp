#include "decode/written_scores.hpp"

using namespace recto;
using namespace recto::test;

TEST(marks_join_the_word_before_them) {
  const Model model = build_model({.characters = "abc1,.;:'"});
  ASSERT_TEXT(decoded(model, "ab , c ; a ."), "ab, c; a.");
  ASSERT_TEXT(decoded(model, "ab . . . 1 : 1"), "ab . . . 1 : 1");
  ASSERT_TEXT(decoded(model, "''ab''"), "\"ab\"");
}

TEST(a_lone_stroke_in_english_prose_is_the_pronoun) {
  const Model model = installed_model("eng");
  ASSERT_TEXT(decoded(model, "| think that l know, said |."), "I think that I know, said I.");
  ASSERT_TEXT(decoded(model, "Home | About | Contact us"), "Home | About | Contact us");
  ASSERT_TEXT(decoded(model, "ls | grep name"), "ls | grep name");
  ASSERT_TEXT(decoded(model, "add 2 l of water"), "add 2 l of water");
  ASSERT_TEXT(decoded(model, "see page {196I03} of 2"), "see page 1 of 2");
}

TEST(what_stands_for_a_bullet_becomes_one) {
  const Model model = installed_model("eng");
  ASSERT_TEXT(decoded(model, "¢ two inputs"), "• two inputs");
  ASSERT_TEXT(decoded(model, "e Two inputs"), "• Two inputs");
  ASSERT_TEXT(decoded(model, "e is the base"), "e is the base");
  ASSERT_TEXT(decoded(model, "¢ 50"), "¢ 50");
}

TEST(chinese_keeps_only_wide_gaps) {
  const Model model = build_model({.characters = "中国人。,()2ab"});
  ASSERT_TEXT(decoded(model, "中 国 2 人, ab ba 人。 (中)"), "中国2人，ab ba人。（中）");
  std::string gap;
  for (int step = 0; step < 20; ++step) gap += "{}";
  ASSERT_TEXT(decoded(model, "中" + gap + " 国"), "中 国");
}

TEST(korean_keeps_its_spaces) {
  ASSERT_TEXT(decoded(installed_model("kor"), "우리 가족, 집"), "우리 가족, 집");
}
