// The numbers that suit the decoder to the built-in model. models/calibrate.cpp fits them.
#pragma once

#include <array>
#include <cstddef>

namespace recto {

// The network has learnt much of what text looks like, so these are corrections to it, and may be
// negative. They are minus logarithms, in the 1/1024ths of the network's scores.
struct PriorCosts {
  // A run of letters and digits is taken as a word, a number or a code, whichever costs least.
  int spelling;  // What a word pays for each unit that the n-grams charge.
  int word;
  int word_letter;
  int word_accent;  // The network expects accents as seldom as its mixture of languages has them.
  int capital;      // At the start of a word that follows no full stop.
  int case_change;  // "woRd", "WOrd".
  int long_s;       // The n-grams take it for s.
  int number;
  int digit;
  int code;  // Or a name that the language does not suggest.
  int code_letter;
  int code_accent;                // More for a letter that is not in ASCII.
  int letter_by_digit;            // "w0rd".
  int look_alike_in_hexadecimal;  // "4ble".

  int space;
  int stop_or_comma;
  int mark;       // Other punctuation.
  int lone_mark;  // More for a quotation mark or the like with a space on both sides.
  int symbol;
  int lower_after_stop;
  int capital_after_comma;
};

// The first is 1. See word_features().
constexpr size_t word_feature_count = 9;
using WordFeatures = std::array<int, word_feature_count>;

struct Calibration {
  PriorCosts costs;
  // A word's features times these, in 1/1024ths, sum to the log odds that it is right.
  WordFeatures confidence;
};

extern const Calibration built_in_calibration;

}  // namespace recto
