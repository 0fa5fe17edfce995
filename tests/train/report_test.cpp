// Counting errors, and showing them.
#include <array>

#include "support/check.hpp"
#include "train/report/evaluation.hpp"
#include "train/report/log.hpp"
#include "train/report/plain_text.hpp"

namespace recto::train {
namespace {

TEST(errors_are_edit_distances_over_the_length_of_the_truth) {
  ErrorCounter counter;
  ck_assert_int_eq(counter.add("kitten", "sitting").edits, 3);
  ck_assert_int_eq(counter.add("ab", "ba").edits, 2);
  ck_assert_int_eq(counter.add("ſo ſehr", "fo").edits, 6);
  ck_assert_int_eq(counter.add("é a", " e\u0301  \u200Ea\n").edits, 0);
  ck_assert_int_eq(counter.add("in the sea", "inthe sea").edits, 1);
  ck_assert_int_eq(counter.characters().edits, 12);
  ck_assert_int_eq(counter.characters().length, 28);
  ck_assert_int_eq(counter.words().edits, 6);
  ck_assert_int_eq(counter.words().length, 9);
  ck_assert_int_eq(counter.perfect_lines(), 1);
}

TEST(the_summary_has_the_figures_and_the_commonest_confusions) {
  Evaluation evaluation("eng", 0);
  evaluation.add({"a.png", {}, "modern farm"}, "modem farm.");
  evaluation.add({"b.png", {}, "corn uͤ"}, "com u");
  evaluation.leave_out();
  evaluation.set_unknown_characters({"\u0364", "ß"});
  ASSERT_TEXT(evaluation.summary(),
              "Character error:  33.33% (6 of 18)\n"
              "Word error:       100.00% (4 of 4)\n"
              "Lines:            2 (0 without an error)\n"
              "Left out:         1\n"
              "Not in the model: ß ◌ͤ\n"
              "\nCommonest confusions:\n"
              "      2  'rn' read as 'm'\n"
              "      1  nothing read as '.'\n"
              "      1  '◌ͤ' read as nothing\n");
}

TEST(the_web_page_has_the_worst_lines_and_their_text_stays_text) {
  Evaluation evaluation("<i>", 2);
  const auto add = [&](const char* origin, const char* truth, const char* reading) {
    evaluation.add({origin, Plane(4, 2, 255), truth}, reading);
  };
  add("mild.png", "abc", "abd");
  add("<s>.png", "a<b>", "a&&>");
  add("worst.png", "abc", "");
  add("right.png", "abc", "abc");
  const std::string page = evaluation.web_page();
  ck_assert_uint_lt(page.find("worst.png"), page.find("&lt;s&gt;.png"));
  ASSERT_CONTAINS(page, "a<ins>&lt;b</ins>&gt;");
  ASSERT_CONTAINS(page, "a<del>&amp;&amp;</del>&gt;");
  ASSERT_CONTAINS(page, "src='data:image/png;base64,iVBORw0KGgo");
  for (const char* absent : {"mild.png", "right.png", "<i>", "<s>"}) {
    ck_assert_msg(page.find(absent) == std::string::npos, "%s", absent);
  }
}

TEST(a_long_field_is_folded_under_its_value) {
  const std::string word(40, 'x');
  ASSERT_TEXT(field("Name", word + " y " + word),
              "Name:             " + word + " y\n                  " + word + '\n');
}

constexpr std::array<LogRow, 3> run{
    {{0, 0, 0.04, 0, 0, 10}, {900, 1, 12.5, 3.25, 5, std::nullopt}, {1800, 2, 25, 1.5, 2, 1}}};

TEST(the_log_has_a_row_for_each_round) {
  ASSERT_TEXT(csv_log(run),
              "lines,epoch,seconds,loss,train_cer,eval_cer\n0,0.000,0.0,,,10.000\n"
              "900,1.000,12.5,3.2500,5.000,\n1800,2.000,25.0,1.5000,2.000,1.000\n");
}

TEST(the_curve_fills_its_frame_and_marks_the_best) {
  const std::string svg = svg_curve(run);
  ASSERT_CONTAINS(svg, "points='64,48 696,352 '");
  ASSERT_CONTAINS(svg, "best 1.00% at epoch 2");
  const std::array<LogRow, 2> extremes{{{0, 0, 0, 0, 0, 900}, {1, 1, 0, 0, 0, 0}}};
  ASSERT_CONTAINS(svg_curve(extremes), "points='64,48 696,352 '");
  ck_assert(svg_curve({}).find("nan") == std::string::npos);
}

}  // namespace
}  // namespace recto::train
