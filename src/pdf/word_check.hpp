// Checks the words that pdftotext lists against the pixels of the page.
#pragma once

#include <span>
#include <vector>

#include "base/transform.hpp"
#include "pdf/own_text.hpp"

namespace recto::pdf {

struct CheckedWord {
  enum class Visibility : uint8_t {
    hidden,
    partly_hidden,
    crossed,  // By a rule, or by print of its own colour, but no character is hidden.
    clear,
  };

  OwnWord word;
  int line = 0;  // As pdftotext has it.
  Visibility visibility = Visibility::hidden;
  bool accepted = false;
  std::vector<size_t> neighbours;  // The words within its reach.
};

// Leaves out those that have no ink.
std::vector<CheckedWord> check_words(std::span<const ListedWord> words,
                                     const RenderedLayers& layers, const Deadline& deadline);

// Whether it has the underscores or dots on which a form is filled in.
bool is_blank(const OwnWord& word);

// The colour of a pixel without the text.
inline const uint8_t* ground_at(const RenderedLayers& layers, int x, int y) {
  static constexpr uint8_t white[] = {255, 255, 255};
  return layers.without_text.pixels != nullptr ? layers.without_text.at(x, y) : white;
}

// How much the text changes a pixel.
int contrast_at(const RenderedLayers& layers, int x, int y);

bool is_partly_hidden(const Box& glyph, const RenderedLayers& layers);

// A word's box, with x in the direction of its type.
class WordFrame {
 public:
  WordFrame(const Box& box, int turns)
      : size_(turns % 2 == 0 ? Point{box.width(), box.height()} : Point{box.height(), box.width()}),
        to_page_(quarter_turns(turns, size_).then(translation(box.left, box.top))) {}
  explicit WordFrame(const OwnWord& word) : WordFrame(word.box, word.style.quarter_turns) {}

  [[nodiscard]] int length() const { return size_.x; }
  [[nodiscard]] int height() const { return size_.y; }
  [[nodiscard]] Box on_page(const Box& box) const { return to_page_(box); }
  [[nodiscard]] Box from_page(const Box& box) const { return to_page_.inverse()(box); }
  // All that its glyphs may touch, with accents and the overhang of italics.
  [[nodiscard]] Box reach() const {
    return on_page(Box{0, 0, size_.x, size_.y}.grown(size_.y * 2 / 5, size_.y * 2 / 5));
  }

  // Copies the level of each of its pixels on the page to a place in `crop`.
  void copy(const std::function<int(int x, int y)>& level_at, Plane& crop, Point corner) const;

 private:
  Point size_;
  Transform to_page_;
};

}  // namespace recto::pdf
