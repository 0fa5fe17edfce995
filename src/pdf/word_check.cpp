#include "pdf/word_check.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "base/unicode.hpp"

namespace recto::pdf {
namespace {

using Visibility = CheckedWord::Visibility;

// Calls visit(x, y, coverage) for the pixels that glyphs cover by a quarter or more. A dash may
// have no others.
template <typename Visit>
void for_each_ink_pixel(const RgbImage& mask, const Box& box, const Visit& visit) {
  const Box inside = intersection(box, mask.box());
  for (int y = inside.top; y < inside.bottom; ++y) {
    const uint8_t* pixel = mask.at(inside.left, y);
    for (int x = inside.left; x < inside.right; ++x, pixel += 3) {
      if (*pixel < 192) visit(x, y, 255 - *pixel);
    }
  }
}

int style_code_at(const RgbImage& mask, int x, int y) {
  const uint8_t* const pixel = mask.at(x, y);
  const int coverage = 255 - pixel[0];
  const auto unblended = [&](int level) {
    return std::max(0, 255 - ((255 - level) * 255 + coverage / 2) / coverage);
  };
  return TextStyle::code_of(unblended(pixel[1]), unblended(pixel[2]));
}

// The style that most of the ink has.
TextStyle style_in(const RgbImage& mask, const Box& box) {
  std::array<int64_t, TextStyle::codes> votes{};
  for_each_ink_pixel(mask, box, [&](int x, int y, int coverage) {
    votes[size_t(style_code_at(mask, x, y))] += coverage;
  });
  return TextStyle::of(int(std::ranges::max_element(votes) - votes.begin()));
}

struct InkCount {
  int64_t all = 0;
  int64_t shown = 0;
  Box box;

  void add(const InkCount& more) {
    all += more.all;
    shown += more.shown;
    box = united(box, more.box);
  }
  [[nodiscard]] bool shows(int percent) const { return 100 * shown >= percent * all; }
};

InkCount count_ink(const RenderedLayers& layers, const Box& box) {
  constexpr int least_contrast = 32;  // Of 255. Fainter text is left to the recogniser.
  InkCount count;
  for_each_ink_pixel(layers.text_mask, box, [&](int x, int y, int coverage) {
    const bool is_shown = 255 * contrast_at(layers, x, y) >= least_contrast * coverage;
    count.add({1, int(is_shown), {x, y, x + 1, y + 1}});
  });
  return count;
}

// pdftotext 22 places vertical text as if its origin were that of horizontal text: a glyph too
// early, and half a glyph to the side.
Box vertical_box(const Box& listed, int quarter_turns, const RenderedLayers& layers) {
  const WordFrame frame(listed, quarter_turns);
  const int size = frame.height();
  const Box moved = frame.on_page({size, size / 2, frame.length() + size, size + size / 2});
  return count_ink(layers, moved).all > count_ink(layers, listed).all ? moved : listed;
}

// Finds the word's glyphs, and how well each part of it is shown. A part is about one character, so
// that a bar over one letter is not lost in the average.
Visibility examine(OwnWord& word, const RenderedLayers& layers) {
  constexpr int least_type_size = 6;
  const WordFrame frame(word);
  const int size = frame.height();
  const int pitch = frame.length() / int(word.text.size());
  const int part_length = std::clamp(pitch, (size + 2) / 3, size);
  Visibility worst =
      size >= least_type_size && 12 * pitch >= size ? Visibility::clear : Visibility::partly_hidden;
  InkCount whole;
  InkCount part;
  const auto end_part = [&] {
    const bool is_dot = 50 * part.all < int64_t{size} * size;
    const bool is_block = 10 * part.all > int64_t{9} * part_length * size;
    if (!is_dot && !part.shows(95)) worst = std::min(worst, Visibility::crossed);
    if (is_block || (!is_dot && !part.shows(67))) worst = Visibility::partly_hidden;
    whole.add(std::exchange(part, {}));
  };
  for (int x = 0, run = 0; x < frame.length(); ++x) {
    const InkCount column = count_ink(layers, frame.on_page({x, 0, x + 1, size}));
    part.add(column);
    run = column.all > 0 ? run + 1 : 0;
    if (run == 1) word.glyphs.emplace_back();
    if (run > 0) word.glyphs.back() = united(word.glyphs.back(), column.box);
    if (run % part_length == 0) end_part();
  }
  end_part();
  if (whole.shown == 0) return Visibility::hidden;
  return whole.shows(75) ? worst : Visibility::partly_hidden;
}

void find_neighbours(std::vector<CheckedWord>& words, const Deadline& deadline) {
  constexpr size_t most_neighbours = 256;  // More than that are no text that anyone can read.
  std::vector<Box> reach;
  reach.reserve(words.size());
  for (const CheckedWord& each : words) reach.push_back(WordFrame(each.word).reach());
  std::vector<size_t> order(words.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, deadline, [&](size_t i) { return reach[i].top; });
  const auto link = [&](size_t from, size_t to) {
    if (!intersects(reach[from], words[to].word.box)) return;
    if (words[from].neighbours.size() < most_neighbours) {
      words[from].neighbours.push_back(to);
    } else {
      words[from].visibility = std::min(words[from].visibility, Visibility::partly_hidden);
    }
  };
  for (size_t i = 0; i < order.size(); ++i) {
    deadline.check_now_and_then(i);
    for (size_t j = i + 1; j < order.size() && reach[order[j]].top < reach[order[i]].bottom; ++j) {
      link(order[i], order[j]);
      link(order[j], order[i]);
    }
  }
}

// The mask cannot tell whose ink is shown where two words overlap, as when a new figure is typed
// over one that was whitened out. Both are believed only if all the ink is clear, and neither can
// lie within the other's strokes: as an F does in an E, or tiny type in a large letter.
bool may_be_overprinted(const CheckedWord& checked, const CheckedWord& other) {
  const Box& a = checked.word.box;
  const Box& b = other.word.box;
  const int64_t percent = 100 * intersection(a, b).area() / std::min(a.area(), b.area());
  if (percent < 40) return false;
  if (checked.word.text == other.word.text) return true;  // A shadow.
  if (is_blank(checked.word) || is_blank(other.word))
    return checked.visibility != Visibility::clear;
  const WordFrame frame(checked.word);
  const Box seen = frame.from_page(b);
  const bool aligned =
      10 * (std::abs(seen.top) + std::abs(seen.bottom - frame.height())) < frame.height();
  return checked.visibility != Visibility::clear || (aligned && percent >= 85) ||
         WordFrame(other.word).height() > 3 * frame.height();
}

// pdftotext leaves out a glyph that has no character, such as a ligature in an old TeX font.
bool lacks_a_glyph(const CheckedWord& checked, std::span<const CheckedWord> all,
                   const RgbImage& mask) {
  const WordFrame frame(checked.word);
  const int size = frame.height();
  const auto is_listed = [&](Point pixel) {
    return std::ranges::any_of(checked.neighbours, [&](size_t other) {
      return all[other].word.box.grown(size / 8, size / 8).contains(pixel);
    });
  };
  int64_t unlisted = 0;
  for (const int start : {-size * 7 / 20, frame.length() + size * 3 / 20}) {
    const Box beside = frame.on_page({start, size * 2 / 5, start + size / 5, size * 7 / 10});
    for_each_ink_pixel(mask, beside, [&](int x, int y, int) {
      unlisted += int(style_code_at(mask, x, y) == checked.word.style.code() && !is_listed({x, y}));
    });
  }
  return 100 * unlisted > int64_t{size} * size;
}

// Controls and private codes are what a font with no map to Unicode gives.
bool is_character(char32_t c) {
  return c >= 0x20 && (c < 0x7F || c >= 0xA0) && (c < 0xE000 || c >= 0xF900) &&
         (c < 0xFFFC || c > 0xFFFF) && c < 0xF0000;
}

// Word processors take their bullets from symbol fonts, which have no characters.
bool is_bullet(const OwnWord& word, const RenderedLayers& layers) {
  if (word.text.size() != 1 || is_character(word.text[0])) return false;
  const InkCount ink = count_ink(layers, word.box);
  const auto [shorter, longer] = std::minmax({ink.box.width(), ink.box.height()});
  return 3 * ink.all > 2 * ink.box.area() && 4 * shorter > 3 * longer &&
         5 * shorter > WordFrame(word).height();
}

}  // namespace

bool is_blank(const OwnWord& word) {
  return word.text.find(U"___") != std::u32string::npos ||
         word.text.find(U"....") != std::u32string::npos ||
         word.text.find(U"……") != std::u32string::npos;
}

int contrast_at(const RenderedLayers& layers, int x, int y) {
  const uint8_t* const a = layers.appearance.at(x, y);
  const uint8_t* const b = ground_at(layers, x, y);
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

bool is_partly_hidden(const Box& glyph, const RenderedLayers& layers) {
  return !count_ink(layers, glyph).shows(80);
}

void WordFrame::copy(const std::function<int(int x, int y)>& level_at, Plane& crop,
                     Point corner) const {
  for (int y = 0; y < height(); ++y) {
    for (int x = 0; x < length(); ++x) {
      const Point a = to_page_(Point{x, y});
      const Point b = to_page_(Point{x + 1, y + 1});
      crop.row(corner.y + y)[corner.x + x] =
          uint8_t(level_at(std::min(a.x, b.x), std::min(a.y, b.y)));
    }
  }
}

std::vector<CheckedWord> check_words(std::span<const ListedWord> words,
                                     const RenderedLayers& layers, const Deadline& deadline) {
  std::vector<CheckedWord> all;
  for (const ListedWord& listed : words) {
    deadline.check();
    CheckedWord checked;
    OwnWord& word = checked.word;
    word.text = code_points(listed.text);
    word.style = style_in(layers.text_mask, listed.box);
    word.box = intersection(word.style.vertical
                                ? vertical_box(listed.box, word.style.quarter_turns, layers)
                                : listed.box,
                            layers.text_mask.box());
    if (word.text.empty() || word.box.empty()) continue;
    checked.line = listed.line;
    checked.visibility = examine(word, layers);
    if (is_bullet(word, layers)) word.text[0] = U'•';
    if (!word.glyphs.empty()) all.push_back(std::move(checked));
  }
  find_neighbours(all, deadline);
  for (CheckedWord& checked : all) {
    deadline.check();
    const auto overprints = [&](size_t other) { return may_be_overprinted(checked, all[other]); };
    checked.accepted = checked.visibility >= Visibility::crossed &&
                       std::ranges::all_of(checked.word.text, is_character) &&
                       std::ranges::none_of(checked.neighbours, overprints) &&
                       !lacks_a_glyph(checked, all, layers.text_mask);
  }
  return all;
}

}  // namespace recto::pdf
