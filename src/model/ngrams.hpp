// How each language spells: the probability of a letter, or of a word's end, after those before it.
//
// models/languages.py writes the file. Its numbers are little-endian and have 32 bits:
//
//   "Recto n-grams\n\0\0", the version
//   a count of letters; for each, in rising order, its code point times 256 plus its label
//   a count of languages; for each, its name in four bytes and a hash table:
//     a count of buckets, the start of each among the entries, the count of entries, the entries
//
// From its top, an entry has 16 bits of the n-gram's hash, 8 of its cost and 8 of the signed cost
// of backing off from it as a context. Those costs are minus logarithms, in sixteenths.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/byte_reader.hpp"

namespace recto {

// A letter's number, whatever its case. An apostrophe inside or after a word is a letter.
using Label = uint8_t;
constexpr Label no_label = 0;
constexpr Label word_end = 1;

// As many of the last labels as the model has a use for.
struct NgramContext {
  uint64_t labels = 0;  // The newest in the lowest byte.
  int length = 0;
  int backoff = 0;
};

class NgramModel {
 public:
  explicit NgramModel(ByteReader& reader);

  [[nodiscard]] std::string_view name() const { return name_; }

  // The cost of `label` in 1/1024ths. Moves `context` past it.
  int advance(NgramContext& context, Label label) const;

  // The context of a word that follows no other.
  [[nodiscard]] NgramContext word_start() const;

 private:
  [[nodiscard]] std::optional<uint32_t> entry_of(uint64_t labels) const;

  std::string_view name_;
  uint32_t buckets_ = 0;
  std::span<const uint8_t> starts_;
  std::span<const uint8_t> entries_;
};

// Points into the file, which is the library's own and is trusted beyond its sizes.
class Ngrams {
 public:
  explicit Ngrams(std::span<const uint8_t> file);

  [[nodiscard]] Label label_of(char32_t code) const;
  // English is the first.
  [[nodiscard]] std::span<const NgramModel> languages() const { return languages_; }
  // Null if there is none.
  [[nodiscard]] const NgramModel* find(std::string_view name) const;

 private:
  std::vector<uint32_t> letters_;
  std::vector<NgramModel> languages_;
};

}  // namespace recto
