#include "engine/strips.hpp"

#include <algorithm>
#include <cstring>

#include "engine/judge.hpp"
#include "engine/tune.hpp"
#include "prepare/resample.hpp"

namespace recto {
namespace {

// Levels that put the ground just past white, which also lets the network skip it.
Strip with_contrast(Plane pixels, int weight_percent) {
  Histogram levels;
  for (int y = pixels.height() / 4; y < pixels.height() * 3 / 4; y += pixels.height() / 8 + 1) {
    for (int x = 0; x < pixels.width(); x += 2) levels.add(pixels.row(y)[x]);
  }
  const int ground = levels.percentile(TUNE(GROUND, 75));
  const int64_t inked = levels.count(0, (ground + levels.percentile(1)) / 2);
  const int black =
      levels.percentile(int(std::max<int64_t>(inked * TUNE(BLACK, 25) / levels.total(), 1)));
  const int depth = std::max(ground - black, 8);
  const int bolder = std::max(weight_percent, 0);
  const int lighter = std::max(-weight_percent, 0);
  return {std::move(pixels), ground - percent_of(depth, 100 - bolder),
          ground - percent_of(depth, TUNE(WHITE, 6) + lighter)};
}

std::vector<Blank> find_blanks(const ImageKernels& kernels, const Strip& strip) {
  const int width = strip.pixels.width();
  Plane darkest(width, 1);
  kernels.darkest_of_rows(strip.pixels.row(0), strip.pixels.stride(), strip.pixels.height(), width,
                          darkest.row(0));
  const int faintest_ink = strip.white - percent_of(strip.white - strip.black, TUNE(BLANK, 25));
  std::vector<Blank> blanks;
  for (int x = 0; x < width; ++x) {
    if (darkest.row(0)[x] < faintest_ink) continue;
    if (blanks.empty() || blanks.back().right != x) blanks.push_back({x, x});
    ++blanks.back().right;
  }
  return blanks;
}

// The models never saw a wide gap or margin in training, and read marks into one.
void narrow_blanks(DrawnLine& drawn) {
  Plane& pixels = drawn.strip.pixels;
  const int height = pixels.height();
  int removed = 0;
  for (Blank& blank : drawn.blanks) {
    const int widest = percent_of(height, blank.left == 0                 ? TUNE(LEFTM, 12)
                                          : blank.right == pixels.width() ? TUNE(RIGHTM, 12)
                                                                          : TUNE(GAP, 45));
    blank.removed = std::max(blank.right - blank.left - widest, 0);
    blank.left -= removed;
    removed += blank.removed;
    blank.right -= removed;
  }
  if (removed == 0) return;
  Plane narrow(pixels.width() - removed, height);
  int from = 0;
  int to = 0;
  const auto copy_up_to = [&](int end) {
    for (int y = 0; y < height; ++y)
      std::memcpy(narrow.row(y) + to, pixels.row(y) + from, size_t(end - to));
    from += end - to;
    to = end;
  };
  for (const Blank& blank : drawn.blanks) {
    if (blank.removed == 0) continue;
    copy_up_to((blank.left + blank.right) / 2);
    from += blank.removed;
  }
  copy_up_to(narrow.width());
  pixels = std::move(narrow);
}

int middle_of(const ReadCharacter& character) { return (character.left + character.right) / 2; }

// The widest blank between the middles of two characters.
int gap_between(const std::vector<Blank>& blanks, const ReadCharacter& a, const ReadCharacter& b) {
  auto blank = std::partition_point(blanks.begin(), blanks.end(), [&](const Blank& each) {
    return each.left + each.right < 2 * middle_of(a);
  });
  int widest = 0;
  for (; blank != blanks.end() && blank->left + blank->right < 2 * middle_of(b); ++blank) {
    widest = std::max(widest, blank->right - blank->left + blank->removed);
  }
  return widest;
}

// The network runs short words and numbers together across a gap that is plainly a space.
void add_missing_spaces(Reading& reading, const DrawnLine& drawn) {
  std::vector<int> gaps;
  for (const ReadWord& word : reading) {
    for (size_t i = 1; i < word.characters.size(); ++i)
      gaps.push_back(gap_between(drawn.blanks, word.characters[i - 1], word.characters[i]));
  }
  const int space = percent_of(drawn.strip.pixels.height(), TUNE(SPACE, 20)) +
                    percent_of(percentile(gaps, 50), TUNE(SPACEK, 200));
  auto gap = gaps.begin();
  Reading spaced;
  for (ReadWord& word : reading) {
    std::vector<ReadCharacter> characters = std::move(word.characters);
    word.characters.clear();
    spaced.push_back(word);
    for (size_t i = 0; i < characters.size(); ++i) {
      if (i > 0 && *gap++ >= space && is_letter_or_digit(characters[i - 1]) &&
          is_letter_or_digit(characters[i])) {
        spaced.push_back(word);
        spaced.back().space_before = true;
        spaced.back().cost = 0;
      }
      spaced.back().characters.push_back(std::move(characters[i]));
    }
  }
  reading = std::move(spaced);
}

}  // namespace

LineRequest request_for(const PageWork& work, const Attempt& attempt, int line) {
  return {&work, &attempt, line, attempt.cuts[line]};
}

DrawnLine draw_line(const LineRequest& request, int height) {
  const PageWork& work = *request.work;
  const ImageKernels& kernels = work.engine.kernels().image;
  Plane pixels = cut_line(kernels, request.attempt->sheet, request.attempt->lines, request.line,
                          request.cut, height);
  if (request.upside_down) pixels = turned(work.bench(), pixels, 2);
  const int width = pixels.width();
  DrawnLine drawn{with_contrast(std::move(pixels), request.weight_percent), {}, width};
  drawn.blanks = find_blanks(kernels, drawn.strip);
  narrow_blanks(drawn);
  return drawn;
}

void fit_to_sheet(Reading& reading, const DrawnLine& drawn, const LineRequest& request) {
  if (request.attempt->shape.cased) add_missing_spaces(reading, drawn);
  const Cut& cut = request.cut;
  auto blank = drawn.blanks.begin();
  int removed = 0;
  const auto place = [&](int column) {
    return cut.left * column_one +
           int(int64_t{column + removed} * (cut.right - cut.left) * column_one / drawn.full_width);
  };
  for (ReadWord& word : reading) {
    for (ReadCharacter& character : word.characters) {
      while (blank != drawn.blanks.end() && blank->left + blank->right <= 2 * middle_of(character))
        removed += blank++->removed;
      character.left = place(character.left);
      character.right = place(character.right);
    }
  }
}

}  // namespace recto
