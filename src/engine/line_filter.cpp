#include "engine/line_filter.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/unicode.hpp"
#include "engine/confidence.hpp"
#include "engine/sureness.hpp"
#include "structure/forest.hpp"

namespace recto {
namespace {

// `worth_keeping`: most of what was read is right. `is_text`: it is print, however it was read.
#include <../models/filter/trees.inc>

struct Neighbours {
  int in_row = 0;  // These two read well, and have the line's size.
  int stacked = 0;
  int poor = 0;
};

Neighbours neighbours_of(int index, std::span<const LineRecord> lines, const BoxIndex& boxes,
                         const std::vector<bool>& good) {
  const Box& box = boxes[index];
  const int size = lines[index].ascent;
  Neighbours found;
  boxes.for_each_in(box.grown(30 * size, 4 * size), [&](int i) {
    const auto [low, tall] = std::minmax(size, lines[i].ascent);
    if (i == index) return;
    if (!good[i]) {
      found.poor += x_overlap(box, boxes[i]) > -4 * size ? 1 : 0;
    } else if (tall * 2 <= low * 3) {
      const bool level = std::abs(box.top + size - boxes[i].top - lines[i].ascent) * 3 <= low;
      found.in_row += level ? 1 : 0;
      found.stacked += !level && x_overlap(box, boxes[i]) > 0 ? 1 : 0;
    }
  });
  return found;
}

// In tenths of that of the page's ink. Print that shows through from the back has little.
int relative_contrast(const PreparedPage& page, const Box& deskewed) {
  const Light& light = page.light;
  const Box cells = intersection(cells_of(deskewing(page).inverse()(deskewed)), light.paper.box());
  Histogram depths;
  for (int y = cells.top; y < cells.bottom; ++y) {
    for (int x = cells.left; x < cells.right; ++x) {
      const int paper = std::max<int>(light.paper.row(y)[x], 1);
      depths.add(std::max(paper - light.darkest.row(y)[x], 0) * 255 / paper);
    }
  }
  return std::min(depths.percentile(80) * 10 / std::max(light.contrast, 1), 8);
}

// The upright lines of squared paper.
bool is_ruling(const Reading& reading) {
  return stats_of(reading).characters > 2 && std::ranges::all_of(reading, [](const ReadWord& word) {
           return word.text().find_first_not_of('|') == std::string::npos;
         });
}

// Such as "- 3 -". The detector often misses it, and the length of its dashes is always in doubt.
bool is_page_number(const Reading& reading) {
  std::u32string text;
  for (const ReadWord& word : reading) text += code_points(word.text());
  const std::u32string_view dashes = U"-–—";
  return text.size() > 2 && text.find_first_not_of(U"0123456789", 1) == text.size() - 1 &&
         dashes.find(text.front()) != dashes.npos && dashes.find(text.back()) != dashes.npos;
}

// Furigana: small kana close over a line, which spell out some of its characters.
bool is_ruby(const LineRecord& line, std::span<const LineRecord> lines, const BoxIndex& boxes) {
  const auto is_kana = [](const ReadCharacter& character) {
    return character.text >= "ぁ" && character.text <= "ー";
  };
  int64_t kana = 0;
  for (const ReadWord& word : line.reading) kana += std::ranges::count_if(word.characters, is_kana);
  return kana * 2 > stats_of(line.reading).characters &&
         boxes.any_in(
             {line.box.left, line.box.bottom, line.box.right, line.box.bottom + line.ascent},
             [&](int i) { return lines[i].ascent * 2 > line.ascent * 3; });
}

// Among many specks or dots, one or two read as a small character by chance.
bool has_only_chance_readings(const PageRecord& page) {
  const Point size = page.source->image.grey->size();
  return page.source->ink.all.size() > 200 &&
         std::ranges::count_if(page.lines, &LineRecord::has_text) <= 3 &&
         std::ranges::all_of(page.lines, [&](const LineRecord& line) {
           return !line.has_text() || (stats_of(line.reading).characters == 1 &&
                                       line.ascent * 20 < std::min(size.x, size.y));
         });
}

}  // namespace

std::vector<LineFeatures> features_of(const PageContext& context, const PageRecord& page) {
  const int typical = typical_confidence(page.lines);
  std::vector<bool> good;
  Histogram ascents(1024);
  for (const LineRecord& line : page.lines) {
    const ConfidenceStats stats = stats_of(line.reading);
    good.push_back(stats.mean() >= std::max(typical - 25, 45) * percent ||
                   line.shape().sign != nullptr);
    if (good.back()) ascents.add(line.ascent, stats.letters);
  }
  const int usual_ascent = ascents.percentile(50);
  const auto good_lines = std::ranges::count(good, true);
  const BoxIndex boxes = index_of(page.lines, 64, &LineRecord::box);
  std::vector<LineFeatures> all;
  for (const LineRecord& line : page.lines) {
    context.deadline.check_now_and_then(all.size());
    const LineShape& shape = line.shape();
    const ConfidenceStats stats = stats_of(line.reading);
    const int64_t characters = std::max<int64_t>(stats.characters, 1);
    int64_t of_characters = 0;
    int64_t known = 0;
    for (const ReadWord& word : line.reading) {
      for (const ReadCharacter& character : word.characters) of_characters += character.confidence;
      known += word.in_dictionary ? std::ssize(word.characters) : 0;
    }
    const auto [in_row, stacked, poor] = neighbours_of(int(all.size()), page.lines, boxes, good);
    const int language = line.reading.empty() ? 0 : line.reading[0].language;
    const bool is_calibrated =
        context.engine.language(size_t(language)).model.family().multilingual;
    const std::array<int64_t, LineFeatures().size()> values{
        // The more of each of these, the likelier it is to be text.
        stats.mean() / percent, of_characters / characters / percent,
        stats.mean() / percent - typical, std::min<int64_t>(stats.letters, 16),
        std::min<int64_t>(stats.confident_letters, 16), known * 100 / characters,
        line.detected < 0 ? 95 : line.detected, std::min(in_row, 3), std::min(stacked, 3),
        -std::min(poor, 8), shape.suspect ? 0 : 1, relative_contrast(*page.source, line.box),
        script_of(context.engine, line.reading).cased ? shape.regular_percent : 80,
        good_lines * 100 / std::ssize(good), std::min(page.source->light.contrast / 16, 10),
        // These may work either way.
        stats.letters * 100 / characters, usual_ascent > 0 ? line.ascent * 16 / usual_ascent : 16,
        std::min(line.source->image.unzoomed(shape.ascent), 24),
        std::min(shape.box.width() * 4 / shape.ascent, 48),
        std::min<int64_t>(shape.box.width() * 8 / (shape.ascent * characters), 32), int(shape.lone),
        line.source != page.source, line.quarter_turns != 0, is_calibrated,
        std::min<int64_t>(std::ssize(page.source->ink.all), 64)};
    std::ranges::transform(values, all.emplace_back().begin(), [](int64_t value) {
      return int16_t(std::min<int64_t>(value, INT16_MAX));
    });
  }
  return all;
}

PageRecord reject_non_text(const PageContext& context, PageRecord page) {
  const LayoutMode mode = context.options.layout;
  if (mode == LayoutMode::raw_line || mode == LayoutMode::line) return page;
  const std::vector<LineFeatures> features = features_of(context, page);
  const BoxIndex boxes = index_of(page.lines, 64, &LineRecord::box);
  const int typical = typical_confidence(page.lines);
  const bool has_prose = has_running_text(page);
  for (size_t i = 0; i < features.size(); ++i) {
    LineRecord& line = page.lines[i];
    const int contrast =
        relative_contrast(*page.source, line.box.grown(0, -line.box.height() * 2 / 5));
    // The trees have seen Latin alone, and print in any script must not go without a warning.
    const bool is_long_and_dark =
        line.shape().box.width() >= 8 * line.shape().ascent && contrast >= 6;
    const bool is_print = (is_long_and_dark && (line.detected < 0 || line.detected >= 80)) ||
                          score(is_text, features[i]) > 0;
    const ConfidenceStats stats = stats_of(line.reading);
    const auto is_better = [&](int other) {
      return stats_of(page.lines[other].reading).confident_letters > 10;
    };
    const bool shows_through =
        typical >= 90 && line.shape().lone == LoneGlyphKind::none &&
        stats.mean() < (stats.confident_letters < 5 && contrast <= 2 ? 95 : 70) * percent &&
        (contrast <= 4 || (line.source != page.source && stats.confident_letters < 5 &&
                           boxes.any_in(line.box.grown(0, line.ascent / 3), is_better)));
    const bool is_kept =
        score(worth_keeping, features[i]) > 0 || (has_prose && is_page_number(line.reading)) ||
        (line.source == page.source && page.source->rules.comb_pitch(line.shape().box) > 0) ||
        (is_long_and_dark && line.detected != 0 && !script_of(context.engine, line.reading).cased &&
         stats.mean() * 4 >= typical * percent);
    // Most of a long line was passed over, as mirrored print is.
    const bool is_scant = line.shape().box.width() * 4 >
                              std::max<int64_t>(stats.characters * 7, 40) * line.shape().ascent &&
                          stats.mean() < 55 * percent;
    const bool is_aside =
        shows_through || is_scant || is_ruling(line.reading) || is_ruby(line, page.lines, boxes);
    // Where characters are banned, good text may have been read with no confidence.
    const bool is_excused =
        context.engine.restricts_characters() && contrast > 4 &&
        (is_print || (line.shape().letters >= 3 && line.shape().regular_percent >= 65));
    line.rejected = line.reading.empty() || ((!is_kept || is_aside) && !is_excused);
    line.is_lost = line.rejected && is_print && (!is_aside || shows_through || is_scant);
  }
  if (is_texture(page) || has_only_chance_readings(page)) {
    for (LineRecord& line : page.lines) line.rejected = true;
  }
  return page;
}

}  // namespace recto
