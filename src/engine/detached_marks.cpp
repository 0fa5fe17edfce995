// Bullets, and the raised numbers of notes, which stand too far from a line or its baseline to be
// found with it. Alone they would be rejected as specks, or be ordered as a column of their own.
#include <algorithm>
#include <cstdlib>

#include "base/unicode.hpp"
#include "decode/reading_order.hpp"
#include "engine/stages.hpp"
#include "segment/deskew.hpp"

namespace recto {
namespace {

bool is_bullet(const Component& ink, const LineShape& line) {
  const Box& box = ink.box;
  const int size = line.inferred_ascent;
  const int lift = line.baseline.at(line.box.left) - box.bottom;
  const int middle = 100 * (2 * lift + box.height()) / (2 * size);
  const auto [narrow, wide] = std::minmax({box.width(), box.height()});
  const bool is_solid = ink.fill_percent() >= 68;
  // A ring on the baseline is the letter o.
  const bool is_ring = ink.fill_percent() >= 30 && 8 * lift >= size && ink.runs > box.height();
  return narrow >= 4 && 5 * narrow >= size && wide <= size && 3 * wide <= 4 * narrow + 2 &&
         middle >= 25 && middle <= 65 && (is_solid || is_ring);
}

// The nearest component before the line, if it is a bullet that starts its row; otherwise -1.
int bullet_before(const SegmentedPage& page, const LineShape& line) {
  const int size = line.inferred_ascent;
  const int baseline = line.baseline.at(line.box.left);
  const auto nearest_before = [&](int x, int reach) {
    int nearest = -1;
    page.ink.runs.for_each_in({x - reach, baseline - size * 3 / 4, x, baseline}, [&](int, int run) {
      const int found = page.ink.of_run[run];
      const Component& ink = page.ink.all[found];
      const bool is_dust = 8 * std::max(ink.box.width(), ink.box.height()) < size;
      if (!is_dust && (nearest < 0 || ink.box.right > page.ink.all[nearest].box.right))
        nearest = found;
    });
    return nearest;
  };
  const int found = nearest_before(line.box.left, 4 * size);
  if (found < 0 || !is_bullet(page.ink.all[found], line)) return -1;
  // A letter of a sideways line has others just above or below it.
  const Box& box = page.ink.all[found].box;
  bool is_alone = nearest_before(box.left, size) < 0;
  page.ink.runs.for_each_in(box.grown(0, size * 2 / 5), [&](int, int run) {
    is_alone &= page.ink.of_run[run] == found || page.ink.runs[run].length() < 2;
  });
  return is_alone ? found : -1;
}

// Null unless the line's own first ink is a solid bullet.
const Component* bullet_in(const LineRecord& line) {
  const SegmentedPage& page = *line.source;
  const Box& box = line.shape().box;
  const Component* ink = nullptr;
  page.ink.runs.for_each_in({box.left, box.top, box.left + 1, box.bottom}, [&](int, int run) {
    if (page.owners[run] == line.index) ink = &page.ink.all[page.ink.of_run[run]];
  });
  if (ink == nullptr || ink->fill_percent() < 72 || !is_bullet(*ink, line.shape())) return nullptr;
  // A blotted small letter stands on the baseline.
  const int lift = line.shape().baseline.at(box.left) - ink->box.bottom;
  return 10 * lift >= line.shape().inferred_ascent ? ink : nullptr;
}

// Tesseract's models read a bullet as some other sign, or not at all.
void spell_bullet(Reading& reading, const Box& ink) {
  std::vector<ReadCharacter>& characters = reading[0].characters;
  const char32_t first = code_points(characters[0].text)[0];
  if (first > U'\u2020' && first < U'\u3000') return;  // It was read as a bullet or an arrow.
  const std::u32string_view stand_ins = characters.size() == 1 ? U"«»+*°¢©®=eom-.·" : U"«»+*°¢©®·";
  if (stand_ins.find(first) != std::u32string_view::npos) characters.erase(characters.begin());
  if (characters.empty()) reading.erase(reading.begin());
  ReadWord bullet = reading[0];
  bullet.characters = {{"•", ink.left * column_one, ink.right * column_one, bullet.confidence}};
  ReadCharacter& next = reading[0].characters[0];
  next.left = std::max(next.left, bullet.right());
  next.right = std::max(next.right, next.left + column_one);
  reading[0].space_before = true;
  reading.insert(reading.begin(), std::move(bullet));
}

// Empty unless it was read as one or two digits.
std::string as_raised(const Reading& reading) {
  constexpr std::u32string_view raised = U"⁰¹²³⁴⁵⁶⁷⁸⁹";
  std::u32string text = reading.size() == 1 ? code_points(reading[0].text()) : U"";
  for (char32_t& c : text) {
    if (c >= U'0' && c <= U'9') c = raised[c - U'0'];
  }
  return text.size() <= 2 && text.find_first_not_of(raised) == std::u32string::npos ? to_utf8(text)
                                                                                    : "";
}

bool is_raised_beside(const Box& mark, const LineShape& line) {
  const int size = line.inferred_ascent;
  const int lift =
      line.baseline.at(std::clamp(mark.left, line.box.left, line.box.right)) - mark.bottom;
  const bool at_an_end = mark.left >= line.box.right - size / 4 || mark.right <= line.box.left;
  return at_an_end && -x_overlap(mark, line.box) < size && 4 * lift >= size &&
         4 * lift <= 3 * size && mark.height() < size;
}

}  // namespace

PageRecord attach_marks(const PageContext& context, PageRecord page) {
  if (context.engine.restricts_characters()) return page;
  const BoxIndex boxes = index_of(page.lines, 64, [&](const LineRecord& line) {
    return line.source == page.source ? line.shape().box
                                      : deskewing(*page.source).inverse()(line.box);
  });
  std::vector<bool> is_attached(page.lines.size());
  for (size_t i = 0; i < page.lines.size(); ++i) {
    context.deadline.check_now_and_then(i);
    LineRecord& line = page.lines[i];
    const LineShape& shape = line.shape();
    if (line.source != page.source || !line.has_text() || shape.letters < 3 ||
        is_right_to_left({&line.reading, 1}))
      continue;
    const auto attach = [&](std::string text, const Box& box) {
      line.marks.push_back({std::move(text), box});
      line.box.left -= std::max(shape.box.left - box.left, 0);
    };
    const int bullet = bullet_before(*page.source, shape);
    const Box ink = bullet >= 0 ? page.source->ink.all[bullet].box : Box{};
    const auto is_longer = [&](int other) {
      return std::max(boxes[other].width(), boxes[other].height()) > 2 * ink.width() &&
             boxes[other].contains(ink.centre());
    };
    if (bullet >= 0 && !boxes.any_in(ink, is_longer)) {
      boxes.for_each_in(ink, [&](int other) {
        if (ink.grown(2, 2).contains(boxes[other])) is_attached[size_t(other)] = true;
      });
      attach(page.source->ink.all[bullet].fill_percent() >= 68 ? "•" : "◦", ink);
    } else if (const Component* own = bullet_in(line); own != nullptr && line.reading.size() > 1) {
      spell_bullet(line.reading, own->box);
    }
    boxes.for_each_in(shape.box.grown(shape.inferred_ascent, 0), [&](int other) {
      const LineRecord& mark = page.lines[size_t(other)];
      if (is_attached[size_t(other)] || mark.shape().letters > 2 ||
          !is_raised_beside(boxes[other], shape))
        return;
      if (std::string text = as_raised(mark.reading); !text.empty()) {
        attach(std::move(text), boxes[other]);
        is_attached[size_t(other)] = true;
      }
    });
  }
  std::vector<LineRecord> kept;
  for (size_t i = 0; i < page.lines.size(); ++i) {
    if (!is_attached[i]) kept.push_back(std::move(page.lines[i]));
  }
  page.lines = std::move(kept);
  return page;
}

}  // namespace recto
