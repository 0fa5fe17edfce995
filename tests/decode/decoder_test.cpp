#include <cmath>

#include "decode/log_sum.hpp"
#include "decode/written_scores.hpp"

using namespace recto;
using namespace recto::test;

namespace {

Model small_model() {
  return build_model({.words = {"cat", "hall", "known", "well", "Italy"},
                      .numbers = {" ", "  ", "   "},
                      .punctuation = {" ", " .", " ,", "( )"}});
}

}  // namespace

TEST(logarithms_add_as_their_probabilities_do) {
  for (int gap = 0; gap < 10 * log_one; gap += 3) {
    const double exact = std::log1p(std::exp(-double(gap) / log_one)) * log_one;
    ck_assert_double_eq_tol(log_sum(-gap, 0), exact, 5);
  }
}

TEST(a_blank_line_has_no_words) {
  ASSERT_TEXT(decoded(small_model(), ""), "");
  ASSERT_TEXT(decoded(small_model(), "{}{} {} "), "");
}

TEST(repeats_are_one_character_unless_null_parts_them) {
  ASSERT_TEXT(decoded(small_model(), "{z99}{z99}{}{z99}{}  q"), "zz q");
}

TEST(a_character_spread_over_timesteps_is_their_sum) {
  // Null is the best class of each step, and x that of none.
  ASSERT_TEXT(decoded(small_model(), "q{x45}{x45}{x45}{}q"), "qxq");
}

TEST(two_rivals_for_one_place_give_one_character) {
  ASSERT_TEXT(decoded(small_model(), "q{x50z45}{z55x40}{}q"), "qzq");
}

TEST(the_dictionary_decides_doubt_but_not_certainty) {
  const Model model = small_model();
  ASSERT_TEXT(decoded(model, "c{o80a20}t"), "cat");
  ASSERT_TEXT(decoded(model, "(C{o80a20}t) C{O80A20}T."), "(Cat) CAT.");
  ASSERT_TEXT(decoded(model, "well-kn{e70o30}wn"), "well-known");
  ASSERT_TEXT(decoded(model, "kn{e70o30}-"), "kno-");
  ASSERT_TEXT(decoded(model, "cot"), "cot");
  ASSERT_TEXT(decoded(model, "c{o80a20}t", {.word_dictionary = false}), "cot");
}

TEST(look_alikes_follow_their_neighbours) {
  const Model model = small_model();
  ASSERT_TEXT(decoded(model, "1O5 ha|l we1l |taly"), "105 hall well Italy");
  ASSERT_TEXT(decoded(model, "X1O cat | hall"), "X1O cat | hall");
}

TEST(a_faint_speck_is_not_punctuation) {
  ASSERT_TEXT(decoded(small_model(), "{'60}cat hall{.95}"), "cat hall.");
  ASSERT_TEXT(decoded(small_model(), "cat {-98} hall"), "cat - hall");
}

TEST(confidences_are_on_the_scale_that_clients_know) {
  const Model model = small_model();
  const Reading line = Decoder(model, {}).decode(scores_for(model, "cat xq h{a50o50}ll"));
  ck_assert(line[0].in_dictionary && !line[1].in_dictionary);
  ck_assert_int_eq(line[0].confidence / 100, 970);
  ck_assert_int_eq(line[1].confidence / 100, 933);
  ck_assert_int_eq(line[2].confidence / 1000, 72);  // 100 + 35 (ln 0.5 - 0.085)
  ck_assert_int_eq(line[2].characters[1].confidence / 1000, 96);
  ck_assert_int_eq(line[2].characters[0].confidence / 1000, 99);
}

TEST(neighbours_meet_half_way) {
  const Model model = small_model();
  const Reading line = Decoder(model, {}).decode(scores_for(model, "{}x{}{}{}q z{}"));
  ck_assert_int_eq(line[0].characters[0].left, 0);
  ck_assert_int_eq(line[0].characters[0].right, 12);  // Between the end of step 1 and step 6.
  ck_assert_int_eq(line[0].characters[1].left, 12);
  ck_assert_int_lt(line[0].right(), line[1].left());
  ck_assert_int_eq(line[1].right(), 13 * columns_per_step);
}

TEST(characters_of_several_codes_are_put_together) {
  const Model model = build_model(
      {.characters = "礼祀中国", .codes = {{1, 2}, {1, 2, 3}, {4, 5}, {6, 7}}, .words = {"中国"}});
  const Reading line = Decoder(model, {}).decode(scores_for(model, "礼祀中国礼"));
  ASSERT_TEXT(text_of(line), "礼祀中国礼");
  ASSERT_TEXT(line.at(2).text(), "中国");
  // The first code of a character that is never finished must not hold up the rest.
  ASSERT_TEXT(decoded(model, "礼{中99}{}国礼"), "礼国礼");
}

TEST(a_very_long_doubtful_line_comes_out_whole) {
  std::string script;
  std::string text;
  for (int i = 0; i < 6000; ++i) {
    script += "{x50z30q20}{}{k50j30v20}{}";
    text += "xk";
  }
  const Model model = build_model({});
  ck_assert(decoded(model, script) == text);
}

TEST(common_words_beat_the_dictionary_s_junk) {
  ASSERT_TEXT(decoded(installed_model("eng"), "t{b60h40}e"), "the");
}

TEST(fraktur_ligatures_get_their_letters) {
  ASSERT_TEXT(decoded(installed_model("frk"), "ni<t auc< zurü> Geſeße Ar="),
              "nicht auch zurück Geſetze Ar-");
}

TEST(the_long_s_returns_only_where_a_page_shows_it) {
  const Model model =
      build_model({.words = {"house", "person", "reason", "himself", "passed", "fat", "of"}});
  const Decoder decoder(model, {});
  const auto restored = [&](std::string_view script) {
    Reading line = decoder.decode(scores_for(model, script));
    decoder.restore_long_s({&line, 1}, 0);
    return text_of(line);
  };
  ASSERT_TEXT(restored("houfe of perfon reafon, himfelf pafled fat"),
              "house of person reason, himself passed fat");
  ASSERT_TEXT(restored("houfe of person reason, himself"), "houfe of person reason, himself");
}
