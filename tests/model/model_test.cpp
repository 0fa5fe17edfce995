#include "model/model.hpp"

#include <algorithm>
#include <filesystem>

#include "decode/decoder.hpp"
#include "support/check.hpp"
#include "support/model_builder.hpp"
#include "support/models.hpp"

using namespace recto;
using namespace recto::test;

namespace {

bool has_word(const Model& model, std::string_view word) {
  std::vector<int> ids;
  for (const char letter : word) ids.push_back(*find_character(model.charset(), {&letter, 1}));
  return model.dictionaries().words.contains(ids);
}

Error error_for(std::string_view file) {
  return error_of([&] { parse_model({file.begin(), file.end()}, "x.traineddata"); });
}

}  // namespace

LOOP_TEST(a_model_gives_back_what_was_written, 2) {
  const Model model = build_model({.characters = "aAb1(",
                                   .words = {"ab", "abba", "b"},
                                   .config = "# A note.\r\ntessedit_char_blacklist\t1 \r\nother 2",
                                   .embedded = _i == 1});
  const Weights& weights = model.weights();
  ck_assert_int_eq(weights.height, 36);
  ck_assert_int_eq(weights.layers[0].matrices[0].values[3], -2);
  ck_assert(weights.layers[0].matrices[0].scales[15] == 0.01);
  using enum LayerKind;
  ck_assert(std::ranges::equal(
      weights.layers, std::array{convolution, column_lstm, forward_lstm, reverse_lstm, softmax}, {},
      &Layer::kind));
  ck_assert_int_eq(weights.layers[3].matrices[3].inputs, 48);
  ck_assert_int_eq(weights.null_class, 6);

  const Charset& charset = model.charset();
  ASSERT_TEXT(charset[space_id].text, " ");
  ck_assert(charset[1].text.empty() && charset[2].text.empty());
  ck_assert(charset[4].upper && charset[4].other_case == 3 && charset[6].digit &&
            charset[7].punctuation);
  ck_assert(has_word(model, "ab") && has_word(model, "abba") && has_word(model, "b"));
  ck_assert(!has_word(model, "abb") && !has_word(model, "ba") && !has_word(model, "A"));
  ASSERT_TEXT(model.config().blacklist, "1");
}

TEST(float_weights_are_rounded_to_the_largest_of_their_row) {
  const Model model = build_model({.floats = true});
  const Matrix& matrix = model.weights().layers[0].matrices[0];
  const std::vector<int8_t> row{-127, -102, -76, -51, -25, 0, 25, 51, 76, 102};
  ck_assert(std::ranges::equal(matrix.values.first(10), row));
  ck_assert_double_eq_tol(matrix.scales[0], 0.05 / 127, 1e-15);
}

TEST(a_sequence_of_codes_may_begin_a_longer_one) {
  const Model model = build_model({.characters = "礼祀", .codes = {{1, 2}, {1, 2, 3}}});
  const Recoder& recoder = model.recoder();
  const int node = recoder.child(recoder.child(Recoder::root, 1), 2);
  ck_assert(recoder.character_at(node) == 3 && recoder.continues(node));
  ck_assert_int_eq(recoder.character_at(recoder.child(node, 3)), 4);
  ck_assert_int_eq(recoder.child(node, 1), Recoder::none);
}

TEST(a_model_cut_short_anywhere_is_refused) {
  const std::vector<uint8_t> file = build_model_file({.characters = "ab", .words = {"ab"}});
  for (size_t size = 0; size < file.size(); size += size + 300 < file.size() ? 37 : 1) {
    const Error error = error_for(as_text(std::span(file).first(size)));
    ck_assert(error.status() == Status::bad_model);
    ASSERT_CONTAINS(error.what(), "x.traineddata: ");
  }
}

// Under a sanitizer this also shows that no damage leads outside the file.
TEST(a_damaged_model_is_refused_or_usable) {
  const std::vector<uint8_t> file = build_model_file(
      {.characters = "ab1.", .words = {"ab", "ba"}, .numbers = {" "}, .punctuation = {" ."}});
  const Step unsure{.null_log_p = -900, .count = 3, .best = {{{1, -900}, {2, -2000}, {3, -3000}}}};
  int refused = 0;
  for (size_t at = 0; at < file.size(); at += at < 1000 || at + 600 > file.size() ? 1 : 41) {
    for (const int mask : {0x01, 0x80, 0xFF}) {
      std::vector<uint8_t> damaged = file;
      damaged[at] ^= mask;
      try {
        (void)Decoder(parse_model(damaged, "x"), {}).decode(LineScores(8, unsure));
      } catch (const Error& error) {
        ck_assert(error.status() == Status::bad_model || error.status() == Status::unsupported);
        ++refused;
      }
    }
  }
  ck_assert_int_gt(refused, 1000);
}

TEST(what_was_downloaded_instead_of_a_model_is_named) {
  ASSERT_CONTAINS(error_for("\n\n<!DOCTYPE html>").what(), "a web page");
  ASSERT_CONTAINS(error_for("version https://git-lfs").what(), "Git LFS");
  ASSERT_CONTAINS(error_for("PK\x03\x04 zip").what(), "archive");
  ASSERT_TEXT(error_for("plain text").what(),
              "x.traineddata: it is not a .traineddata file; install or download the model again");
}

// A node that no layer has, and one that cannot follow the column LSTM.
LOOP_TEST(an_unusual_network_is_unsupported, 2) {
  const char* const node = _i == 0 ? "LSTMSoftmax" : "SummLSTM";
  const Error error = error_of([&] { build_model({.first_line_layer = node}); });
  ck_assert(error.status() == Status::unsupported);
  ASSERT_CONTAINS(error.what(), node);
}

TEST(the_table_of_layers_is_in_the_order_of_their_kinds) {
  for (size_t n = 0; n < layer_types.size(); ++n) ck_assert_uint_eq(size_t(layer_types[n].kind), n);
}

TEST(the_orientation_model_has_no_network) {
  const std::string path = installed_model_path("osd");
  ASSERT_CONTAINS(error_of([&] { load_model(path, {}); }).what(), "no LSTM network");
}

TEST(the_english_model_loads_within_its_limit) {
  const std::string path = installed_model_path("eng");
  const Model model = load_model(path, {});
  ASSERT_TEXT(model.language().name, "eng");
  ck_assert(has_word(model, "recto") && !has_word(model, "qzx"));
  const Error error = error_of([&] { load_model(path, {.model_bytes = 1000}); });
  ck_assert(error.status() == Status::limit);
  ck_assert_int_eq(error.parts().excess->need, std::filesystem::file_size(path));
}
