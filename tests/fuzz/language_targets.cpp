// The targets for what describes a language: models, dictionaries and the user's hints.
#include <algorithm>

#include "base/unicode.hpp"
#include "decode/decoder.hpp"
#include "decode/reading_order.hpp"
#include "fuzz/targets.hpp"
#include "network/network.hpp"
#include "support/model_builder.hpp"

namespace recto::fuzz {
namespace {

// Two bytes a step: the likeliest class, and how sure that is.
LineScores scores_from(Input bytes, const Weights& weights) {
  constexpr size_t most_steps = 200;
  LineScores scores;
  for (size_t i = 0; i + 1 < bytes.size() && scores.size() < most_steps; i += 2) {
    const int doubt = bytes[i + 1];
    Step& step = scores.emplace_back(Step{int16_t(-64 * (255 - doubt)), 0, {}});
    for (int rank = 0; rank <= doubt % 3 && rank < weights.classes(); ++rank) {
      const int code = (bytes[i] + rank) % weights.classes();
      if (code == weights.null_class) continue;
      step.best[step.count++] = {uint16_t(code), int16_t(-8 * doubt - 512 * rank)};
    }
  }
  return scores;
}

void decode(const Decoder& decoder, const LineScores& scores) {
  Reading reading = decoder.decode(scores);
  decoder.restore_long_s({&reading, 1}, 0);
  for (const ReadWord& word : in_reading_order(reading, is_right_to_left({&reading, 1}))) {
    expect(!word.text().empty() && is_utf8(word.text()), "a word is UTF-8");
  }
}

}  // namespace

void model(Input input) {
  static const Kernels kernels = kernels_for(best_isa());
  const Model parsed = parse_model({input.begin(), input.end()}, "model");
  const Network network(parsed.weights(), kernels);
  const Decoder decoder(parsed, {});
  Strip strip{Plane(9, network.height(), 255)};
  for (int y = 0; y < network.height(); ++y) strip.pixels.row(y)[y % 9] = 0;
  decode(decoder, network.score({&strip, 1}, decoder.allowed_classes(), {})[0]);
  decode(decoder, scores_from(input.last(std::min<size_t>(input.size(), 32)), parsed.weights()));
}

void dictionary(Input input) {
  const auto contents = std::make_shared<Model::Contents>();
  std::string_view text = as_text(input);
  contents->charset = parse_charset(text);
  const int characters = int(contents->charset.size());
  ByteReader reader(input.last(text.size()), Status::bad_model, "a dictionary");
  contents->dictionaries = {.words = {reader, characters},
                            .numbers = {reader, characters},
                            .punctuation = {reader, characters}};
  contents->weights.height = 36;
  contents->weights.null_class = characters;
  contents->weights.layers = {{LayerKind::softmax, {{characters + 1, 0, {}, {}}}}};
  contents->recoder = Recoder::identity(characters, characters + 1);
  contents->profile = profile_of(":eng");
  decode(Decoder(Model(contents), {}), scores_from(reader.rest(), contents->weights));
}

void settings(Input input) {
  static const Model tiny = test::build_model({.characters = "abeAB012.-é\u05D0", .words = {"ab"}});
  program_settings(as_text(input));
  const ModelConfig config = parse_config(as_text(input));
  const std::string entries(as_text(input));
  const LineScores scores =
      scores_from(input.last(std::min<size_t>(input.size(), 32)), tiny.weights());
  const DecodeOptions options{
      .whitelist = config.whitelist, .blacklist = config.blacklist, .user_lists = {{entries}}};
  const Decoder decoder(tiny, options);
  decode(decoder, scores);
  for (const ErrorParts& warning : Decoder::warnings({&decoder, 1}, options)) {
    expect(is_utf8(warning.cause), "a warning is UTF-8");
  }
  decode(Decoder(tiny, {.user_lists = {{entries, true}}}), scores);
}

}  // namespace recto::fuzz
