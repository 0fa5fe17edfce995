#include "decode/decoder.hpp"

#include <algorithm>

#include "decode/alphabet.hpp"
#include "decode/beam.hpp"
#include "decode/familiar_words.hpp"
#include "decode/letters.hpp"
#include "decode/lexicon.hpp"
#include "decode/tidy.hpp"
#include "decode/user_entries.hpp"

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

Dictionaries chosen(const Dictionaries& all, const DecodeOptions& options) {
  return {.words = options.word_dictionary ? all.words : Dawg{},
          .numbers = options.number_dictionary ? all.numbers : Dawg{},
          .punctuation = options.punctuation_dictionary ? all.punctuation : Dawg{}};
}

}  // namespace

// What holds for every page.
struct Decoder::Tables {
  Tables(Model source, const DecodeOptions& options)
      : model(std::move(source)),
        alphabet(make_alphabet(model, options)),
        speller(alphabet),
        dictionaries(chosen(model.dictionaries(), options)),
        user(user_entries(alphabet, speller, options)),
        common(common_words(options.word_dictionary ? model.language() : "", alphabet, speller)),
        allowed_classes(classes_of_allowed(model, alphabet)),
        tidy{.line_height = model.weights().height,
             .english = model.language() == "eng" || model.language() == "Latin",
             .square_script = find_character(model.charset(), "。").has_value(),
             .any_character = options.whitelist.empty() && options.blacklist.empty()} {}

  Model model;
  Alphabet alphabet;
  Speller speller;
  Dictionaries dictionaries;
  EntryTrie user;
  EntryTrie common;
  std::vector<uint8_t> allowed_classes;
  TidyOptions tidy;
};

Decoder::Decoder(const Model& model, const DecodeOptions& options)
    : tables_(std::make_shared<Tables>(model, options)),
      lexicon_(std::make_shared<Lexicon>(tables_->alphabet, tables_->dictionaries, tables_->user,
                                         tables_->common)) {}

std::span<const uint8_t> Decoder::allowed_classes() const { return tables_->allowed_classes; }

Reading Decoder::decode(const LineScores& scores) const {
  const std::vector<PathCode> path = best_path(scores, tables_->model.recoder(), *lexicon_);
  Reading reading = cut_into_words(place_letters(path, scores), tables_->alphabet);
  tidy(reading, tables_->tidy);
  return reading;
}

Decoder Decoder::for_page(std::span<const Reading> lines) const {
  const Tables& tables = *tables_;
  Alphabet alphabet = tables.alphabet;
  EntryTrie words = tables.common;
  const Dawg& dictionary = tables.dictionaries.words;
  if (has_long_s(lines, alphabet, tables.speller, dictionary)) {
    expect_long_s(alphabet);  // The page's own words would only confirm the misreading.
  } else if (!dictionary.empty()) {
    add_page_words(lines, alphabet, tables.speller, words);
  }
  Decoder adapted = *this;
  adapted.lexicon_ = std::make_shared<Lexicon>(std::move(alphabet), tables.dictionaries,
                                               tables.user, std::move(words));
  return adapted;
}

}  // namespace recto
