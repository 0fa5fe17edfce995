#include "decode/decoder.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "decode/beam.hpp"
#include "decode/confidence.hpp"
#include "decode/identify.hpp"
#include "decode/lexicon.hpp"
#include "decode/long_s.hpp"
#include "decode/tidy.hpp"
#include "decode/word_lists.hpp"
#include "decode/words.hpp"
#include "model/built_in.hpp"

namespace recto {
namespace {

std::vector<uint8_t> classes_of_allowed(const Model& model, const Alphabet& alphabet) {
  std::vector<uint8_t> allowed(size_t(model.weights().classes()));
  allowed[size_t(model.weights().null_class)] = 1;
  for (int id = 0; id < int(alphabet.size()); ++id) {
    // Left to the search, a barred sign that is plainly printed gives way to nothing. Barred in
    // the network, £ would become its next best reading, which is a digit.
    const bool is_sign = model.family().multilingual && alphabet[id].script_mark == 0 &&
                         alphabet[id].kind == CharacterKind::symbol && alphabet[id].text != "|";
    if (!alphabet[id].allowed && !is_sign) continue;
    for (const uint16_t code : model.recoder().codes_of(id)) allowed[code] = 1;
  }
  if (std::ranges::count(allowed, 0) == 0) allowed.clear();
  return allowed;
}

std::vector<const NgramModel*> ngrams_of(const Model& model, std::span<const std::string> names) {
  std::vector<const NgramModel*> found;
  if (!model.family().multilingual) return found;
  for (const std::string& name : names) found.push_back(built_in_ngrams().find(name));
  if (!names.empty()) return found;
  for (const NgramModel& language : built_in_ngrams().languages()) found.push_back(&language);
  return found;
}

}  // namespace

struct Decoder::Tables {
  Tables(Model source, const DecodeOptions& options, std::span<const std::string> names)
      : model(std::move(source)),
        lexicon(model, options),
        allowed_classes(classes_of_allowed(model, lexicon.alphabet())),
        tidy{.line_height = model.weights().height,
             .language = model.language(),
             .has_ideographs = find_character(model.charset(), "。").has_value(),
             .any_character = options.whitelist.empty() && options.blacklist.empty(),
             .corrects_text = model.family().corrects_text},
        languages(ngrams_of(model, names)),
        weighs_spelling(options.word_dictionary) {}

  Model model;
  Lexicon lexicon;
  std::vector<uint8_t> allowed_classes;
  TidyOptions tidy;
  std::vector<const NgramModel*> languages;
  bool weighs_spelling;
};

Decoder::Decoder(const Model& model, const DecodeOptions& options,
                 std::span<const std::string> languages)
    : tables_(std::make_shared<Tables>(model, options, languages)) {}

std::span<const NgramModel* const> Decoder::languages() const { return tables_->languages; }

std::vector<int> Decoder::languages_of(std::span<const LineScores> lines) const {
  std::vector<Spelt> spelt;
  for (const LineScores& line : lines)
    spelt.push_back(spelt_words(line, tables_->model.recoder(), tables_->lexicon.alphabet()));
  return identify_languages(spelt, tables_->languages);
}

std::vector<ErrorParts> Decoder::warnings(std::span<const Decoder> decoders,
                                          const DecodeOptions& options) {
  std::vector<const Alphabet*> alphabets;
  for (const Decoder& decoder : decoders) alphabets.push_back(&decoder.tables_->lexicon.alphabet());
  return skipped_entries(options.user_lists, alphabets);
}

std::span<const uint8_t> Decoder::allowed_classes() const { return tables_->allowed_classes; }

Reading Decoder::decode(const LineScores& scores, const Deadline& deadline, int language) const {
  if (tables_->model.family().multilingual) {
    const NgramPrior prior(tables_->lexicon.alphabet(), tables_->lexicon.user_entries(),
                           tables_->weighs_spelling ? languages()[size_t(language)] : nullptr,
                           built_in_calibration.costs);
    Reading reading = words_of(best_path(scores, tables_->model.recoder(), prior, deadline), scores,
                               prior.alphabet(), Emission::leading);
    calibrate(reading, built_in_calibration.confidence);
    return reading;
  }
  const std::vector<PathCode> path = best_path(scores, tables_->model.recoder(), tables_->lexicon,
                                               tables_->model.family().prior_divisor, deadline);
  Reading reading = words_of(path, scores, tables_->lexicon.alphabet());
  tidy(reading, tables_->tidy);
  return reading;
}

bool Decoder::is_word(std::string_view text, std::string_view language) const {
  if (tables_->model.family().multilingual) {
    const NgramModel* const spelling = built_in_ngrams().find(language);
    return spelling != nullptr && is_plausible(spelt_words(text), *spelling);
  }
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
  if (tables_->model.family().multilingual &&
      allowed_id(tables_->lexicon.alphabet(), "f") != no_character)
    drop_stray_long_s(lines, language);
}

}  // namespace recto
