#include "structure/roles/measured.hpp"

#include <array>
#include <cstdlib>

#include "base/integer.hpp"
#include "base/unicode.hpp"
#include "structure/roles/letters.hpp"
#include "structure/roles/styles.hpp"

namespace recto {
namespace {

constexpr int units_per_pixel = 4;

// The clockwise quarter turns that make a line run from left to right.
int turns_to_level(const Line& line, const Transform& frame) {
  const Point start = frame(line.baseline_start);
  const Point end = frame(line.baseline_end);
  const Point along{end.x - start.x, end.y - start.y};
  if (std::abs(along.x) >= std::abs(along.y)) return along.x < 0 ? 2 : 0;
  return along.y < 0 ? 1 : 3;
}

Transform frame_of(const Page& page, bool& mirrored) {
  std::array<size_t, 4> words{};
  int64_t leftwards = 0;
  for (const Block& block : page.blocks) {
    for (const Paragraph& paragraph : block.paragraphs) {
      for (const Line& line : paragraph.lines) {
        words[size_t(turns_to_level(line, page.upright))] += line.words.size();
        leftwards +=
            std::ssize(line.words) * (paragraph.direction == Direction::right_to_left ? 1 : -1);
      }
    }
  }
  mirrored = leftwards > 0;
  const Transform t =
      page.upright.then(quarter_turns(int(std::ranges::max_element(words) - words.begin()), {}));
  const int x = mirrored ? -units_per_pixel : units_per_pixel;
  const int y = units_per_pixel;
  return {x * t.xx, x * t.xy, x * t.x0, y * t.yx, y * t.yy, y * t.y0};
}

// A box that has slipped to a neighbouring letter is mostly too low, so the lower half is left out.
int upper_mean(std::vector<int>& values) {
  std::ranges::sort(values);
  const auto first = values.begin() + std::ssize(values) / 2;
  const auto end = values.end() - std::ssize(values) / 5;
  return int(std::accumulate(first, end, int64_t{0}) / (end - first));
}

// At its end, where there is no drop capital.
int ascent_of(const Line& line, const Transform& frame) {
  return std::max(frame(line.baseline_end).y - frame(line.quad[1]).y, units_per_pixel);
}

// Brackets and accents add to a line's ascent, and a line may have no tall letter. So letters of
// known height are measured one by one.
int size_of(const Line& line, const Transform& frame) {
  constexpr std::u32string_view ascenders = U"bdhklбδθλ";
  constexpr std::u32string_view capitals =
      U"ABCDEFGHKLMNOPRSTUVWXYZАБВГЕЖЗИКЛМНОПРСТУХЧШЭЮЯΑΒΓΔΕΗΘΚΛΜΝΟΠΡΣΤΩ";
  constexpr std::u32string_view small = U"acemnorsuvwxzавгежзиклмнопстхчшыьэюяαεκνοπστυω";
  constexpr size_t enough = 12;
  std::vector<int> tall;
  std::vector<int> low;
  for (const Word& word : line.words) {
    if (tall.size() >= enough) break;
    for (const Character& character : word.characters) {
      std::string_view text = character.text;
      const char32_t c = text.empty() ? U' ' : take_code_point(text);
      const auto height = [&](int percent) {
        return percent_of(frame(character.box).height(), percent);
      };
      if (is_one_of(c, ascenders)) {
        tall.push_back(height(100));
      } else if (is_capital(c) && is_one_of(c, capitals)) {
        tall.push_back(height(105));
      } else if (tall.empty() && is_one_of(c, small)) {
        low.push_back(height(140));
      }
    }
  }
  const int ascent = ascent_of(line, frame);
  if (tall.empty())
    return low.size() >= 2 ? std::clamp(upper_mean(low), 1, ascent * 3 / 2) : ascent;
  return std::clamp(upper_mean(tall), ascent * 2 / 3, percent_of(ascent, 106));
}

void add_word(const Word& word, MeasuredLine& line) {
  if (word.space_before && !line.text.empty()) line.text += U' ';
  const size_t first = line.text.size();
  Makeup& makeup = line.makeup;
  for (std::string_view rest = word.text; !rest.empty();) {
    const char32_t c = take_code_point(rest);
    line.text += c;
    if (is_any_letter(c)) {
      ++makeup.letters;
      makeup.capitals += int(is_capital(c));
    } else {
      makeup.digits += int(is_ascii_digit(c));
      makeup.program_signs += int(is_one_of(c, U"=(){}[]<>_;#$\\|&*/\"+"));
    }
  }
  const int length = int(line.text.size() - first);
  makeup.all += length;
  makeup.bold += word.style.bold ? length : 0;
  makeup.italic += word.style.italic ? length : 0;
  makeup.fixed_width += word.style.fixed_width ? length : 0;
  makeup.confidence += length * (word.confidence / 1000);
  ++makeup.words;
  makeup.capitalised_words += int(length > 0 && is_capital(line.text[first]));
}

LineStart start_of(std::u32string_view text) {
  const size_t first = text.find_first_not_of(U" \"'“‘„«»([¿¡");
  const char32_t c = first == text.npos ? U' ' : text[first];
  if (is_small_letter(c)) return LineStart::small_letter;
  if (is_capital(c)) return LineStart::capital;
  if (is_any_letter(c)) return LineStart::caseless;
  return is_ascii_digit(c) ? LineStart::digit : LineStart::sign;
}

LineStop stop_of(std::u32string_view text) {
  const size_t last = text.find_last_not_of(U" \"'”’“»«)」⁰¹²³⁴⁵⁶⁷⁸⁹");
  const char32_t c = last == text.npos ? U' ' : text[last];
  if (is_hyphen(c) && last > 0 && text[last - 1] != U' ') return LineStop::hyphen;
  if (is_one_of(c, U",，、،")) return LineStop::comma;
  if (is_one_of(c, U";；")) return LineStop::semicolon;
  if (is_one_of(c, U":：")) return LineStop::colon;
  if (is_one_of(c, U".!?…。！？।؟")) return LineStop::full_stop;
  if (is_any_letter(c)) return LineStop::letter;
  return is_ascii_digit(c) ? LineStop::digit : LineStop::sign;
}

// Whatever was read there, a first word that floats above the baseline is a bullet or, if it
// reaches the top of the line, the number of a note.
Marker marker_by_place(const MeasuredLine& line, const Box& first_word) {
  const size_t length = line.text.find(U' ');
  const int baseline = line.baseline_at(first_word.left);
  const int lift = 100 * (baseline - first_word.bottom) / line.size;
  const int top = 100 * (baseline - first_word.top) / line.size;
  const MarkerKind read = line.marker.kind;
  if (length > 3 || lift < 8 || read == MarkerKind::dash || read >= MarkerKind::bullet)
    return line.marker;
  if (top >= 88 && lift >= 28) return {MarkerKind::note, int(length), line.marker.value};
  const bool is_compact = about_equal(first_word.width(), first_word.height(), 40);
  if (length == 1 && top < 88 && is_compact) return {MarkerKind::bullet, 1, 0};
  return line.marker;
}

void measure_words(MeasuredLine& line, const Transform& frame) {
  const std::vector<Word>& words = line.line->words;
  Box before = frame(words[0].box);
  line.marker = marker_by_place(line, before);
  line.first_word_width = before.width();
  line.text_left = line.box.left + std::min(line.marker.length, 2) * line.size / 2;
  bool after_marker = line.marker.length > 0 && line.text[size_t(line.marker.length)] == U' ';
  for (const Word& word : std::span(words).subspan(1)) {
    const Box box = frame(word.box);
    const int gap = -x_overlap(before, box);
    if (after_marker && word.space_before) {
      line.text_left = box.left;
      line.marker_gap = gap;
      after_marker = false;
    } else {
      line.widest_gap = std::max(line.widest_gap, gap);
    }
    before = box;
  }
}

MeasuredLine measured(const Line& source, size_t block, const Transform& frame, bool mirrored) {
  MeasuredLine line;
  line.line = &source;
  line.block = block;
  for (const Word& word : source.words) add_word(word, line);
  line.level = turns_to_level(source, frame) == (mirrored ? 2 : 0);
  if (line.level) line.marker = marker_of(line.text);
  line.start = start_of(std::u32string_view(line.text).substr(size_t(line.marker.length)));
  line.stop = stop_of(line.text);
  if (!line.level) return line;

  line.baseline_start = frame(mirrored ? source.baseline_end : source.baseline_start);
  line.baseline_end = frame(mirrored ? source.baseline_start : source.baseline_end);
  line.size = size_of(source, frame);
  const int baseline = (line.baseline_start.y + line.baseline_end.y) / 2;
  line.box = {line.baseline_start.x, baseline - line.size,
              std::max(line.baseline_end.x, line.baseline_start.x + 1), baseline + line.size / 3};
  measure_words(line, frame);
  return line;
}

// For lines that were recognised. One that is too short to tell is like the one before.
void find_fixed_pitch(std::span<MeasuredLine> lines) {
  bool is_fixed = false;
  for (MeasuredLine& line : lines) {
    if (std::ranges::none_of(line.line->words, &Word::stroke_width)) continue;
    if (const int evidence = fixed_pitch_evidence(*line.line); evidence != 0)
      is_fixed = evidence > 0;
    if (is_fixed) line.makeup.fixed_width = line.makeup.all;
  }
}

void find_column(const MeasuredPage& page, MeasuredLine& line) {
  const Box& box = line.box;
  const Box& extent = page.print.extent();
  // Tall enough to meet a line of the next column, however the two are offset.
  const int reach = line.size / 2;
  int free_left = extent.left;
  line.free_right = extent.right;
  page.print.for_each_in({extent.left, box.top, extent.right, box.bottom}, [&](int i) {
    const Box& other = page.print[i];
    if (y_overlap(box, other) < reach / 2) return;
    if (other.left >= box.right) line.free_right = std::min(line.free_right, other.left);
    if (other.right <= box.left) free_left = std::max(free_left, other.right);
  });
  line.column_left = box.left;
  line.column_right = box.right;
  page.print.for_each_in(box.grown(0, 12 * line.size), [&](int i) {
    const Box& other = page.print[i];
    if (other.left < free_left || other.right > line.free_right) return;
    line.column_left = std::min(line.column_left, other.left);
    line.column_right = std::max(line.column_right, other.right);
  });
}

// Above (-1) or below (1). Near ones are tried first, so that a crowded page stays cheap.
Neighbour neighbour_of(const MeasuredPage& page, std::span<const NeighbourKind> kinds,
                       const MeasuredLine& line, int direction) {
  const Box& box = line.box;
  const auto gap_to = [&](int i) {
    const Box& other = page.print[i];
    const int gap = direction > 0 ? other.top - box.bottom : box.top - other.bottom;
    return gap > -line.size / 2 ? gap : unfit;
  };
  for (int64_t reach = 4LL * line.size; reach < 4LL * page.paper.height(); reach *= 4) {
    const int nearest = page.print.nearest_in(box.grown(line.size, int(reach)), gap_to);
    if (nearest >= 0) return {kinds[size_t(nearest)], gap_to(nearest)};
  }
  return {NeighbourKind::none,
          direction > 0 ? page.paper.bottom - box.bottom : box.top - page.paper.top};
}

void compare_markers(MeasuredPage& page) {
  constexpr size_t window = 30;
  for (size_t i = 0; i < page.lines.size(); ++i) {
    MeasuredLine& a = page.lines[i];
    if (a.marker.kind == MarkerKind::none) continue;
    for (size_t j = i + 1; j < std::min(i + window, page.lines.size()); ++j) {
      MeasuredLine& b = page.lines[j];
      if (a.marker.kind != b.marker.kind) continue;
      if (a.marker.parts > 0 && b.marker.value == a.marker.value + 1)
        a.in_sequence = b.in_sequence = true;
      if (std::abs(a.text_left - b.text_left) > a.size / 2) continue;
      ++a.like_markers;
      ++b.like_markers;
    }
  }
}

// The size of most of the text. A table's words count for less, since its type is often smaller.
int body_size(const Page& page, const Transform& frame, std::span<const MeasuredLine> lines) {
  Histogram sizes(2048);
  for (const MeasuredLine& line : lines) {
    if (line.level) sizes.add(line.size, line.makeup.all);
  }
  for (const Block& block : page.blocks) {
    if (block.kind != BlockKind::table) continue;
    for (const Paragraph& paragraph : block.paragraphs) {
      for (const Line& line : paragraph.lines)
        sizes.add(ascent_of(line, frame), 2 * std::ssize(line.words));
    }
  }
  return std::max(sizes.percentile(50), 1);
}

void describe_body(MeasuredPage& page) {
  std::vector<int> pitches;
  int wrapped = 0;
  int justified = 0;
  int ended = 0;
  int indented = 0;
  for (size_t i = 0; i < page.lines.size(); ++i) {
    const MeasuredLine& line = page.lines[i];
    page.makeup += line.makeup;
    const int pitch = i > 0 ? pitch_between(page.lines[i - 1], line) : 0;
    if (pitch == 0) continue;
    const MeasuredLine& upper = page.lines[i - 1];
    if (!about_equal(upper.size, line.size, 15)) continue;
    pitches.push_back(100 * pitch / line.size);
    const int slack = upper.column_right - upper.box.right;
    if (upper.stop <= LineStop::letter && upper.box.width() > 10 * line.size) {
      ++wrapped;
      justified += int(slack < line.size / 2);
    } else if (upper.stop == LineStop::full_stop && slack > 3 * line.size &&
               line.marker.kind == MarkerKind::none) {
      ++ended;
      indented += int(line.box.left - upper.box.left > line.size * 2 / 3);
    }
  }
  page.pitch_percent = pitches.empty() ? 180 : std::max(percentile(std::move(pitches), 30), 1);
  page.justified_percent = 100 * justified / (wrapped + 2);
  page.indented_percent = 100 * indented / (ended + 1);
}

}  // namespace

Makeup& Makeup::operator+=(const Makeup& other) {
  for (int Makeup::*count :
       {&Makeup::all, &Makeup::letters, &Makeup::capitals, &Makeup::digits, &Makeup::program_signs,
        &Makeup::bold, &Makeup::italic, &Makeup::fixed_width, &Makeup::confidence, &Makeup::words,
        &Makeup::capitalised_words})
    this->*count += other.*count;
  return *this;
}

int MeasuredLine::baseline_at(int x) const {
  const int64_t along = std::clamp(x - box.left, 0, box.width());
  return baseline_start.y + int((baseline_end.y - baseline_start.y) * along / box.width());
}

int pitch_between(const MeasuredLine& upper, const MeasuredLine& lower) {
  if (!upper.level || !lower.level) return 0;
  const int size = std::max(upper.size, lower.size);
  const int x =
      (std::max(upper.box.left, lower.box.left) + std::min(upper.box.right, lower.box.right)) / 2;
  const int pitch = lower.baseline_at(x) - upper.baseline_at(x);
  const bool is_next =
      x_overlap(upper.box, lower.box) > -6 * size && pitch > lower.size / 2 && pitch < 6 * size;
  return is_next ? pitch : 0;
}

MeasuredPage measure_page(const Page& page, const Deadline& deadline) {
  MeasuredPage result;
  bool mirrored = false;
  result.frame = frame_of(page, mirrored);
  result.paper = result.frame(Box{0, 0, page.size.x, page.size.y});
  std::vector<Box> print;
  for (size_t b = 0; b < page.blocks.size(); ++b) {
    if (page.blocks[b].kind != BlockKind::text) continue;
    for (const Paragraph& paragraph : page.blocks[b].paragraphs) {
      deadline.check();
      for (const Line& line : paragraph.lines)
        print.push_back(result.lines.emplace_back(measured(line, b, result.frame, mirrored)).box);
    }
  }
  find_fixed_pitch(result.lines);
  std::vector<NeighbourKind> kinds(print.size(), NeighbourKind::line);
  std::vector<Box> rules;
  result.size = body_size(page, result.frame, result.lines);
  for (const Block& block : page.blocks) {
    const Box box = result.frame(block.box);
    if (block.kind == BlockKind::rule && box.width() > box.height()) {
      // A rule's box in the raster is as tall as the page's skew makes it.
      rules.push_back({box.left, box.centre().y, box.right, box.centre().y + 1});
    } else if (block.kind == BlockKind::table || block.kind == BlockKind::picture) {
      print.push_back(box);
      kinds.push_back(block.kind == BlockKind::table ? NeighbourKind::table
                                                     : NeighbourKind::picture);
    }
  }
  result.print = BoxIndex(std::move(print), 16 * result.size);
  result.rules = BoxIndex(std::move(rules), 16 * result.size);
  for (size_t i = 0; i < result.lines.size(); ++i) {
    deadline.check_now_and_then(i);
    MeasuredLine& line = result.lines[i];
    if (!line.level) continue;
    find_column(result, line);
    line.above = neighbour_of(result, kinds, line, -1);
    line.below = neighbour_of(result, kinds, line, 1);
  }
  compare_markers(result);
  describe_body(result);
  return result;
}

}  // namespace recto
