#include "train/learn/checkpoint.hpp"

#include <cmath>
#include <sstream>

#include "base/byte_reader.hpp"
#include "train/learn/checksum.hpp"
#include "train/model/byte_writer.hpp"

namespace recto::train {
namespace {

constexpr std::string_view signature = "Recto checkpoint";
constexpr uint32_t version = 2;
constexpr size_t checksum_size = 4;
constexpr const char* start_again = "leave out --resume to start again";

// In the order of the file.
constexpr FloatWeights State::*arrays[] = {&State::weights, &State::momentum, &State::variance,
                                           &State::average, &State::best};

[[noreturn]] void damaged() { throw Error(Status::bad_model, "the checkpoint is damaged"); }

void write_weights(ByteWriter& out, const FloatWeights& weights) {
  for_each_matrix(weights, [&](const FloatMatrix& matrix) {
    out.i32(matrix.outputs);
    out.i32(matrix.inputs);
    for (const float value : matrix.values) out.f32(value);
  });
}

FloatWeights read_weights(ByteReader& in, FloatWeights like) {
  for_each_matrix(like, [&](FloatMatrix& matrix) {
    if (in.i32() != matrix.outputs || in.i32() != matrix.inputs) damaged();
    for (float& value : matrix.values) {
      value = in.f32();
      if (!std::isfinite(value)) damaged();
    }
  });
  return like;
}

void write_log(ByteWriter& out, const std::vector<LogRow>& log) {
  out.u32(uint32_t(log.size()));
  for (const LogRow& row : log) {
    out.u64(uint64_t(row.lines));
    for (const double value : {row.epoch, row.seconds, row.loss, row.train_error}) out.f64(value);
    if (&row != &log.back()) out.f64(*row.eval_error);
  }
}

int64_t read_count(ByteReader& in) {
  const uint64_t count = in.u64();
  if (count >> 48 != 0) damaged();
  return int64_t(count);
}

std::vector<LogRow> read_log(ByteReader& in) {
  std::vector<LogRow> log;
  for (uint32_t left = in.u32(); left > 0; --left) {
    LogRow& row = log.emplace_back();
    row.lines = read_count(in);
    for (double* value : {&row.epoch, &row.seconds, &row.loss, &row.train_error}) *value = in.f64();
    if (left > 1) row.eval_error = in.f64();
  }
  if (log.empty()) damaged();
  return log;
}

void check_identity(ByteReader& in, uint32_t file_version, const RunIdentity& run) {
  const auto differs = [](const std::string& how) {
    throw Error(Status::argument, "the checkpoint is from a run " + how,
                "repeat that run's command, or " + std::string(start_again));
  };
  if (in.u32() != run.start_checksum) differs("that started from another model");
  if (in.u32() != run.lines_checksum) differs("on other lines");
  if (const uint64_t seed = in.u64(); seed != run.seed) {
    differs("with --seed " + std::to_string(seed));
  }
  if (const uint32_t epochs = in.u32(); epochs != run.epochs) {
    differs(epochs == 0 ? "without --epochs" : "with --epochs " + std::to_string(epochs));
  }
  // Version 1 is from before these two options, and its runs had their defaults.
  const bool has_them = file_version >= 2;
  const LearningRate rate = has_them ? LearningRate{in.f32(), in.f32()} : LearningRate{0.005F, 0};
  const float distortion = has_them ? in.f32() : 1;
  std::ostringstream options;
  if (rate.first != run.rate.first || rate.last != run.rate.last) {
    options << " --rate " << rate.first << ',' << rate.last;
  }
  if (distortion != run.distortion) options << " --distortion " << distortion * 100;
  if (!options.str().empty()) differs("with" + options.str());
}

State read_checkpoint(std::span<const uint8_t> bytes, const RunIdentity& run,
                      const FloatWeights& like) {
  if (!as_text(bytes).starts_with(signature)) {
    throw Error(Status::bad_model, "it is not a checkpoint of recto-train");
  }
  ByteReader in(bytes.subspan(signature.size()), Status::bad_model, "the checkpoint");
  const uint32_t file_version = in.u32();
  if (file_version > version)
    throw Error(Status::unsupported, "the checkpoint is from a later Recto",
                "upgrade, or " + std::string(start_again));
  const std::span<const uint8_t> checked = bytes.first(bytes.size() - checksum_size);
  if (checksum_of(checked) != load_little_endian<uint32_t>(&bytes[checked.size()])) damaged();

  check_identity(in, file_version, run);
  State state;
  state.updates = read_count(in);
  state.log = read_log(in);
  for (const auto array : arrays) state.*array = read_weights(in, like);
  if (in.rest().size() != checksum_size) damaged();
  return state;
}

}  // namespace

uint32_t checksum_of(const FloatWeights& weights) {
  ByteWriter out;
  out.i32(weights.height);
  // The sizes of the matrices tell all kinds of layer apart, except for these two.
  for (const FloatLayer& layer : weights.layers) {
    if (layer.kind == LayerKind::forward_lstm) out.u8(0);
    if (layer.kind == LayerKind::reverse_lstm) out.u8(1);
  }
  write_weights(out, weights);
  return checksum_of(out.take());
}

std::vector<uint8_t> checkpoint_of(const RunIdentity& run, const State& state) {
  ByteWriter out;
  for (const char letter : signature) out.u8(uint8_t(letter));
  out.u32(version);
  out.u32(run.start_checksum);
  out.u32(run.lines_checksum);
  out.u64(run.seed);
  out.u32(run.epochs);
  for (const float value : {run.rate.first, run.rate.last, run.distortion}) out.f32(value);
  out.u64(uint64_t(state.updates));
  write_log(out, state.log);
  for (const auto array : arrays) write_weights(out, state.*array);

  std::vector<uint8_t> bytes = out.take();
  const uint32_t checksum = checksum_of(bytes);
  for (size_t n = 0; n < checksum_size; ++n) bytes.push_back(uint8_t(checksum >> 8 * n));
  return bytes;
}

State parse_checkpoint(std::span<const uint8_t> bytes, const std::string& name,
                       const RunIdentity& run, const FloatWeights& like) {
  try {
    return read_checkpoint(bytes, run, like);
  } catch (const Error& error) {
    throw error.in_file(name).with_remedy(start_again);
  }
}

}  // namespace recto::train
