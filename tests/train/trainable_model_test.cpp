// Models in and out of training.
#include "train/model/trainable_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/byte_reader.hpp"
#include "model/file_format.hpp"
#include "support/model_builder.hpp"
#include "support/scratch.hpp"
#include "support/wear.hpp"
#include "train/model/vgsl.hpp"

namespace recto::train {
namespace {

using Codes = std::vector<int>;

TrainableModel from_bytes(std::span<const uint8_t> file) {
  return TrainableModel::from_file(test::Scratch().write("start.traineddata", as_text(file)), {});
}

Model finished(const TrainableModel& trainable) {
  return parse_model(trainable.serialise(trainable.weights(), Precision::int8), "new");
}

std::vector<float> softmax_row(const TrainableModel& trainable, int index) {
  const FloatMatrix& softmax = trainable.weights().layers.back().matrices[0];
  const auto start = softmax.values.begin() + ptrdiff_t{index} * (softmax.inputs + 1);
  return {start, start + softmax.inputs + 1};
}

const CharsetEntry& entry_of(const Model& model, std::string_view text) {
  return model.charset().at(size_t(find_character(model.charset(), text).value()));
}

// A model builder's "abc" has the classes 1 to 3, and the blank 4.
TrainableModel abc(test::ModelRecipe recipe = {}) {
  recipe.characters = "abc";
  return from_bytes(test::build_model_file(recipe));
}

LOOP_TEST(stored_weights_become_real, 3) {
  const TrainableModel trainable = abc({.floats = _i == 1, .embedded = _i == 2});
  ASSERT_TEXT(spec_of(trainable.weights()), "[1,36,0,1 Ct3,3,16 Mp3,3 Lfys16 Lfx32 Lrx16 O1c5]");
  ck_assert_int_eq(trainable.weights().null_class, 4);
  ck_assert_float_eq_tol(trainable.weights().layers[3].matrices[3].values[12], -0.04F, 1e-8F);
  ck_assert((trainable.labels("ab ca") == Codes{1, 2, 0, 3, 1}));
  ck_assert_int_eq(finished(trainable).charset().size(), 6);
}

TEST(a_float_file_keeps_every_bit_and_an_int8_file_rounds) {
  const TrainableModel start = abc();
  FloatWeights weights = start.weights();
  std::vector<float>& values = weights.layers[2].matrices[2].values;
  std::ranges::copy(std::array{1.27F, 0.123456789F, -0.0151F, 1e-20F}, values.begin());

  const std::vector<uint8_t> file = start.serialise(weights, Precision::float32);
  const TrainableModel again = from_bytes(file);
  ck_assert(again.weights().layers[2].matrices[2].values == values);
  ck_assert(again.serialise(again.weights(), Precision::float32) == file);

  const Model model = parse_model(start.serialise(weights, Precision::int8), "new");
  const Matrix& rounded = model.weights().layers[2].matrices[2];
  ck_assert(std::ranges::equal(rounded.values.first(4), std::array{127, 12, -2, 0}));
  ck_assert_double_eq_tol(rounded.scales[0], 0.01, 1e-9);

  values[0] = NAN;
  ASSERT_CONTAINS(test::error_of([&] { (void)start.serialise(weights, Precision::int8); }).what(),
                  "overflowed");
}

std::vector<FloatMatrix*> matrices_of(FloatWeights& weights) {
  std::vector<FloatMatrix*> all;
  for_each_matrix(weights, [&](FloatMatrix& matrix) { all.push_back(&matrix); });
  return all;
}

TrainableModel any_model(test::Dice& dice, const std::string& text) {
  const auto cells = [&] { return std::to_string(dice.between(1, 40)); };
  std::string spec = "[1," + std::to_string(dice.between(3, 64)) + ",0,1 Ct3,3,";
  spec += cells() + " Mp3,3 Lfys";
  spec += cells();
  const bool strided = dice.between(0, 1) == 0;
  if (strided) spec = "[1,12,0,1 Cr4,5,16,2,3 Cr3,3,32,2,1 Cr2,1,16";
  for (int layers = dice.between(0, 4); layers > 0; --layers) {
    spec += dice.between(0, 1) == 0 ? " Lfx" : " Lrx";
    spec += cells();
  }
  TrainableModel trainable = TrainableModel::from_spec(spec + (strided ? " Os1c1]" : " O1c1]"));
  trainable.add_characters(text);
  return trainable;
}

// The number of the turn is the seed.
LOOP_TEST(any_model_survives_being_written_and_read, 20) {
  constexpr std::array letters{"a", "Z", "7", "(", "#", "ſ", "é", "ἄ", "ש", "中", "한", "𝔄", "a b"};
  test::Dice dice(_i);
  std::string text;
  for (int count = dice.between(1, 12); count > 0; --count) {
    text += letters.at(dice.between(0, letters.size() - 1));
  }
  const TrainableModel trainable = any_model(dice, text);
  FloatWeights written = trainable.weights();
  for (FloatMatrix* matrix : matrices_of(written)) {
    for (float& value : matrix->values) value = float(dice.between(-30'000, 30'000)) / 10'000;
  }

  for (const Precision precision : {Precision::float32, Precision::int8}) {
    const TrainableModel again = from_bytes(trainable.serialise(written, precision));
    FloatWeights read = again.weights();
    ASSERT_TEXT(spec_of(read), spec_of(written));
    ck_assert_int_eq(read.null_class, written.null_class);
    ck_assert(!trainable.labels(text).empty());
    ck_assert(again.labels(text) == trainable.labels(text));
    // The integers of a strided network have a mean size of 10, or more if that is the largest.
    const int steps = written.strided_convolutions().empty() ? 127 : 10;
    const float half_a_step = precision == Precision::float32 ? 0 : 3.001F / float(steps) / 2;
    const auto is_kept = [&](const FloatMatrix* before, const FloatMatrix* after) {
      return std::ranges::equal(before->values, after->values,
                                [&](float a, float b) { return std::abs(a - b) <= half_a_step; });
    };
    ck_assert(std::ranges::equal(matrices_of(written), matrices_of(read), is_kept));
  }
}

TEST(only_a_strided_network_gets_small_integers) {
  const auto mean_size = [](const char* spec) {
    TrainableModel trainable = TrainableModel::from_spec(spec);
    trainable.add_characters("ab");
    FloatWeights weights = trainable.weights();
    for (FloatMatrix* matrix : matrices_of(weights)) {
      for (size_t i = 0; i < matrix->values.size(); ++i) matrix->values[i] = i % 2 == 0 ? 1 : -1;
    }
    const Model model = parse_model(trainable.serialise(weights, Precision::int8), "small");
    return std::abs(model.weights().layers.back().matrices[0].values[0]);
  };
  ck_assert_int_eq(mean_size("[1,12,0,1 Cr4,5,16,2,3 Cr3,3,32,2,1 Cr2,1,16 Lfx16 Os1c1]"), 9);
  ck_assert_int_eq(mean_size("[1,36,0,1 Ct3,3,16 Mp3,3 Lfys16 Lfx16 O1c1]"), 127);
}

TEST(new_characters_keep_old_classes_and_the_dictionaries) {
  TrainableModel trainable = abc({.words = {"cab"}, .config = "tessedit_load_sublangs xyz\n"});
  const std::vector<float> old_softmax = trainable.weights().layers.back().matrices[0].values;
  ASSERT_CONTAINS(test::error_of([&] { (void)trainable.labels("aſ"); }).what(), "'ſ' (U+017F)");
  trainable.add_characters("aſ A(7");
  trainable.add_characters("ſ) ﬁ");

  ck_assert(
      (trainable.new_characters() == std::vector<std::string>{"ſ", "A", "(", "7", ")", "f", "i"}));
  ck_assert((trainable.labels("aſ ﬁ") == Codes{1, 5, 0, 10, 11}));
  ck_assert(std::equal(old_softmax.begin(), old_softmax.end(),
                       trainable.weights().layers.back().matrices[0].values.begin()));

  const Model model = finished(trainable);
  ck_assert_int_eq(model.weights().classes(), 12);
  ck_assert_int_eq(model.weights().null_class, 4);
  ck_assert(model.dictionaries().words.contains(std::array{5, 3, 4}));
  ASSERT_TEXT(model.config().sublanguages, "xyz");
  ck_assert(entry_of(model, "ſ").lower && entry_of(model, "A").upper && entry_of(model, "7").digit);
  ck_assert(entry_of(model, "(").punctuation && !entry_of(model, "(").letter);
  ASSERT_TEXT(model.charset()[entry_of(model, "A").other_case].text, "a");
  ASSERT_TEXT(model.charset()[entry_of(model, "(").mirror].text, ")");
}

TEST(a_new_class_starts_below_its_lookalike_or_at_the_mean) {
  TrainableModel trainable = abc();
  trainable.add_characters("çἄ§");
  for (const auto& [added, known] : {std::pair{5, 3}, std::pair{6, 1}}) {
    std::vector<float> expected = softmax_row(trainable, known);
    expected.back() -= 2;
    ck_assert(softmax_row(trainable, added) == expected);
  }
  // The first column of the five rows is -5, 1, -4, 2 and -3 hundredths.
  ck_assert_float_eq_tol(softmax_row(trainable, 7)[0], -0.018F, 1e-7F);
}

TEST(hangul_syllables_share_their_parts) {
  TrainableModel trainable = abc();
  trainable.add_characters("한하");
  ck_assert((trainable.labels("한하") == Codes{5, 6, 7, 5, 6}));
  const Model model = finished(trainable);
  const int id = find_character(model.charset(), "하").value();
  ck_assert(std::ranges::equal(model.recoder().codes_of(id), std::array{5, 6}));
}

TEST(settings_give_way_to_what_is_taught) {
  TrainableModel trainable =
      abc({.config = "# Mine\ntessedit_char_blacklist b|\ntessedit_char_whitelist a"});
  trainable.add_characters("b 中");
  const std::vector<uint8_t> file = trainable.serialise(trainable.weights(), Precision::int8);
  ASSERT_TEXT(as_text(find_components(file).config),
              "# Mine\ntessedit_char_blacklist |\ntessedit_char_whitelist ab中\n"
              "preserve_interword_spaces 1\n");
  ck_assert(entry_of(finished(trainable), "中").unspaced);
}

TEST(a_bare_network_finds_its_characters_where_tesstrain_keeps_them) {
  const TrainableModel start = abc();
  const std::vector<uint8_t> file = start.serialise(start.weights(), Precision::float32);
  test::Scratch scratch;
  const std::string checkpoint =
      scratch.write("my_font/checkpoints/my_font_2.5_10_20.checkpoint",
                    std::string(as_text(find_components(file).network)) + "the trainer's state");
  const auto reason = [&](const std::string& companion) {
    return std::string(
        test::error_of([&] { TrainableModel::from_file(checkpoint, {}, companion); }).what());
  };
  ASSERT_CONTAINS(reason(""), "give --traineddata");
  const std::vector<uint8_t> other = test::build_model_file({.characters = "ab"});
  ASSERT_CONTAINS(reason(scratch.write("other.traineddata", as_text(other))), "does not belong");

  scratch.write("my_font/my_font.traineddata", as_text(file));
  ck_assert(
      TrainableModel::from_file(checkpoint, {}).serialise(start.weights(), Precision::float32) ==
      file);
}

TEST(a_network_is_made_from_its_description) {
  TrainableModel trainable =
      TrainableModel::from_spec("1,48,0,1[Ct3,3,8Mp3,3 Lfys12 Lrx20  Lfx24 O1c###]\n");
  trainable.add_characters("b a");
  ck_assert((trainable.labels("a b") == Codes{3, 0, 2}));
  const TrainableModel again =
      from_bytes(trainable.serialise(trainable.weights(), Precision::int8));
  ASSERT_TEXT(spec_of(again.weights()), "[1,48,0,1 Ct3,3,8 Mp3,3 Lfys12 Lrx20 Lfx24 O1c4]");
  ck_assert_int_eq(again.weights().null_class, 1);
  // 160 + 12,480 + 55,680 + 74,112 + 221,952, and 193 for each class.
  ck_assert_int_eq(parameter_count(TrainableModel::from_spec(default_network).weights()), 364'770);
}

TEST(new_classes_go_before_the_styles) {
  TrainableModel trainable = TrainableModel::from_spec("[1,4,0,1 Cr4,3,16,1,3 Os1c1]", "deu");
  FloatWeights weights = trainable.weights();
  weights.layers.back().matrices[0].row(2).back() = 7;
  trainable = from_bytes(trainable.serialise(weights, Precision::float32));
  trainable.add_characters("ab");
  weights = trainable.weights();
  ASSERT_TEXT(spec_of(weights), "[1,4,0,1 Cr4,3,16,1,3 Os1c4]");
  ck_assert_float_eq(weights.layers.back().matrices[0].row(4).back(), 7);
  ck_assert(as_text(trainable.serialise(weights, Precision::int8)).ends_with(":deu:recto-train"));
}

constexpr auto refused_networks = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"", "ends where Recto needs a batch size"},
    {"[1,0,0,1 Ct3,3,16", "a line height from 3 to 256"},
    {"[1,36,0,3 Ct3,3,16", "',0,3' where Recto needs ,0,1"},
    {"[1,36,0,1 Cs5,5,16 Mp3,3", "'Cs5,5,16' where Recto needs Ct3,3,N Mp3,3 or CrY,X,N,SY,SX"},
    {"[1,8,0,1 Cr8,5,16 O1c1]", "other than 3 in the first convolution"},
    {"[1,8,0,1 Cr9,5,16,1,3 O1c1]", "taller than its input"},
    {"[1,8,0,1 Cr8,5,20,1,3 O1c1]", "no multiple of 16"},
    {"[1,8,0,1 Cr4,5,16,2,3 Lfx8 O1c1]", "leave more than one row"},
    {"[1,8,0,1 Cr8,5,16,1,3 Lfx8 Cr1,3,16 O1c1]", "'Cr1,3,16' where Recto needs LfxN"},
    {"[1,36,0,1 Ct3,3,16 Lfys48", "'Lfys48' where Recto needs Mp3,3"},
    {"[1,36,0,1 Ct3,3,16 Mp3,3 Lfx96", "'Lfx96' where Recto needs LfysN"},
    {"[1,9,0,1 Ct3,3,1 Mp3,3 Lfys1 Lfx1 Lfx1 Lfx1 Lfx1 Lfx1 Lfx1 Lfx1 Lfx1 Lfx9",
     "'Lfx9' where Recto needs O1cN"},
    {"[1,36,0,1 Ct3,3,16 Mp3,3 Lfys48 Lbx96 O1c1]",
     "'Lbx96' where Recto needs LfxN or LrxN or O1cN"},
    {"[1,36,0,1 Ct3,3,16 Mp3,3 Lfys48 Lfx99999999999 O1c1]", "outputs from 1 to 2048"},
    {"[1,36,0,1 Ct3,3,16 Mp3,3 Lfys48 Lfx96 O1s1]",
     "'O1s1]' where Recto needs LfxN or LrxN or O1cN"},
    {"[1,36,0,1 Ct3,3,16 Mp3,3 Lfys48 Lfx96 O1c1] x", "'x' where Recto needs the end"},
});

LOOP_TEST(a_network_that_recto_cannot_run_is_refused, refused_networks.size()) {
  const Error error =
      test::error_of([_i] { TrainableModel::from_spec(refused_networks[_i].first); });
  ASSERT_CONTAINS(error.what(), refused_networks[_i].second);
}

}  // namespace
}  // namespace recto::train
