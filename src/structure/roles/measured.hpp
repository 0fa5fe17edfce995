// The lines of a page outside its tables, measured for the decisions about their roles.
//
// Lengths are quarter pixels, in a frame where most lines run from left to right. It is mirrored
// for a page that reads from right to left.
#pragma once

#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "page/page.hpp"
#include "segment/box_index.hpp"
#include "structure/roles/markers.hpp"

namespace recto {

// Ordered from what most surely goes on with a sentence to what least does.
enum class LineStart : uint8_t { small_letter, sign, digit, caseless, capital };
enum class LineStop : uint8_t { hyphen, comma, letter, digit, sign, semicolon, colon, full_stop };

// Counts of characters.
struct Makeup {
  int all = 0;
  int letters = 0;
  int capitals = 0;
  int digits = 0;
  int program_signs = 0;
  int bold = 0;
  int italic = 0;
  int fixed_width = 0;
  int confidence = 0;  // In percent, summed.
  int words = 0;
  int capitalised_words = 0;

  Makeup& operator+=(const Makeup& other);
  [[nodiscard]] int percent(int count) const { return all > 0 ? int(100LL * count / all) : 0; }
};

enum class NeighbourKind : uint8_t { none, line, table, picture };

struct Neighbour {
  NeighbourKind kind = NeighbourKind::none;
  int gap = 0;  // Without one, to the edge of the page.
};

struct MeasuredLine {
  const Line* line = nullptr;
  size_t block = 0;
  std::u32string text;
  bool level = true;  // Otherwise it is sideways, and only its text and makeup are set.

  Box box;  // From the top of its tall letters to a third as far under the baseline.
  Point baseline_start;
  Point baseline_end;
  int size = 1;  // The height of its tall letters.

  Marker marker;
  int marker_gap = 0;
  int text_left = 0;         // After the marker.
  int like_markers = 0;      // Others of its kind, straight above or below.
  bool in_sequence = false;  // One of those has the number before or after its own.

  int first_word_width = 0;
  int widest_gap = 0;
  Makeup makeup;
  LineStart start = LineStart::sign;
  LineStop stop = LineStop::sign;

  int column_left = 0;  // As far as the lines above and below it reach.
  int column_right = 0;
  int free_right = 0;  // To what stands beside it, or else to the right edge of all print.
  Neighbour above;
  Neighbour below;

  [[nodiscard]] int baseline_at(int x) const;
};

struct MeasuredPage {
  Transform frame;  // From the stored raster.
  Box paper;
  std::vector<MeasuredLine> lines;  // In reading order.
  BoxIndex print{{}, 1};            // The lines, then the tables and pictures.
  BoxIndex rules{{}, 1};            // The horizontal ones.

  // Of the body text.
  int size = 1;
  int pitch_percent = 0;  // Of the size.
  Makeup makeup;
  int justified_percent = 0;
  int indented_percent = 0;  // Of the lines that follow the end of a paragraph.
};

// Lines that follow one another, and have one role.
struct Passage {
  size_t first = 0;
  size_t end = 0;
  Role role = Role::paragraph;
  int level = 0;
  bool continued = false;
};

// `page` must stay as it is while the result is used.
MeasuredPage measure_page(const Page& page, const Deadline& deadline);

// From baseline to baseline, if `lower` could be the next line of a paragraph. Otherwise 0.
int pitch_between(const MeasuredLine& upper, const MeasuredLine& lower);

// For lengths that must be within so many percent of each other.
inline bool about_equal(int a, int b, int percent) {
  return 100LL * std::max(a, b) <= (100LL + percent) * std::min(a, b);
}

}  // namespace recto
