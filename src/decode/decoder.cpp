#include "decode/decoder.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "decode/beam.hpp"
#include "decode/lexicon.hpp"
#include "decode/long_s.hpp"
#include "decode/tidy.hpp"
#include "decode/word_lists.hpp"
#include "decode/words.hpp"

namespace recto {
namespace {

std::vector<uint8_t> classes_of_allowed(const Model& model, const Alphabet& alphabet) {
  std::vector<uint8_t> allowed(size_t(model.weights().classes()));
  allowed[size_t(model.weights().null_class)] = 1;
  for (int id = 0; id < int(alphabet.size()); ++id) {
    if (!alphabet[id].allowed) continue;
    for (const uint16_t code : model.recoder().codes_of(id)) allowed[code] = 1;
  }
  if (std::ranges::count(allowed, 0) == 0) allowed.clear();
  return allowed;
}

}  // namespace

struct Decoder::Tables {
  Tables(Model source, const DecodeOptions& options)
      : model(std::move(source)),
        lexicon(model, options),
        allowed_classes(classes_of_allowed(model, lexicon.alphabet())),
        tidy{.line_height = model.weights().height,
             .language = model.language(),
             .has_ideographs = find_character(model.charset(), "。").has_value(),
             .any_character = options.whitelist.empty() && options.blacklist.empty(),
             .corrects_text = model.family().corrects_text} {}

  Model model;
  Lexicon lexicon;
  std::vector<uint8_t> allowed_classes;
  TidyOptions tidy;
};

Decoder::Decoder(const Model& model, const DecodeOptions& options)
    : tables_(std::make_shared<Tables>(model, options)) {}

std::vector<ErrorParts> Decoder::warnings(std::span<const Decoder> decoders,
                                          const DecodeOptions& options) {
  std::vector<const Alphabet*> alphabets;
  for (const Decoder& decoder : decoders) alphabets.push_back(&decoder.tables_->lexicon.alphabet());
  return skipped_entries(options.user_lists, alphabets);
}

std::span<const uint8_t> Decoder::allowed_classes() const { return tables_->allowed_classes; }

Reading Decoder::decode(const LineScores& scores, const Deadline& deadline) const {
  const std::vector<PathCode> path = best_path(scores, tables_->model.recoder(), tables_->lexicon,
                                               tables_->model.family().prior_divisor, deadline);
  Reading reading = words_of(path, scores, tables_->lexicon.alphabet());
  tidy(reading, tables_->tidy);
  return reading;
}

bool Decoder::is_word(std::string_view text) const {
  std::vector<int> ids;
  for (const char32_t c : code_points(text)) {
    ids.push_back(allowed_id(tables_->lexicon.alphabet(), to_utf8({&c, 1})));
    if (ids.back() == no_character) return false;
  }
  return tables_->lexicon.after_token(ids).known < TokenState::impossible;
}

void Decoder::restore_long_s(std::span<Reading> lines, int language) const {
  if (tables_->model.family().corrects_text)
    recto::restore_long_s(lines, language, tables_->lexicon);
}

}  // namespace recto
