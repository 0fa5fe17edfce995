#include "pdf/font_check.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <utility>

#include "base/integer.hpp"
#include "base/unicode.hpp"

namespace recto::pdf {
namespace {

using Sample = std::vector<const OwnWord*>;

// Of the words in the font's usual size, those with the most different characters.
Sample choose_sample(Sample words) {
  constexpr size_t enough_characters = 40;
  const auto size_of = [](const OwnWord* word) { return WordFrame(*word).height(); };
  sort_by(words, size_of);
  const int size = size_of(words[words.size() / 2]);
  std::map<std::pair<int, std::u32string>, const OwnWord*> by_variety;
  for (const OwnWord* word : words) {
    if (8 * std::abs(size_of(word) - size) > size) continue;
    const std::set<char32_t> different(word->text.begin(), word->text.end());
    by_variety.try_emplace({-int(different.size()), word->text}, word);
  }
  Sample chosen;
  size_t characters = 0;
  for (const auto& [key, word] : by_variety) {
    if (characters < enough_characters) chosen.push_back(word);
    characters += word->text.size();
  }
  return chosen;
}

// Side by side, in black on white.
Plane draw(const Sample& words, const RgbImage& mask) {
  const int margin = WordFrame(*words[0]).height() / 2;
  Point size = {margin, 0};
  for (const OwnWord* word : words) {
    size = {size.x + WordFrame(*word).length() + margin,
            std::max(size.y, WordFrame(*word).height())};
  }
  Plane crop(size.x, size.y + 2 * margin, 255);
  int left = margin;
  for (const OwnWord* word : words) {
    WordFrame(*word).copy([&](int x, int y) { return *mask.at(x, y); }, crop, {left, margin});
    left += WordFrame(*word).length() + margin;
  }
  return crop;
}

size_t longest_common_subsequence(const std::u32string& a, const std::u32string& b) {
  std::vector<size_t> row(b.size() + 1);
  for (const char32_t c : a) {
    size_t diagonal = 0;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t best = c == b[j - 1] ? diagonal + 1 : std::max(row[j], row[j - 1]);
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

bool disagree(const std::u32string& a, const std::u32string& b) {
  return 5 * longest_common_subsequence(a, b) < 3 * std::min(a.size(), b.size());
}

// A font is believed unless the recogniser is sure of something else. It has to be very sure,
// since a model reads a script that it does not know as its own: ТОВАР as TOBAP. Less will do where
// both sides are ASCII.
bool contradicts(const std::vector<CropWord>& reading, const Sample& sample) {
  const auto folded = [](const std::u32string& text) {
    return code_points(upper_case(to_utf8(text)));
  };
  std::u32string claimed;
  for (const OwnWord* word : sample) claimed += folded(word->text);
  std::u32string read;
  int64_t confidence = 0;
  for (const CropWord& word : reading) {
    const std::u32string text = folded(word.text);
    read += text;
    confidence += word.confidence * int64_t(text.size());
  }
  const auto is_sure = [&](size_t characters, int64_t percent) {
    return read.size() >= characters && confidence >= percent * 1000 * int64_t(read.size());
  };
  if (is_sure(12, 88) && disagree(claimed, read)) return true;

  const auto is_most_of_read = [&](char32_t first, char32_t last) {
    const auto is_between = [&](char32_t c) { return c >= first && c <= last; };
    return 2 * size_t(std::ranges::count_if(read, is_between)) > read.size();
  };
  const size_t others = std::erase_if(claimed, [](char32_t c) { return c > '~'; });
  return claimed.size() > others && disagree(claimed, read) &&
         ((is_sure(6, 60) && is_most_of_read('A', 'Z')) ||
          (is_sure(3, 90) && is_most_of_read('!', '~')));
}

}  // namespace

void check_fonts(std::span<CheckedWord> words, const RgbImage& text_mask, const CropReader& read) {
  struct Font {
    Sample words;
    size_t unspelt = 0;  // Words that are shown clearly, and were not accepted.
    bool is_sound = false;
  };
  std::array<Font, TextStyle::fonts> fonts;
  for (const CheckedWord& checked : words) {
    Font& font = fonts[size_t(checked.word.style.font)];
    if (checked.accepted && !is_blank(checked.word)) font.words.push_back(&checked.word);
    font.unspelt += size_t(!checked.accepted && checked.word.text.size() > 1 &&
                           checked.visibility == CheckedWord::Visibility::clear);
  }
  std::vector<Font*> sampled;
  std::vector<Plane> crops;
  for (Font& font : fonts) {
    font.is_sound = font.words.empty() && font.unspelt == 0;  // It only draws blanks.
    if (font.words.size() <= font.unspelt) continue;          // The others were spelt by chance.
    font.words = choose_sample(std::move(font.words));
    sampled.push_back(&font);
    crops.push_back(draw(font.words, text_mask));
  }
  const std::vector<std::vector<CropWord>> readings = read(std::move(crops));
  for (size_t i = 0; i < sampled.size(); ++i) {
    sampled[i]->is_sound = !contradicts(readings[i], sampled[i]->words);
  }
  for (CheckedWord& checked : words) {
    checked.accepted = checked.accepted && fonts[size_t(checked.word.style.font)].is_sound;
  }
}

}  // namespace recto::pdf
