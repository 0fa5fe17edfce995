// The prior of the built-in model, on scores that are written by hand.
#include "model/built_in.hpp"

#include <algorithm>
#include <cmath>

#include "base/unicode.hpp"
#include "decode/identify.hpp"
#include "decode/latin_words.hpp"
#include "decode/long_s.hpp"
#include "decode/scripts.hpp"
#include "decode/written_scores.hpp"

using namespace recto;
using namespace recto::test;

namespace {

Reading read_in(const std::string& language, std::string_view script,
                const DecodeOptions& options = {}) {
  const Model model = built_in_model();
  return Decoder(model, options, {&language, 1}).decode(scores_for(model, script));
}

std::string text_in(const std::string& language, std::string_view script,
                    const DecodeOptions& options = {}) {
  return text_of(read_in(language, script, options));
}

// With a space after each.
std::string languages_of(std::initializer_list<std::string_view> lines) {
  const Model model = built_in_model();
  const Decoder decoder(model, {});
  std::vector<LineScores> scores;
  for (const std::string_view line : lines) scores.push_back(scores_for(model, line));
  std::string names;
  for (const int index : decoder.languages_of(scores))
    names += std::string(decoder.languages()[size_t(index)]->name()) + ' ';
  return names;
}

// Each * is a mark.
std::string marked(std::string_view text, int script) {
  std::u32string codes = code_points(text);
  std::ranges::replace(codes, U'*', char32_t(first_script_mark + script));
  return to_utf8(codes);
}

std::string scripts_of(const std::vector<std::string>& lines) {
  std::vector<Reading> readings;
  for (const std::string& line : lines) readings.push_back(read_in("eng", line));
  std::string found;
  for (const OtherScript& script :
       other_scripts(std::vector<Words>(readings.begin(), readings.end())))
    found += std::string(script.profile->report_name()) + ' ' + std::to_string(script.percent);
  return found;
}

constexpr std::array<std::array<const char*, 2>, 12> sentences{{
    {"eng ", "The ferry leaves the harbour early in the morning"},
    {"deu ", "Die Fähre verlässt den Hafen früh am Morgen"},
    {"fra ", "Le bateau quitte le port très tôt le matin"},
    {"spa ", "El barco sale del puerto muy temprano por la mañana"},
    {"ita ", "Il traghetto lascia il porto molto presto la mattina"},
    {"por ", "O barco não sai do porto muito cedo pela manhã"},
    {"nld ", "De veerboot verlaat de haven vroeg in de ochtend"},
    {"pol ", "Prom wypływa z portu bardzo wcześnie rano"},
    {"tur ", "Vapur sabah çok erken saatte limandan ayrılıyor"},
    {"fin ", "Lautta lähtee satamasta hyvin aikaisin aamulla"},
    {"vie ", "Chiếc phà rời bến cảng vào lúc sáng sớm"},
    {"swe ", "FÄRJAN LÄMNAR HAMNEN MYCKET TIDIGT PÅ MORGONEN"},
}};

}  // namespace

TEST(the_probabilities_after_a_context_sum_to_one) {
  const Ngrams& ngrams = built_in_ngrams();
  const NgramModel& english = ngrams.languages().front();
  const auto probability = [&](NgramContext context, Label label) {
    return std::exp(-english.advance(context, label) / 1024.0);
  };
  NgramContext context = english.word_start();
  for (const char32_t letter : std::u32string_view(U"internationalxq")) {
    double sum = probability(context, word_end) + probability(context, ngrams.label_of(U'’'));
    for (char32_t next = U'A'; next <= U'Z'; ++next)
      sum += probability(context, ngrams.label_of(next));
    ck_assert_double_eq_tol(sum, 1, 0.1);
    english.advance(context, ngrams.label_of(letter));
  }
}

TEST(spelling_settles_doubt_in_each_language) {
  ASSERT_TEXT(text_in("eng", "in t{b60h38}e MORN{l55I44}NG"), "in the MORNING");
  ASSERT_TEXT(text_in("deu", "nat{u60ü38}rlich"), "natürlich");
  ASSERT_TEXT(text_in("eng", "nat{ü60u38}ral"), "natural");
  ASSERT_TEXT(text_in("eng", "in t{b60h38}e", {.word_dictionary = false}), "in tbe");
}

TEST(clear_print_is_kept_however_it_is_spelt) {
  for (const char* text : {"in tbe rnorning", "http://example.com/a__b", "def __len__(self):",
                           "Fat 0.9g", "1O5 l00 | '' ¢ x", "Quoi ? Łukasz § 14"}) {
    ASSERT_TEXT(text_in("eng", text), text);
  }
  ASSERT_TEXT(text_in("eng", "a {r98n01}ame"), "a rame");
}

TEST(spelling_keeps_out_of_numbers_codes_and_addresses) {
  ASSERT_TEXT(text_in("eng", "19{751048}0"), "1970");
  ASSERT_TEXT(text_in("eng", "4t{b55h44}e"), "4tbe");
  ASSERT_TEXT(text_in("eng", "ann@t{b55h44}e.org"), "ann@tbe.org");
  ASSERT_TEXT(text_in("eng", "http://t{b55h44}e.org"), "http://tbe.org");
  // The words in an address are no reason to break it up.
  ASSERT_TEXT(text_in("eng", "http:/{/70}example{.70 28}com/tickets"),
              "http://example.com/tickets");
  ASSERT_TEXT(text_in("eng", "04fa-4b{l70128}e"), "04fa-4b1e");
}

TEST(user_words_and_patterns_win_against_spelling) {
  const DecodeOptions options{.user_lists = {{"tbe"}, {R"(\A\A-\d\*)", true}}};
  ASSERT_TEXT(text_in("eng", "in (t{h60b38}e),", options), "in (tbe),");
  ASSERT_TEXT(text_in("eng", "X{880B19}-4{S80519}7", options), "XB-457");
  ASSERT_TEXT(text_in("eng", "in t{h60b38}em", options), "in them");
}

TEST(confidence_falls_with_doubt) {
  const Reading words = read_in("eng", "clear 4{180719}2 4{150749}2");
  ck_assert_int_gt(words[0].confidence, 90'000);
  ck_assert_int_gt(words[0].confidence, words[1].confidence);
  ck_assert_int_gt(words[1].confidence, words[2].confidence);
  ck_assert_int_lt(words[2].confidence, 70'000);
  ck_assert_int_gt(words[1].characters[0].confidence, words[1].characters[1].confidence);
}

TEST(a_word_has_the_style_of_most_of_its_characters) {
  const Model model = built_in_model();
  LineScores scores = scores_for(model, "one two");
  for (size_t i = 0; i < scores.size(); ++i)
    scores[i].styles = {int8_t(i * 2 > scores.size() || i == 0 ? 20 : -20), -20, 20, 0};
  const Reading words = Decoder(model, {}).decode(scores);
  ck_assert((words.at(0).style == TypeStyle{.fixed_width = true}));
  ck_assert((words.at(1).style == TypeStyle{.bold = true, .fixed_width = true}));
}

LOOP_TEST(one_sentence_tells_its_language, sentences.size()) {
  ASSERT_TEXT(languages_of({sentences.at(_i)[1]}), sentences.at(_i)[0]);
}

TEST(a_line_has_the_pages_language_unless_it_is_clearly_in_another) {
  const char* const french = sentences[2][1];
  ASSERT_TEXT(
      languages_of({french, "Total 12,50", sentences[1][1], french, "Hotel Berlin", french}),
      "fra fra deu fra fra fra ");
  ASSERT_TEXT(
      languages_of({sentences[0][1], "Erter Foderal Emplyer Idertication Nurber", sentences[0][1]}),
      "eng eng eng ");
  ASSERT_TEXT(languages_of({"12 345", ""}), "eng eng ");
}

TEST(marks_tell_the_scripts_of_a_page) {
  ASSERT_TEXT(scripts_of({marked("* *, *", 220), "and in English"}), "Cyrillic 50");
  ASSERT_TEXT(scripts_of({marked("******", 500) + marked("****", 410)}), "Japanese 100");
  ASSERT_TEXT(scripts_of({marked("************", 500) + marked("*", 410)}), "Han 100");
  ASSERT_TEXT(scripts_of({marked("one stray {*85a14} in poor print", 200)}), "");
  ASSERT_TEXT(scripts_of({marked("one plain * in good print", 200)}), "Greek 16");
}

TEST(words_of_another_script_are_replaced_or_removed_alone) {
  Reading line = read_in("eng", marked("**Linux*, - 12", 500));
  remove_unread_words(line);
  ASSERT_TEXT(text_of(line), "Linux 12");

  Reading latin = reading_of("said xxx today", 9000);
  latin[1].unread_script = 220;
  ASSERT_TEXT(text_of(filled_in(latin, reading_of("зшф нет тодау", 0, 1))), "said нет today");
  ck_assert(!is_settled({latin[1]}));

  // However doubtful the other model is, a word is not lost to one that read nothing there.
  ASSERT_TEXT(text_of(merged(reading_of("said нет", 9000, 1), reading_of("said"), 0)), "said нет");
}

TEST(only_words_that_are_plainly_latin_replace_those_of_another_script) {
  // The two have as many characters, so that their columns agree.
  const auto joined = [](std::string_view other, std::string_view latin, int confidence) {
    Reading own = reading_of(other, 0, 1);
    for (ReadWord& word : own) word.confidence = 95'000;
    for (ReadWord& word : own) word.in_dictionary = true;
    Reading second = reading_of(latin);
    for (ReadWord& word : second) {
      word.confidence = confidence;
      word.unread_script = word.text().starts_with('*') ? 220 : 0;
    }
    return text_of(with_latin_words(own, second));
  };
  ASSERT_TEXT(joined("нет Вепу", "*** Redo", 90'000), "нет Redo");
  ASSERT_TEXT(joined("нет Вепу", "*** Redo", 30'000), "нет Вепу");
  ASSERT_TEXT(joined("в ХГУ веке", "* XIV ****", 90'000), "в XIV веке");
  ASSERT_TEXT(joined("На море", "Ha ****", 90'000), "На море");
  ASSERT_TEXT(joined("Тпи 23 Мау", "Thu 23 May", 90'000), "Thu 23 May");
  ASSERT_TEXT(joined("자료 500 로", "** PDF *", 90'000), "자료 PDF 로");
}

TEST(one_long_s_among_many_round_ones_is_an_f) {
  const auto settled = [](const std::string& text) {
    std::vector<Reading> lines{read_in("eng", text)};
    drop_stray_long_s(lines, 0);
    return text_of(lines[0]);
  };
  const std::string modern = " she said so, and she sold some small silver spoons soon";
  ASSERT_TEXT(settled("leſt" + modern), "left" + modern);
  ASSERT_TEXT(settled("leſt ſhe ſhould miss"), "leſt ſhe ſhould miss");
}

TEST(a_letter_that_both_models_read_is_written_once) {
  Reading latin = reading_of("** Python *");
  latin[0].unread_script = latin[2].unread_script = 500;
  for (ReadWord& word : latin) word.confidence = 99'000;
  Reading other = reading_of("使用 Pytho n和", 0, 1);
  other[2].characters[0].left -= 8;
  other[2].characters[0].right -= 8;
  ASSERT_TEXT(text_of(with_latin_words(other, latin)), "使用 Python 和");
}

TEST(a_barred_sign_does_not_become_a_digit) {
  const Model model = built_in_model();
  const Decoder decoder(model, {.whitelist = "0123456789."});
  const auto code_of = [&](std::string_view text) {
    return model.recoder().codes_of(find_character(model.charset(), text).value())[0];
  };
  // The network still ranks it, so no digit that is a hundredth as likely takes its place.
  ck_assert_int_eq(decoder.allowed_classes()[code_of("£")], 1);
  ck_assert_int_eq(decoder.allowed_classes()[code_of("O")], 0);
  ASSERT_TEXT(text_of(decoder.decode(scores_for(model, "£4.20"))), "4.20");
}
