// The files of models/ that are part of the library. They are used where they lie.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "model/model.hpp"
#include "model/ngrams.hpp"

namespace recto {

// What users call the built-in model.
constexpr std::string_view built_in_name = "builtin";

// Defined by scripts/embed.
std::span<const uint8_t> latin_file();
std::span<const uint8_t> ngrams_file();

// Reads Latin-script print in any language.
Model built_in_model();

inline const Ngrams& built_in_ngrams() {
  static const Ngrams ngrams(ngrams_file());
  return ngrams;
}

}  // namespace recto
