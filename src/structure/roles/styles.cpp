#include "structure/roles/styles.hpp"

#include <array>
#include <cstdlib>

#include "base/integer.hpp"

namespace recto {
namespace {

bool is_measured(const Word& word) { return word.stroke_width > 0; }

// Sets the flag on the runs of words whose evidence outweighs the cost of a change of style.
template <typename Evidence>
void choose_runs(Line& line, bool TypeStyle::*flag, int change, const Evidence& evidence) {
  constexpr int longest = 8;  // Further letters add little: their errors are alike.
  std::vector<std::array<int, 2>> best{{0, -change / 2}};
  for (const Word& word : line.words) {
    const auto [off, on] = best.back();
    const int letters = std::min(int(word.characters.size()), longest);
    const int gain = is_measured(word) ? std::clamp(evidence(word), -25, 25) * letters : 0;
    best.push_back({std::max(off, on - change), std::max(on, off - change) + gain});
  }
  bool state = best.back()[1] - change / 2 > best.back()[0];
  for (size_t i = line.words.size(); i-- > 0;) {
    if (is_measured(line.words[i])) line.words[i].style.*flag = state;
    const auto [off, on] = best[i];
    state = state ? on >= off - change : on - change > off;
  }
}

template <typename Visit>
void for_each_line_of(Page& page, const Visit& visit) {
  for (Block& block : page.blocks) {
    for (Paragraph& paragraph : block.paragraphs) {
      for (Line& line : paragraph.lines) visit(line);
    }
  }
}

}  // namespace

void estimate_styles(Page& page) {
  Histogram weights(1024);
  for_each_line_of(page, [&](const Line& line) {
    for (const Word& word : line.words) {
      if (is_measured(word)) weights.add(word.stroke_width, std::ssize(word.characters));
    }
  });
  if (weights.total() == 0) return;
  const int regular = std::max(weights.percentile(40), 1);
  for_each_line_of(page, [&](Line& line) {
    // Bold stems are about half as thick again. A model sees one line and cannot compare it with
    // the page, so what it says counts only as part of the evidence.
    choose_runs(line, &TypeStyle::bold, 30, [&](const Word& word) {
      return 100 * word.stroke_width / regular - 130 + (word.style.bold ? 10 : 0);
    });
    // Italics gain about a fifth when they are set upright.
    choose_runs(line, &TypeStyle::italic, 34, [](const Word& word) {
      return word.style.italic ? 25 : word.slant != 0 ? word.slant - 2 : -8;
    });
  });
}

int fixed_pitch_evidence(const Line& line) {
  const bool level = line.box.width() >= line.box.height();
  const auto middle = [&](const Character& c) {
    return 8 * int64_t{level ? c.box.left + c.box.right : c.box.top + c.box.bottom};
  };
  const auto span_of = [&](const Word& word) {
    return std::abs(middle(word.characters.back()) - middle(word.characters.front()));
  };
  int64_t length = 0;
  int64_t steps = 0;
  int letters = 0;
  for (const Word& word : line.words) {
    if (word.characters.empty() || word.text.size() > 2 * word.characters.size()) return -1;
    length += span_of(word);
    steps += std::ssize(word.characters) - 1;
    // Digits are of one width in most fonts.
    letters += int(std::ranges::count_if(word.text, [](char c) { return c > '9'; }));
  }
  if (letters < 6 || steps == 0) return 0;
  const int64_t pitch = std::max<int64_t>(length / steps, 1);
  int64_t error = 0;
  int64_t count = 0;
  const Word* before = nullptr;
  for (const Word& word : line.words) {
    error += std::abs(span_of(word) - pitch * (std::ssize(word.characters) - 1));
    ++count;
    if (before != nullptr) {
      const int64_t gap =
          std::abs(middle(word.characters.front()) - middle(before->characters.back()));
      // Models put spaces around signs where there are none.
      const int64_t cells = std::max<int64_t>(divide_rounding(gap, pitch), 1);
      error += std::abs(gap - pitch * cells);
      ++count;
    }
    before = &word;
  }
  if (count >= 5) return 100 * error <= 13 * pitch * count ? 1 : -1;

  // With so few words, the characters inside them must be evenly spaced too.
  for (const Word& word : line.words) {
    for (size_t i = 1; i < word.characters.size(); ++i, ++count)
      error +=
          std::abs(std::abs(middle(word.characters[i]) - middle(word.characters[i - 1])) - pitch);
  }
  return 100 * error <= 8 * pitch * count ? 1 : 100 * error <= 12 * pitch * count ? 0 : -1;
}

}  // namespace recto
