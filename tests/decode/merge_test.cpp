#include "decode/merge.hpp"

#include "decode/costs.hpp"
#include "decode/written_scores.hpp"

using namespace recto;
using namespace recto::test;

namespace {

std::string vote(std::initializer_list<const char*> texts) {
  std::vector<Reading> readings;
  for (const char* text : texts) {
    for (ReadWord& word : readings.emplace_back(reading_of(text, 500))) {
      if (word.text() == ".") word.prior_cost = cost::mark + cost::no_word;
    }
  }
  const Reading result = voted(readings);
  int reach = 0;
  for (const ReadWord& word : result) {
    for (const ReadCharacter& character : word.characters) {
      ck_assert(character.left >= reach && character.right > character.left);
      reach = character.right;
    }
  }
  return text_of(result);
}

}  // namespace

TEST(a_line_is_settled_when_every_word_is_sure) {
  Reading line = reading_of("one two");
  line[0].confidence = line[1].confidence = 93'000;
  ck_assert(is_settled(line));
  line[1].confidence = 70'000;
  ck_assert(!is_settled(line) && !is_settled({}));
}

TEST(merging_takes_the_better_of_each_span) {
  Reading first = reading_of("one tvvo th ee four", 100);
  Reading second = reading_of("ome  two three f0ur", 100);
  first[1].cost = first[2].cost = second[0].cost = 3000;
  ASSERT_TEXT(text_of(merged(first, second)), "one two three four");
  ASSERT_TEXT(text_of(merged({}, reading_of("all"))), "all");
}

TEST(another_model_must_win_clearly) {
  Reading english = reading_of("the old bar fur you", 100);
  Reading german = reading_of("tne oid bär für yon", 5000, 1);
  english[3].cost = 9000;
  german[3].cost = 100;
  const Reading result = merged(english, german);
  ASSERT_TEXT(text_of(result), "the old bar für you");
  ck_assert(result[3].language == 1 && result[4].language == 0);
  english[3].cost = 600;
  ASSERT_TEXT(text_of(merged(english, german)), "the old bar fur you");
}

TEST(a_vote_can_be_right_where_every_reading_is_wrong) {
  ASSERT_TEXT(vote({"harbonr wall", "barbour wall", "harhour wail"}), "harbour wall");
  ASSERT_TEXT(vote({"harbur", "harbouur", "hanbour", "harbour.", "arbour"}), "harbour");
}

TEST(spaces_and_specks_are_voted_on_too) {
  ASSERT_TEXT(vote({"in.the boat .", "in the boat", "in thc bo t"}), "in the boat");
  ASSERT_TEXT(vote({"", "", ""}), "");
}

TEST(one_sure_reading_outvotes_two_doubtful_ones) {
  const std::vector readings{reading_of("cot", 6000), reading_of("cot", 6000), reading_of("cat")};
  ASSERT_TEXT(text_of(voted(readings)), "cat");
}

TEST(a_vote_does_not_mix_the_letters_of_two_models) {
  const std::vector<Reading> readings{reading_of("Retrx"), reading_of("Веtrу", 0, 1),
                                      reading_of("Renrу", 0, 1)};
  ASSERT_TEXT(text_of(voted(readings)), "Retrx");
}
