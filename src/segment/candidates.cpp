#include "segment/candidates.hpp"

#include <algorithm>

namespace recto {
namespace {

void append(std::vector<int>& to, const std::vector<int>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

int64_t ink_of(const std::vector<WordFragment>& fragments, const std::vector<int>& chain) {
  int64_t area = 0;
  for (const int i : chain) area += fragments[i].area;
  return area;
}

LineCandidate candidate_of(const std::vector<WordFragment>& fragments,
                           const std::vector<int>& chain) {
  LineCandidate candidate;
  int64_t sizes = 0;
  for (const int i : chain) {
    append(candidate.glyphs, fragments[i].glyphs);
    append(candidate.marks, fragments[i].marks);
    sizes += fragments[i].size() * fragments[i].area;
  }
  candidate.area = ink_of(fragments, chain);
  candidate.size = int(divide_rounding(sizes, candidate.area));
  return candidate;
}

// Joins pieces that stand one over another.
std::vector<Box> whole_characters(const std::vector<Box>& pieces) {
  std::vector<Box> characters;
  for (const Box& piece : pieces) {
    if (characters.empty() || x_overlap(characters.back(), piece) * 3 <
                                  std::min(piece.width(), characters.back().width()))
      characters.emplace_back();
    characters.back() = united(characters.back(), piece);
  }
  return characters;
}

// The words of Devanagari and Bengali hang from a headline, and have signs under them that would
// tilt the baseline. If most of a line does so, each of its `letters` is given the same depth.
void hang_from_headline(const Components& ink, const std::vector<int>& glyphs, int size,
                        std::vector<Box>& letters) {
  std::vector<Box> words;
  std::vector<int> depths;
  int balance = 0;
  for (const int glyph : glyphs) {
    Box box = ink.all[glyph].box;
    std::vector<int> rows(size_t(box.height()));
    ink.for_each_run(glyph, [&](int y, int i) { rows[y - box.top] += ink.runs[i].length(); });
    const int headline = int(std::ranges::max_element(rows) - rows.begin());
    const bool hangs =
        box.width() > size && rows[headline] * 3 > box.width() * 2 && headline * 2 < box.height();
    balance += hangs ? box.width() : -box.width();
    box.top += headline;
    if (hangs) depths.push_back(words.emplace_back(box).height());
  }
  if (balance <= 0) return;
  const int depth = percentile(std::move(depths), 30);
  for (Box& word : words) word.bottom = word.top + depth;
  letters = std::move(words);
}

// A candidate smaller than the text must be as long as a word, which tells small print from specks.
bool is_large_enough(const LineCandidate& candidate, const std::vector<Glyph>& glyphs,
                     int text_size) {
  if (candidate.size < LineCandidate::least_size) return false;
  if (candidate.size * 10 >= text_size * 7) return true;
  int width = 0;
  int64_t boxes = 0;
  for (const int glyph : candidate.glyphs) {
    width += glyphs[glyph].box.width();
    boxes += glyphs[glyph].box.area();
  }
  if (candidate.area * 100 > boxes * 72 && candidate.size * 2 < text_size) return false;  // Dashes.
  return width >= 3 * candidate.size &&
         (candidate.size * 2 >= text_size || candidate.glyphs.size() >= 5);
}

// Keeps the fragments that lie along the chain with most ink, as one.
std::vector<std::vector<int>> as_one_line(const std::vector<WordFragment>& fragments,
                                          const std::vector<std::vector<int>>& chains) {
  if (chains.empty()) return {};
  const auto heaviest = std::ranges::max_element(
      chains, {}, [&](const std::vector<int>& chain) { return ink_of(fragments, chain); });
  const Box extent = box_around(*heaviest, [&](int i) { return fragments[i].box; });
  std::vector<int> line;
  for (int i = 0; i < int(fragments.size()); ++i) {
    if (y_overlap(extent, fragments[i].box) * 2 > fragments[i].box.height()) line.push_back(i);
  }
  return {line};
}

}  // namespace

void LineCandidate::fit(const PreparedPage& page) {
  std::vector<Box> letters;
  for (const int glyph : glyphs) {
    letters.push_back(page.ink.all[glyph].box);
    box = united(box, letters.back());
  }
  for (const int mark : marks) {
    const Component& component = page.ink.all[mark];
    if (component.area * 50 > int64_t{size} * size) box = united(box, component.box);
  }
  if (page.joined_script) hang_from_headline(page.ink, glyphs, size, letters);
  if (page.square_script) {
    for (const int mark : marks) letters.push_back(page.ink.all[mark].box);
  }
  sort_by(letters, [](const Box& letter) { return letter.left; });
  if (page.square_script) {
    letters = whole_characters(letters);
    Histogram heights(box.height() + 1);
    for (const Box& letter : letters) heights.add(letter.height(), letter.area());
    size = std::max(size, heights.percentile(40));
  }
  baseline = fit_baseline(letters, size, int(rotation(page.skew).yx >> 8));
}

std::vector<LineCandidate> find_line_candidates(const StageContext& context,
                                                const PreparedPage& page,
                                                const std::vector<Glyph>& glyphs,
                                                LineSearch search) {
  const int size = page.text_size;
  const BoxIndex rules = rule_index(page, true);
  const std::vector<WordFragment> fragments = find_fragments(glyphs, rules, page, context.deadline);
  const bool columns = search == LineSearch::columns;
  const std::vector<WordGap> gaps = find_word_gaps(fragments, size, columns, context.deadline);
  std::optional<GutterDetector> gutters;
  if (columns) gutters.emplace(fragments, gaps, rules, size, context.deadline);
  DisjointSets linked(fragments.size());
  for (int i = 0; i < int(gaps.size()); ++i) {
    if (!gutters || !gutters->holds_gap(i)) linked.join(gaps[i].left, gaps[i].right);
  }
  for (const Comb& comb : page.rules.combs) {
    const Box box = deskewing(page)(comb.box);
    for (int i = 0, first = -1; i < int(fragments.size()); ++i) {
      if (box.contains(fragments[i].box)) first = linked.join(first < 0 ? i : first, i);
    }
  }
  std::vector<std::vector<int>> chains = linked.sets();
  // No page has so many lines, so those of one glyph are the dots of a pattern.
  if (constexpr size_t most_lines = 20'000; chains.size() > most_lines) {
    std::erase_if(chains, [&](const std::vector<int>& chain) {
      return chain.size() == 1 && fragments[chain[0]].glyphs.size() == 1;
    });
  }
  if (search == LineSearch::one_line) chains = as_one_line(fragments, chains);

  std::vector<LineCandidate> candidates(chains.size());
  context.for_some(candidates.size(), [&](size_t i) {
    candidates[i] = candidate_of(fragments, chains[i]);
    candidates[i].fit(page);
  });
  join_collinear(context.deadline, page, gutters, candidates);
  merge_broken_letters(context, page, rules, candidates);
  if (gutters) split_at_gutters(context.deadline, page, glyphs, *gutters, candidates);
  std::erase_if(candidates, [&](const LineCandidate& candidate) {
    return !is_large_enough(candidate, glyphs, size);
  });
  return candidates;
}

}  // namespace recto
