#include "train/learn/checkpoint.hpp"

#include "support/check.hpp"
#include "train/learn/checksum.hpp"
#include "train/learn/small_network.hpp"
#include "train/model/byte_writer.hpp"

namespace recto::test {
namespace {

using namespace train;
using Bytes = std::vector<uint8_t>;

constexpr RunIdentity run{.start_checksum = 11, .lines_checksum = 22, .seed = 33, .epochs = 4};
constexpr RunIdentity gentle_run{11, 22, 33, 4, {0.002F, 0.0005F}, 0.3F};

// Laid out by the manual and not by the code under test. Users have such files: they never change.
Bytes file_of_version(uint32_t version) {
  ByteWriter out;
  for (const char letter : std::string_view("Recto checkpoint")) out.u8(uint8_t(letter));
  for (const uint32_t number : {version, 11U, 22U}) out.u32(number);
  out.u64(33);
  out.u32(4);
  if (version >= 2) {
    for (const float value : {0.002F, 0.0005F, 0.3F}) out.f32(value);
  }
  out.u64(113);
  out.u32(2);
  out.u64(0);
  for (const double value : {0.0, 0.0, 0.0, 0.0, 5.9}) out.f64(value);
  out.u64(900);
  for (const double value : {1.0, 20.5, 7.25, 4.5}) out.f64(value);
  const FloatWeights like = small_network();
  for (int array = 0; array < 5; ++array) {
    for_each_matrix(like, [&](const FloatMatrix& matrix) {
      out.i32(matrix.outputs);
      out.i32(matrix.inputs);
      for (size_t n = 0; n < matrix.values.size(); ++n) out.f32(float(1000 * array + n));
    });
  }
  Bytes bytes = out.take();
  ByteWriter seal;
  seal.append(bytes);
  seal.u32(checksum_of(bytes));
  return seal.take();
}

std::string refusal(const Bytes& bytes, const RunIdentity& identity = run) {
  return error_of([&] { parse_checkpoint(bytes, "x.checkpoint", identity, small_network()); })
      .what();
}

LOOP_TEST(every_version_opens_whole, 2) {
  const State state =
      parse_checkpoint(file_of_version(_i + 1), "", _i == 0 ? run : gentle_run, small_network());
  ck_assert_int_eq(state.updates, 113);
  ck_assert_int_eq(state.lines(), 900);
  ck_assert(state.log[0].eval_error == 5.9 && !state.log[1].eval_error);
  ck_assert(state.log[1].seconds == 20.5 && state.log[1].loss == 7.25);
  ck_assert_float_eq(state.weights.layers[5].matrices[0].values[7], 7);
  ck_assert_float_eq(state.momentum.layers[3].matrices[2].values[7], 1007);
  ck_assert_float_eq(state.variance.layers[1].matrices[0].values[7], 2007);
  ck_assert_float_eq(state.average.layers[0].matrices[0].values[7], 3007);
  ck_assert_float_eq(state.best.layers[5].matrices[0].values[7], 4007);
  ck_assert(checkpoint_of(gentle_run, state) == file_of_version(2));
}

TEST(damage_is_found_anywhere) {
  const Bytes good = file_of_version(1);
  for (size_t at = 0; at < good.size(); at += at < 64 ? 1 : 9973) {
    ASSERT_CONTAINS(refusal({good.begin(), good.begin() + ptrdiff_t(at)}), "x.checkpoint: ");
    Bytes changed = good;
    changed[at] ^= 1;
    ASSERT_CONTAINS(refusal(changed), "leave out --resume");
  }
}

TEST(a_later_version_asks_for_an_upgrade) {
  ASSERT_CONTAINS(refusal(file_of_version(3)), "upgrade");
}

TEST(another_runs_checkpoint_says_what_differs) {
  const Bytes bytes = file_of_version(1);
  ASSERT_CONTAINS(refusal(bytes, {0, 22, 33, 4}), "another model");
  ASSERT_CONTAINS(refusal(bytes, {11, 0, 33, 4}), "other lines");
  ASSERT_CONTAINS(refusal(bytes, {11, 22, 0, 4}), "with --seed 33");
  ASSERT_CONTAINS(refusal(bytes, {11, 22, 33, 0}), "with --epochs 4");
}

TEST(another_rate_or_distortion_is_refused) {
  const Bytes bytes = file_of_version(2);
  for (const LearningRate rate : {LearningRate{0.002F, 0}, LearningRate{0.005F, 0.0005F}}) {
    ASSERT_CONTAINS(refusal(bytes, {11, 22, 33, 4, rate, 0.3F}), "run with --rate 0.002,0.0005;");
  }
  ASSERT_CONTAINS(refusal(bytes, {11, 22, 33, 4, gentle_run.rate}), "run with --distortion 30;");
  ASSERT_CONTAINS(refusal(file_of_version(1), gentle_run), "with --rate 0.005,0 --distortion 100;");
}

TEST(the_later_of_two_equal_models_is_best) {
  State state = first_state(small_network());
  ck_assert_int_eq(state.best_row().lines, 0);
  state.log.clear();
  for (const double error : {5, 2, 3, 2, 4}) {
    state.log.push_back({.lines = std::ssize(state.log), .eval_error = error});
  }
  ck_assert_int_eq(state.best_row().lines, 3);
}

}  // namespace
}  // namespace recto::test
