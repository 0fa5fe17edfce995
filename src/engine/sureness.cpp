#include "engine/sureness.hpp"

#include <algorithm>

#include "decode/merge.hpp"
#include "engine/confidence.hpp"

namespace recto {

int sureness_of(const LineRecord& line) {
  const ConfidenceStats stats = stats_of(line.reading);
  const int64_t least = line.shape().box.width() / (2 * line.shape().ascent);
  return int(stats.confidence / std::max({stats.characters, least, int64_t{1}}) / percent);
}

bool is_long_print(const LineRecord& line) {
  const LineShape& shape = line.shape();
  return shape.box.width() >= 8 * shape.ascent && !shape.suspect && sureness_of(line) >= 15;
}

bool is_in_other_script(const LineRecord& line) {
  const LineShape& shape = line.shape();
  return line.quarter_turns == 0 && !shape.suspect && shape.box.width() >= 6 * shape.ascent &&
         has_unread_script(line.reading) &&
         stats_of(line.reading).confident_letters * 4 < shape.letters + 4;
}

std::vector<bool> well_read(const PageRecord& page) {
  const int typical = typical_confidence(page.lines);
  std::vector<bool> flags;
  for (const LineRecord& line : page.lines) {
    const LineShape& shape = line.shape();
    const bool is_plain =
        is_long_print(line) && (shape.regular_percent >= 60 || !page.script->cased);
    const int enough = is_plain ? std::max(typical - 25, 30) : std::clamp(typical - 8, 60, 85);
    // A letter that lies on its side may read well as another, or as a sign.
    const ConfidenceStats stats = stats_of(line.reading);
    const bool is_in_doubt = (shape.suspect && stats.confident_letters == 0) ||
                             (stats.letters < 2 && shape.lone == LoneGlyphKind::none);
    flags.push_back(is_in_other_script(line) || (sureness_of(line) >= enough && !is_in_doubt) ||
                    page.source->rules.comb_pitch(shape.box) > 0);
  }
  return flags;
}

}  // namespace recto
