// What the fuzzer runs. A target takes any bytes. It may refuse them with an Error; any other
// exception is a finding.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "train/model/float_weights.hpp"

namespace recto::fuzz {

using Input = std::span<const uint8_t>;

// A .traineddata file, which then reads a line.
void model(Input input);
// A character set, three dictionaries, and then bytes that stand for a line's scores.
void dictionary(Input input);
// A text file, taken in turn for each kind of config, user words and patterns.
void settings(Input input);
// An image file of any format, with its EXIF.
void image(Input input);
// A PDF, as far as it goes without Poppler; and a list of words from Poppler.
void pdf_file(Input input);
// A PixelsHeader and raw pixels, which are read in English and written in every format.
void pixels(Input input);
// Ground truth, taken in turn for an .lstmf file, PAGE XML or ALTO, a list and a transcription.
void truth(Input input);
// A checkpoint of lstmtraining, or one of ours for tiny_weights() without its checksum.
void checkpoint(Input input);

train::FloatWeights tiny_weights();

// The part of settings() that is in the programs, whose headers clash with the library's own.
void program_settings(std::string_view text);

// Each number is taken modulo the choices that there are.
struct PixelsHeader {
  uint8_t row_bytes_low = 0;
  uint8_t row_bytes_high = 0;
  uint8_t format = 0;
  uint8_t layout = 0;
  uint8_t effort = 0;
  uint8_t orientation = 0;  // Less 1.
  uint8_t stretch = 0;      // Of the pixels, in quarters more than square.
  uint8_t inset = 0;        // Of the region that is read.
};

struct Target {
  std::string_view name;
  void (*run)(Input);
};

constexpr Target targets[] = {{"model", model}, {"dictionary", dictionary}, {"settings", settings},
                              {"image", image}, {"pdf", pdf_file},          {"pixels", pixels},
                              {"truth", truth}, {"checkpoint", checkpoint}};

inline void expect(bool kept, const std::string& promise) {
  if (!kept) throw std::logic_error("not so: " + promise);
}

}  // namespace recto::fuzz
