// Lines as they are first formed: the glyphs of each, and the baseline that they stand on.
#pragma once

#include <cstdint>
#include <vector>

#include "segment/baseline.hpp"
#include "segment/gutters.hpp"

namespace recto {

enum class LineSearch : uint8_t {
  columns,   // Wide gaps and gutters end a line.
  block,     // Lines run right across.
  one_line,  // Only the line with most ink, right across.
};

struct LineCandidate {
  static constexpr int least_size = 4;  // Nothing smaller can be read.

  std::vector<int> glyphs;
  std::vector<int> marks;  // Dots, accents and loose strokes.
  int size = 0;            // The mean height of its glyphs.
  int64_t area = 0;
  Box box;  // On the page.
  Baseline baseline;

  // Sets the box and the baseline from the glyphs.
  void fit(const PreparedPage& page);
};

std::vector<LineCandidate> find_line_candidates(const StageContext& context,
                                                const PreparedPage& page,
                                                const std::vector<Glyph>& glyphs,
                                                LineSearch search);

// Corrections by comparing candidates with their neighbours, once they have baselines.

// Splits a line that crosses a gutter only because a blot lies in it.
void split_at_gutters(const Deadline& deadline, const PreparedPage& page,
                      const std::vector<Glyph>& glyphs, const GutterDetector& gutters,
                      std::vector<LineCandidate>& candidates);

// Joins lines whose baselines run into each other, as the parts of a steep or curved one do.
void join_collinear(const Deadline& deadline, const PreparedPage& page,
                    const std::optional<GutterDetector>& gutters,
                    std::vector<LineCandidate>& candidates);

// Merges into a line the loose pieces of its letters, which are candidates at first: the loop of
// a broken g, or the upper halves of faint print.
void merge_broken_letters(const StageContext& context, const PreparedPage& page,
                          const BoxIndex& vertical_rules, std::vector<LineCandidate>& candidates);

}  // namespace recto
