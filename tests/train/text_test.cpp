// Transcriptions as people save them, and the order of right-to-left text.
#include <array>

#include "base/text_file.hpp"
#include "base/unicode.hpp"
#include "decode/alphabet.hpp"
#include "decode/reading_order.hpp"
#include "support/check.hpp"
#include "train/model/trainable_model.hpp"
#include "train/report/error_counter.hpp"
#include "train/truth/bidi.hpp"
#include "train/truth/files.hpp"
#include "train/truth/transcription.hpp"

namespace recto::train {
namespace {

using std::string_view_literals::operator""sv;

std::string transcription_in_file(std::string_view bytes) {
  return usable_transcription(decode_text(bytes, "a.gt.txt"));
}

constexpr std::array saved_forms{
    "Grüß dich"sv,
    "Grüß dich\n"sv,
    "\xEF\xBB\xBFGrüß dich\r\n"sv,
    "\r\n  Grüß \t dich \r\n\r\n"sv,
    "Gru\u0308ß\u00A0dich\r"sv,
    "\u200EGr\u00ADüß \u200B dich\x1A"sv,
    "\xFF\xFEG\0r\0\xFC\0\xDF\0 \0d\0i\0c\0h\0\r\0\n\0"sv,
    "\xFE\xFF\0G\0r\0\xFC\0\xDF\0 \0d\0i\0c\0h"sv,
};

LOOP_TEST(a_transcription_is_the_same_however_it_is_saved, saved_forms.size()) {
  ASSERT_TEXT(transcription_in_file(saved_forms[_i]), "Grüß dich");
}

TEST(what_is_printed_stays) {
  ASSERT_TEXT(transcription_in_file("ſchoͤn ﬁ ⸗ ²"), "ſchoͤn ﬁ ⸗ ²");
  ASSERT_TEXT(transcription_in_file("Zei\u00AD \n"), "Zei-");
  ASSERT_TEXT(transcription_in_file("می\u200Cروم"), "می\u200Cروم");
}

TEST(an_unusable_transcription_says_why) {
  const auto reason = [](std::string_view bytes) {
    return std::string(test::error_of([&] { transcription_in_file(bytes); }).what());
  };
  ASSERT_CONTAINS(reason(""), "is empty");
  ASSERT_CONTAINS(reason("\xEF\xBB\xBF \r\n"), "is empty");
  ASSERT_CONTAINS(reason("one\r\ntwo"), "several lines");
  ASSERT_CONTAINS(reason("one\rtwo"), "several lines");
  ASSERT_CONTAINS(reason("a\uFFFDb"), "U+FFFD");
  ASSERT_CONTAINS(reason("a\ab"), "U+0007");
  ASSERT_CONTAINS(reason(std::string(9000, 'a')), "too long");
}

TEST(a_list_is_the_same_however_it_is_saved) {
  const std::vector<std::string> paths{"a b.lstmf", "c.lstmf"};
  ck_assert(parse_list("a b.lstmf\nc.lstmf") == paths);
  ck_assert(parse_list("# Mine\n\"a b.lstmf\" \n\n c.lstmf\n") == paths);
}

// Capitals stand for Hebrew letters and an asterisk for a vowel point, so that this file shows the
// true order in every editor.
std::string hebrew(std::string_view text) {
  std::u32string codes = code_points(text);
  for (char32_t& code : codes) {
    if (code >= U'A' && code <= U'Z') code += 0x5D0 - U'A';
    if (code == U'*') code = 0x5B8;
  }
  return to_utf8(codes);
}

struct Orders {
  std::string_view read;
  std::string_view displayed;
};

constexpr auto orders = std::to_array<Orders>({
    {"plain (text) 12.", "plain (text) 12."},
    {"ABC DEF.", ".FED CBA"},
    {"ABC (DEF) G", "G )FED( CBA"},
    {"ABC 1,250 DEF 45%", "45% FED 1,250 CBA"},
    {"ABC word two DEF", "FED word two CBA"},
    {"gnu ABC DEF", "FED CBA gnu"},
    {"he said the word AB CD to them", "he said the word DC BA to them"},
    {"A*BC* DE", "ED *CB*A"},
    {"he said the word A*B* to them", "he said the word *B*A to them"},
});

LOOP_TEST(right_to_left_text_is_turned_and_turned_back, orders.size()) {
  ASSERT_TEXT(display_order(hebrew(orders[_i].read)), hebrew(orders[_i].displayed));
  ASSERT_TEXT(display_order(reading_order(hebrew(orders[_i].displayed))),
              hebrew(orders[_i].displayed));
}

LOOP_TEST(the_decoder_undoes_the_labels, orders.size()) {
  const std::string text = hebrew(orders[_i].read);
  TrainableModel trainable = TrainableModel::from_spec("[1,12,0,1 Ct3,3,2 Mp3,3 Lfys2 Lfx2 O1c1]");
  trainable.add_characters(text);
  const Model model = parse_model(trainable.serialise(trainable.weights(), Precision::int8), "new");
  const Alphabet alphabet = make_alphabet(model, {});

  std::vector<Reading> lines{Reading(1)};
  for (const int code : trainable.labels(text)) {
    const int id = model.recoder().character_at(model.recoder().child(Recoder::root, code));
    if (id == space_id) {
      lines[0].emplace_back();
    } else {
      ReadCharacter& character = lines[0].back().characters.emplace_back();
      character.text = alphabet[id].text;
      character.bidi = alphabet[id].bidi;
    }
  }
  std::string read;
  for (const ReadWord& word : in_reading_order(lines[0], is_right_to_left(lines))) {
    if (word.space_before) read += ' ';
    for (const ReadCharacter& character : word.characters) read += character.text;
  }
  ASSERT_TEXT(read, text);
}

TEST(direction_marks_steer_and_vanish) {
  ASSERT_TEXT(display_order(hebrew("ABC c++ DEF")), hebrew("FED ++c CBA"));
  ASSERT_TEXT(display_order(tidy_transcription(hebrew("ABC c++\u200E DEF"))),
              hebrew("FED c++ CBA"));
}

TEST(a_displayed_line_that_no_plain_text_gives_keeps_its_order) {
  const std::string displayed = hebrew("FED c++ 12 CBA %5");
  ASSERT_TEXT(display_order(tidy_transcription(reading_order(displayed))), displayed);
}

}  // namespace
}  // namespace recto::train
