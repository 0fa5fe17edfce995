// The targets for what training reads: ground truth and checkpoints.
#include "base/text_file.hpp"
#include "base/unicode.hpp"
#include "fuzz/targets.hpp"
#include "support/model_builder.hpp"
#include "train/learn/checkpoint.hpp"
#include "train/learn/checksum.hpp"
#include "train/model/byte_writer.hpp"
#include "train/model/model_file.hpp"
#include "train/model/start.hpp"
#include "train/model/vgsl.hpp"
#include "train/truth/bidi.hpp"
#include "train/truth/cut_line.hpp"
#include "train/truth/files.hpp"
#include "train/truth/lstmf.hpp"
#include "train/truth/page_truth.hpp"
#include "train/truth/transcription.hpp"

namespace recto::fuzz {
namespace {

using namespace train;

// So that a refusal of one part does not hide the next.
template <typename Parse>
void unless_refused(const Parse& parse) {
  try {
    parse();
  } catch (const Error& error) {
    if (error.status() == Status::internal) throw;
  }
}

void use_text(const std::string& text) {
  expect(is_utf8(text) && is_utf8(reading_order(display_order(text))), "a text is UTF-8");
}

void use_line(const AnnotatedLine& line) {
  static const Plane page(96, 64, 200);
  unless_refused([&] { cut_line({}, page, line.outline, line.baseline, 4); });
  unless_refused([&] { use_text(usable_transcription(line.text)); });
}

void use_lstmtraining_checkpoint(Input input) {
  static const std::vector<uint8_t> companion = test::build_model_file({.characters = "ab"});
  StartingModel start;
  start.components = find_components(companion);
  start.components.network = input;
  start.model = parse_components(start.components);

  // What was read can be written, and read again.
  const std::vector<uint8_t> network = network_component(float_weights(start), Precision::int8, {});
  start.components.network = network;
  expect(parse_components(start.components).contents.weights.layers.size() ==
             start.model.contents.weights.layers.size(),
         "a network keeps its layers");
}

// The input lacks the checksum, which a fuzzer would never hit on.
void use_own_checkpoint(Input input) {
  ByteWriter file;
  file.append(input);
  file.u32(checksum_of(input));
  const State state = parse_checkpoint(file.take(), "checkpoint", {}, tiny_weights());
  expect(state.best_row().lines >= 0 && !checkpoint_of({}, state).empty(), "a state can be used");
}

}  // namespace

FloatWeights tiny_weights() {
  return network_from_spec("[1,3,0,1 Ct3,3,1 Mp3,3 Lfys1 Lfx1 O1c1]", 2);
}

void truth(Input input) {
  unless_refused([&] {
    parse_lstmf(input, [](const LstmfLine& line) { use_text(usable_transcription(line.text)); });
  });
  unless_refused([&] {
    for (const AnnotatedPage& page :
         parse_page_truth(as_text(input)).value_or(std::vector<AnnotatedPage>{})) {
      for (const AnnotatedLine& line : page.lines) use_line(line);
    }
  });
  unless_refused([&] { parse_list(decode_text(as_text(input), "list")); });
  unless_refused([&] { use_text(usable_transcription(decode_text(as_text(input), "text"))); });
}

void checkpoint(Input input) {
  unless_refused([&] { use_own_checkpoint(input); });
  unless_refused([&] { use_lstmtraining_checkpoint(input); });
}

}  // namespace recto::fuzz
