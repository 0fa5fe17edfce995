#include "decode/decoder.hpp"

#include <algorithm>

#include "decode/alphabet.hpp"
#include "decode/beam.hpp"
#include "decode/letters.hpp"
#include "decode/lexicon.hpp"

namespace recto {
namespace {

std::vector<uint8_t> classes_of_allowed(const Model& model, const Alphabet& alphabet) {
  std::vector<uint8_t> allowed(size_t(model.weights().softmax.outputs));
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
        alphabet(make_alphabet(model, options)),
        lexicon(alphabet, model.dictionaries(), options),
        allowed_classes(classes_of_allowed(model, alphabet)) {}

  Model model;
  Alphabet alphabet;
  Lexicon lexicon;
  std::vector<uint8_t> allowed_classes;
};

Decoder::Decoder(const Model& model, const DecodeOptions& options)
    : tables_(std::make_shared<Tables>(model, options)) {}

std::span<const uint8_t> Decoder::allowed_classes() const { return tables_->allowed_classes; }

Reading Decoder::decode(const LineScores& scores) const {
  const Alphabet& alphabet = tables_->alphabet;
  std::vector<Letter> letters = place_letters(
      best_path(scores, tables_->model.recoder(), alphabet, tables_->lexicon), scores);
  return cut_into_words(letters, alphabet);
}

}  // namespace recto
