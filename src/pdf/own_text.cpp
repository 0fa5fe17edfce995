#include "pdf/own_text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>

#include "base/integer.hpp"
#include "base/transform.hpp"
#include "base/unicode.hpp"

namespace recto::pdf {
namespace {

struct Candidate {
  OwnWord word;
  int line = 0;
  bool has_shown_ink = false;
  bool accepted = false;
  std::vector<size_t> neighbours;  // The words within its reach.
};

// A word's box, with x in the direction of its type.
class WordFrame {
 public:
  explicit WordFrame(const OwnWord& word)
      : size_(word.style.quarter_turns % 2 == 0 ? Point{word.box.width(), word.box.height()}
                                                : Point{word.box.height(), word.box.width()}),
        to_page_(quarter_turns(word.style.quarter_turns, size_)
                     .then(translation(word.box.left, word.box.top))) {}

  [[nodiscard]] int length() const { return size_.x; }
  [[nodiscard]] int height() const { return size_.y; }
  [[nodiscard]] Box on_page(const Box& box) const { return to_page_(box); }
  [[nodiscard]] Box column(int x) const { return on_page({x, 0, x + 1, size_.y}); }
  // All that its glyphs may touch, with accents and the overhang of italics.
  [[nodiscard]] Box reach() const {
    return on_page(Box{0, 0, size_.x, size_.y}.grown(size_.y * 2 / 5, size_.y * 2 / 5));
  }

 private:
  Point size_;
  Transform to_page_;
};

bool is_ink(const uint8_t* mask_pixel) { return mask_pixel[0] < 128; }

const uint8_t* ground_at(const RenderedLayers& layers, int x, int y) {
  static constexpr uint8_t white[] = {255, 255, 255};
  return layers.without_text.pixels != nullptr ? layers.without_text.at(x, y) : white;
}

// How much the text changes a pixel.
int contrast_at(const RenderedLayers& layers, int x, int y) {
  const uint8_t* const a = layers.appearance.at(x, y);
  const uint8_t* const b = ground_at(layers, x, y);
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

template <typename Visit>
void for_each_ink_pixel(const RgbImage& mask, const Box& box, const Visit& visit) {
  const Box inside = intersection(box, mask.box());
  for (int y = inside.top; y < inside.bottom; ++y) {
    const uint8_t* pixel = mask.at(inside.left, y);
    for (int x = inside.left; x < inside.right; ++x, pixel += 3) {
      if (is_ink(pixel)) visit(x, y, pixel);
    }
  }
}

// The style that most of the ink has.
TextStyle style_in(const RgbImage& mask, const Box& box) {
  std::array<int, TextStyle::codes> votes{};
  for_each_ink_pixel(mask, box, [&](int, int, const uint8_t* pixel) {
    const auto unblended = [&](int level) {
      return std::max(0, 255 - (255 - level) * 255 / (255 - pixel[0]));
    };
    ++votes[size_t(TextStyle::code_of(unblended(pixel[1]), unblended(pixel[2])))];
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
};

InkCount count_ink(const RenderedLayers& layers, const Box& box) {
  constexpr int least_contrast = 32;  // Fainter text is left to the recogniser.
  InkCount count;
  for_each_ink_pixel(layers.text_mask, box, [&](int x, int y, const uint8_t*) {
    count.add({1, int(contrast_at(layers, x, y) >= least_contrast), {x, y, x + 1, y + 1}});
  });
  return count;
}

// Finds the word's glyphs, and whether every part of it is shown. A part is at most a character
// long, so that a bar over one letter is not lost in the average. The margins allow for a rule
// through the text.
void check_against_pixels(Candidate& candidate, const RenderedLayers& layers) {
  constexpr int least_type_size = 6;
  OwnWord& word = candidate.word;
  word.style = style_in(layers.text_mask, word.box);
  const WordFrame frame(word);
  const int size = frame.height();
  const int pitch = frame.length() / int(word.text.size());
  const int part_length = std::clamp(pitch, size / 3, size);
  bool is_shown = size >= least_type_size && 8 * pitch >= size;
  InkCount whole;
  InkCount part;
  const auto end_part = [&] {
    const bool is_dot = 60 * part.all < int64_t{size} * size;
    const bool is_block = 10 * part.all > int64_t{9} * part_length * size;
    is_shown = is_shown && !is_block && (is_dot || 3 * part.shown >= 2 * part.all);
    whole.add(std::exchange(part, {}));
  };
  for (int x = 0, run = 0; x < frame.length(); ++x) {
    const InkCount column = count_ink(layers, frame.column(x));
    part.add(column);
    run = column.all > 0 ? run + 1 : 0;
    if (run == 1) word.glyphs.emplace_back();
    if (run > 0) word.glyphs.back() = united(word.glyphs.back(), column.box);
    if (run % std::max(part_length, 1) == 0) end_part();
  }
  end_part();
  candidate.has_shown_ink = whole.shown > 0;
  candidate.accepted = is_shown && whole.shown > 0 && 4 * whole.shown >= 3 * whole.all;
}

void find_neighbours(std::vector<Candidate>& candidates, const Deadline& deadline) {
  constexpr size_t most_neighbours = 256;  // More than that are no text that anyone can read.
  std::vector<Box> reach;
  for (const Candidate& candidate : candidates) reach.push_back(WordFrame(candidate.word).reach());
  std::vector<size_t> order(candidates.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, deadline, [&](size_t i) { return reach[i].top; });
  const auto link = [&](size_t from, size_t to) {
    if (!intersects(reach[from], candidates[to].word.box)) return;
    if (candidates[from].neighbours.size() < most_neighbours) {
      candidates[from].neighbours.push_back(to);
    } else {
      candidates[from].accepted = false;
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

// The mask cannot tell whose ink is shown where one word was typed over another.
bool is_overprinted(const Candidate& candidate, std::span<const Candidate> all) {
  return std::ranges::any_of(candidate.neighbours, [&](size_t other) {
    const Box& a = candidate.word.box;
    const Box& b = all[other].word.box;
    return 2 * intersection(a, b).area() > std::min(a.area(), b.area());
  });
}

// pdftotext leaves out a glyph that has no character, such as a ligature in an old TeX font.
bool lacks_a_glyph(const Candidate& candidate, std::span<const Candidate> all,
                   const RgbImage& mask) {
  const WordFrame frame(candidate.word);
  const int size = frame.height();
  int64_t unlisted = 0;
  for (const int start : {-size * 7 / 20, frame.length() + size * 3 / 20}) {
    const Box beside = frame.on_page({start, size * 2 / 5, start + size / 5, size * 7 / 10});
    for_each_ink_pixel(mask, beside, [&](int x, int y, const uint8_t*) {
      unlisted += int(std::ranges::none_of(candidate.neighbours, [&](size_t other) {
        return all[other].word.box.grown(size / 8, size / 8).contains(Point{x, y});
      }));
    });
  }
  return 100 * unlisted > int64_t{size} * size;
}

// Controls and private codes are what a font with no map to Unicode gives.
bool is_character(char32_t c) {
  return c >= 0x20 && !(c >= 0x7F && c < 0xA0) && !(c >= 0xE000 && c < 0xF900) &&
         !(c >= 0xFFFC && c <= 0xFFFF) && c < 0xF0000;
}

// Of the words in the font's commonest size, those with the most different characters.
std::vector<const OwnWord*> choose_sample(std::vector<const OwnWord*> words) {
  constexpr size_t enough_characters = 40;
  const auto size_of = [](const OwnWord* word) { return WordFrame(*word).height(); };
  sort_by(words, size_of);
  const int size = size_of(words[words.size() / 2]);
  std::map<std::pair<int, std::u32string>, const OwnWord*> by_variety;
  for (const OwnWord* word : words) {
    if (8 * std::abs(size_of(word) - size) > size) continue;
    by_variety.try_emplace(
        {-int(std::set(word->text.begin(), word->text.end()).size()), word->text}, word);
  }
  std::vector<const OwnWord*> chosen;
  size_t characters = 0;
  for (const auto& [key, word] : by_variety) {
    if (characters < enough_characters) chosen.push_back(word);
    characters += word->text.size();
  }
  return chosen;
}

FontSample draw_sample(const std::vector<const OwnWord*>& words, const RgbImage& mask) {
  const int margin = WordFrame(*words[0]).height() / 2;
  int width = margin;
  int height = 0;
  for (const OwnWord* word : words) {
    width += WordFrame(*word).length() + margin;
    height = std::max(height, WordFrame(*word).height());
  }
  FontSample sample{Plane(width, height + 2 * margin, 255), {}};
  int left = margin;
  for (const OwnWord* word : words) {
    const WordFrame frame(*word);
    for (int y = 0; y < frame.height(); ++y) {
      for (int x = 0; x < frame.length(); ++x) {
        const Box pixel = frame.on_page({x, y, x + 1, y + 1});
        sample.pixels.row(margin + y)[left + x] = *mask.at(pixel.left, pixel.top);
      }
    }
    left += frame.length() + margin;
    sample.text += word->text;
  }
  return sample;
}

// A font that maps a quarter of its words to no characters has mapped the others by chance.
void reject_nonsense(std::vector<Candidate>& candidates, const RgbImage& mask,
                     const FontCheck& is_misspelt) {
  std::array<std::vector<const OwnWord*>, TextStyle::fonts> spelt;
  std::array<size_t, TextStyle::fonts> unspelt{};
  for (Candidate& candidate : candidates) {
    if (!candidate.accepted) continue;
    const OwnWord& word = candidate.word;
    candidate.accepted = std::ranges::all_of(word.text, is_character);
    if (candidate.accepted) spelt[size_t(word.style.font)].push_back(&word);
    if (!candidate.accepted && word.text.size() > 1) ++unspelt[size_t(word.style.font)];
  }
  std::array<bool, TextStyle::fonts> is_sound{};
  std::vector<size_t> sampled;
  std::vector<FontSample> samples;
  for (size_t font = 0; font < spelt.size(); ++font) {
    if (spelt[font].size() <= 3 * unspelt[font]) continue;
    sampled.push_back(font);
    samples.push_back(draw_sample(choose_sample(spelt[font]), mask));
  }
  const std::vector<bool> misspelt = is_misspelt(samples);
  for (size_t i = 0; i < sampled.size(); ++i) is_sound[sampled[i]] = !misspelt[i];
  for (Candidate& candidate : candidates) {
    candidate.accepted = candidate.accepted && is_sound[size_t(candidate.word.style.font)];
  }
}

// Fills each stroke with the ground at its left. The ground beneath it would show whatever the
// text was put there to hide.
void erase(const Candidate& candidate, std::span<const Candidate> all,
           const RenderedLayers& layers) {
  std::vector<Box> kept;
  for (const size_t other : candidate.neighbours) {
    if (!all[other].accepted && all[other].has_shown_ink) kept.push_back(all[other].word.box);
  }
  const Box box = intersection(WordFrame(candidate.word).reach(), layers.appearance.box());
  for (int y = box.top; y < box.bottom; ++y) {
    const uint8_t* ground = ground_at(layers, box.left, y);
    for (int x = box.left; x < box.right; ++x) {
      if (*layers.text_mask.at(x, y) == 255 && contrast_at(layers, x, y) == 0) {
        ground = ground_at(layers, x, y);
      } else if (std::ranges::none_of(kept, [&](const Box& b) {
                   return b.contains(Point{x, y});
                 })) {
        std::copy_n(ground, 3, layers.appearance.at(x, y));
      }
    }
  }
}

bool continues(const Candidate& before, const Candidate& next) {
  const Box& a = before.word.box;
  const Box& b = next.word.box;
  const int turns = next.word.style.quarter_turns;
  const int gap = turns % 2 == 0 ? -x_overlap(a, b) : -y_overlap(a, b);
  return before.accepted && before.line == next.line && before.word.style.quarter_turns == turns &&
         gap < 2 * WordFrame(next.word).height();
}

}  // namespace

std::vector<OwnLine> take_own_text(std::span<const ListedWord> words, const RenderedLayers& layers,
                                   const FontCheck& is_misspelt, const Deadline& deadline) {
  std::vector<Candidate> candidates;
  for (const ListedWord& listed : words) {
    deadline.check();
    Candidate candidate;
    candidate.word.text = code_points(listed.text);
    candidate.word.box = intersection(listed.box, layers.text_mask.box());
    candidate.line = listed.line;
    if (candidate.word.text.empty() || candidate.word.box.empty()) continue;
    check_against_pixels(candidate, layers);
    if (!candidate.word.glyphs.empty()) candidates.push_back(std::move(candidate));
  }
  find_neighbours(candidates, deadline);
  for (Candidate& candidate : candidates) {
    candidate.accepted = candidate.accepted && !is_overprinted(candidate, candidates) &&
                         !lacks_a_glyph(candidate, candidates, layers.text_mask);
  }
  reject_nonsense(candidates, layers.text_mask, is_misspelt);

  std::vector<OwnLine> lines;
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (!candidates[i].accepted) continue;
    deadline.check();
    erase(candidates[i], candidates, layers);
    if (i == 0 || !continues(candidates[i - 1], candidates[i])) lines.emplace_back();
    lines.back().push_back(candidates[i].word);
  }
  return lines;
}

}  // namespace recto::pdf
