#include "engine/sureness.hpp"

#include <algorithm>

#include "decode/merge.hpp"
#include "engine/confidence.hpp"

namespace recto {

bool has_skipped_ink(const LineRecord& line) {
  if (has_unread_script(line.reading)) return true;
  const LineShape& shape = line.shape();
  int left = shape.box.left;
  bool found = false;
  const auto look_up_to = [&](int right) {
    if (right - left < shape.ascent) return;
    const int y = shape.baseline.at(left) - shape.x_height / 2;
    const Runs& runs = line.source->ink.runs;
    Box ink;
    runs.for_each_in({left, y - 1, right, y + 1}, [&](int, int i) {
      ink = united(ink, {std::max(runs[i].left, left), y, std::min(runs[i].right, right), y + 1});
    });
    found |= ink.width() > shape.ascent;
  };
  for (const ReadWord& word : line.reading) {
    for (const ReadCharacter& character : word.characters) {
      const int middle = (character.left + character.right) / 2 / column_one;
      look_up_to(middle - shape.ascent * 3 / 5);
      left = middle + shape.ascent * 3 / 5;
    }
  }
  look_up_to(shape.box.right);
  return found;
}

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

bool has_running_text(const PageRecord& page) { return stats_of(page).confident_letters >= 40; }

bool is_texture(const PageRecord& page) {
  const auto is_unseen = [](const LineRecord& line) {
    return line.detected >= 0 && line.detected < 70;
  };
  const auto reads_well = [](const LineRecord& line) { return sureness_of(line) >= 80; };
  return page.lines.size() >= 200 && std::ranges::all_of(page.lines, is_unseen) &&
         stats_of(page).confident_letters < std::ssize(page.lines) &&
         std::ranges::count_if(page.lines, reads_well) * 5 < std::ssize(page.lines);
}

std::vector<bool> well_read(const PageRecord& page) {
  // A line or two cannot show how well their page can be read.
  const int typical = has_running_text(page) ? typical_confidence(page.lines) : 100;
  std::vector<bool> flags;
  for (const LineRecord& line : page.lines) {
    const LineShape& shape = line.shape();
    const bool is_plain =
        is_long_print(line) && (shape.regular_percent >= 60 || !page.script->cased);
    const int enough = is_plain ? std::max(typical - 25, 30) : std::clamp(typical - 8, 60, 85);
    // A letter that lies on its side may read well as another, or as a sign.
    const ConfidenceStats stats = stats_of(line.reading);
    const bool is_in_doubt = has_skipped_ink(line) ||
                             (shape.suspect && stats.confident_letters == 0) ||
                             (stats.letters < 2 && shape.lone == LoneGlyphKind::none);
    flags.push_back(is_in_other_script(line) || (sureness_of(line) >= enough && !is_in_doubt) ||
                    page.source->rules.comb_pitch(shape.box) > 0);
  }
  return flags;
}

}  // namespace recto
