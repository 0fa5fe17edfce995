// The depth of headings, by their type and numbers, and of list items, by their indents.
#include <algorithm>
#include <cstdlib>

#include "base/integer.hpp"
#include "structure/roles/steps.hpp"

namespace recto {
namespace {

constexpr int deepest_heading = 5;
constexpr size_t deepest_item = 8;

// Above 0 if `a` is the more prominent, and 0 if they are of one rank.
int compare(const HeadingStyle& a, const HeadingStyle& b) {
  const bool are_numbered = a.number_parts > 0 && b.number_parts > 0;
  if (are_numbered && a.number_parts != b.number_parts) return b.number_parts - a.number_parts;
  // Capitals look larger than they measure.
  const int tolerance = are_numbered || a.capitals != b.capitals ? 18 : 9;
  if (!about_equal(a.size, b.size, tolerance)) return a.size - b.size;
  if (are_numbered) return 0;
  if (a.centred != b.centred) return a.centred ? 1 : -1;
  if (a.capitals != b.capitals) return a.capitals ? 1 : -1;
  if (a.italic != b.italic) return a.italic ? -1 : 1;
  return int(a.bold) - int(b.bold);
}

// The first heading, if it outranks the others and no running text comes before it.
void pick_title(const MeasuredPage& page, std::span<Passage> passages) {
  const auto first = std::ranges::find(passages, Role::heading, &Passage::role);
  if (first == passages.end()) return;
  const HeadingStyle style = heading_style(page, *first);
  const bool follows_text = std::any_of(passages.begin(), first, [&](const Passage& passage) {
    return !is_aside(passage.role) && (passage.role != Role::paragraph ||
                                       page.lines[passage.end - 1].stop == LineStop::full_stop);
  });
  const bool has_peer = std::any_of(first + 1, passages.end(), [&](const Passage& passage) {
    return passage.role == Role::heading && compare(style, heading_style(page, passage)) <= 0;
  });
  const int size = page.lines[first->first].size;
  const bool stands_out =
      10 * size >= 14 * page.size || (style.centred && 10 * size >= 11 * page.size);
  if (stands_out && style.number_parts == 0 && !follows_text && !has_peer)
    first->role = Role::title;
}

bool have_like_markers(const Marker& a, const Marker& b) {
  return a.kind == b.kind && (a.parts > 0 || a.value == b.value);
}

// `open` has the latest item at each level of the list.
void nest(const MeasuredLine& item, std::vector<const MeasuredLine*>& open) {
  const bool in_next_column = !open.empty() && item.box.top < open.back()->box.top;
  // Numbers may be aligned at either end, so both the marker and the text must move.
  const auto shift_from = [&](const MeasuredLine& other) {
    const int origin = in_next_column || std::abs(item.box.left - other.box.left) > 12 * item.size
                           ? item.column_left - other.column_left
                           : 0;
    const int marker = item.box.left - other.box.left - origin;
    const int text = item.text_left - other.text_left - origin;
    return std::min(marker, text) > item.size / 2    ? 1
           : std::max(marker, text) < -item.size / 2 ? -1
                                                     : 0;
  };
  const auto like = std::ranges::find_if(open, [&](const MeasuredLine* other) {
    return have_like_markers(other->marker, item.marker);
  });
  if (in_next_column && like != open.end()) {
    open.erase(like, open.end());
  } else {
    while (!open.empty() && (open.size() == deepest_item || shift_from(*open.back()) <= 0))
      open.pop_back();
  }
  open.push_back(&item);
}

}  // namespace

HeadingStyle heading_style(const MeasuredPage& page, const Passage& passage) {
  const MeasuredLine& line = page.lines[passage.first];
  const Makeup& makeup = line.makeup;
  const MarkerKind marker = line.marker.kind;
  const int left = line.box.left - line.column_left;
  const int right = line.column_right - line.box.right;
  return {.size = int(10'000LL * line.size / std::max(page.paper.width(), 1)),
          .number_parts = marker == MarkerKind::letter ? 0 : line.marker.parts,
          .bold = 2 * makeup.bold > makeup.all,
          .italic = 2 * makeup.italic > makeup.all,
          .capitals = makeup.letters > 3 && 10 * makeup.capitals > 8 * makeup.letters,
          .centred = left > line.size && std::abs(left - right) < 2 * line.size + left / 8};
}

void HeadingRanks::add(const HeadingStyle& style) {
  if (std::ranges::any_of(styles_,
                          [&](const HeadingStyle& known) { return compare(style, known) == 0; }))
    return;
  styles_.insert(std::ranges::find_if(
                     styles_, [&](const HeadingStyle& known) { return compare(style, known) > 0; }),
                 style);
  constexpr size_t most = 32;
  if (styles_.size() > most) styles_.pop_back();
}

int HeadingRanks::level_of(const HeadingStyle& style) const {
  const auto place = std::ranges::find_if(
      styles_, [&](const HeadingStyle& known) { return compare(style, known) == 0; });
  // A page that starts at 4.2 lacks the heading above it.
  int level = 0;
  for (auto known = styles_.begin(); known != styles_.end() && known <= place; ++known)
    level = std::max(level + 1, known->number_parts - int(has_title));
  return std::clamp(level, 1, deepest_heading);
}

void assign_levels(const MeasuredPage& page, std::span<Passage> passages) {
  pick_title(page, passages);
  HeadingRanks ranks;
  ranks.has_title = std::ranges::count(passages, Role::title, &Passage::role) > 0;
  for (const Passage& passage : passages) {
    if (passage.role == Role::heading) ranks.add(heading_style(page, passage));
  }
  std::vector<const MeasuredLine*> open;
  for (Passage& passage : passages) {
    const MeasuredLine& first = page.lines[passage.first];
    if (passage.role == Role::heading) passage.level = ranks.level_of(heading_style(page, passage));
    if (passage.role == Role::list_item) {
      if (!passage.continued) nest(first, open);
      passage.level = std::max(int(open.size()), 1);
    } else if (!is_aside(passage.role)) {
      open.clear();
    }
  }
}

}  // namespace recto
