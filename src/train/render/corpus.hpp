// Running text, broken into lines that the fonts can draw.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "train/learn/random.hpp"
#include "train/render/fonts.hpp"

namespace recto::train {

// In characters.
constexpr size_t longest_rendered_line = 72;

class Corpus {
 public:
  Corpus(const FontSet& fonts, Random random) : fonts_(fonts), random_(random) {}

  // `text` is UTF-8. Its long lines are wrapped, and a word with a character that no font has is
  // left out.
  void add(std::string_view text);

  // How often each such character occurred.
  [[nodiscard]] std::map<char32_t, size_t> missing() const;

  // In random order.
  [[nodiscard]] std::vector<std::string> take_lines();

 private:
  void add_paragraph(std::u32string_view paragraph);
  void add_line(std::u32string_view line);
  bool can_draw(std::u32string_view word);

  struct Character {
    bool drawable = false;
    size_t count = 0;
  };

  const FontSet& fonts_;
  Random random_;
  std::map<char32_t, Character> characters_;
  std::vector<std::string> lines_;
};

}  // namespace recto::train
