#include "structure/roles/roles.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/unicode.hpp"
#include "structure/forest.hpp"
#include "structure/roles/features.hpp"
#include "structure/roles/letters.hpp"
#include "structure/roles/steps.hpp"
#include "structure/roles/styles.hpp"

namespace recto {
namespace {

#include "structure/roles/forests.inc"

// Sets the `ends` that are hard.
std::vector<Passage> find_passages(const MeasuredPage& page, std::span<LineEnd> ends,
                                   const Deadline& deadline) {
  std::vector<Passage> passages;
  for (size_t i = 0; i < page.lines.size(); ++i) {
    deadline.check_now_and_then(i);
    const MeasuredLine& line = page.lines[i];
    bool starts =
        i == 0 || line.level || page.lines[i - 1].level || page.lines[i - 1].block != line.block;
    if (i > 0 && pitch_between(page.lines[i - 1], line) > 0) {
      const std::vector<int16_t> features = break_features(page, i);
      starts = score(new_paragraph_forest, features) > 0;
      if (!starts && score(hard_break_forest, features) > 0) ends[i - 1] = LineEnd::hard;
    }
    if (starts) passages.push_back({.first = i});
    passages.back().end = i + 1;
  }
  return passages;
}

// All furniture is a header here.
Role likeliest_role(std::span<const int16_t> features, bool whole_page) {
  constexpr std::pair<Role, Forest> forests[] = {
      {Role::heading, heading_forest},   {Role::list_item, list_item_forest},
      {Role::code, code_forest},         {Role::caption, caption_forest},
      {Role::footnote, footnote_forest}, {Role::page_header, furniture_forest}};
  Role role = Role::paragraph;
  int best = 0;
  for (const auto& [candidate, forest] : forests) {
    const int odds = whole_page || !is_furniture(candidate) ? score(forest, features) : 0;
    if (odds <= best) continue;
    best = odds;
    role = candidate;
  }
  return role;
}

void classify(const MeasuredPage& page, std::span<Passage> passages, bool whole_page,
              const Deadline& deadline) {
  const std::vector<std::vector<int16_t>> features = role_features(page, passages);
  for (size_t i = 0; i < passages.size(); ++i) {
    deadline.check_now_and_then(i);
    if (features[i].empty()) continue;
    const MeasuredLine& first = page.lines[passages[i].first];
    Role& role = passages[i].role = likeliest_role(features[i], whole_page);
    if (!is_furniture(role)) continue;
    if (first.box.centre().y > page.paper.centre().y) role = Role::page_footer;
    if (passages[i].end - passages[i].first == 1 && is_page_number(first.text))
      role = Role::page_number;
  }
}

// Some lines show too little to be judged alone: a brace or a keyword between parts of a listing,
// and an item whose marker was not read.
void agree_with_neighbours(const MeasuredPage& page, std::span<Passage> passages) {
  for (size_t i = 0; i < passages.size(); ++i) {
    Passage& passage = passages[i];
    const MeasuredLine& line = page.lines[passage.first];
    const auto has_role = [&](size_t other, Role role) {
      return other < passages.size() && passages[other].role == role;
    };
    if (passage.role == Role::list_item && line.marker.kind == MarkerKind::none &&
        !has_role(i - 1, Role::list_item) && !has_role(i + 1, Role::list_item))
      passage.role = Role::paragraph;
    if (!has_role(i - 1, Role::code) || passage.end - passage.first > 1 || is_aside(passage.role))
      continue;
    const bool looks_like_code = line.makeup.all == line.makeup.program_signs ||
                                 (line.makeup.fixed_width == line.makeup.all &&
                                  2 * page.makeup.fixed_width < page.makeup.all);
    const MeasuredLine& first = page.lines[passages[i - 1].first];
    if (looks_like_code && pitch_between(page.lines[passage.first - 1], line) > 0 &&
        (line.makeup.letters == 0 || line.box.left > first.box.left - line.size))
      passage.role = Role::code;
  }
}

// A numbered line is of one kind with a heading or an item that is numbered and set like it.
void agree_with_peers(const MeasuredPage& page, std::span<Passage> passages) {
  constexpr size_t reach = 8;
  for (size_t i = 0; i < passages.size(); ++i) {
    const MeasuredLine& line = page.lines[passages[i].first];
    if (passages[i].role != Role::paragraph || !line.in_sequence) continue;
    const bool stands_out =
        2 * line.makeup.bold > line.makeup.all && 10 * line.size > 11 * page.size;
    const Role role = stands_out ? Role::heading : Role::list_item;
    if (!stands_out && line.marker.kind == MarkerKind::clause) continue;
    for (size_t j = i - std::min(i, reach); j < std::min(i + reach, passages.size()); ++j) {
      const MeasuredLine& peer = page.lines[passages[j].first];
      if (passages[j].role == role && peer.marker.kind == line.marker.kind &&
          std::abs(peer.marker.value - line.marker.value) == 1 &&
          about_equal(peer.size, line.size, 12))
        passages[i].role = role;
    }
  }
}

// A bold line by itself is a heading if one that is set just like it is.
void agree_with_headings(const MeasuredPage& page, std::span<Passage> passages) {
  constexpr size_t reach = 30;
  const auto bold_line = [&](const Passage& passage) {
    const MeasuredLine& line = page.lines[passage.first];
    return passage.end - passage.first == 1 && line.makeup.bold == line.makeup.all ? &line
                                                                                   : nullptr;
  };
  const auto is_in_capitals = [](const MeasuredLine& line) {
    return std::ranges::none_of(line.text, is_small_letter);
  };
  for (size_t i = 0; i < passages.size(); ++i) {
    const MeasuredLine* const line = bold_line(passages[i]);
    if (line == nullptr || passages[i].role != Role::paragraph || line->makeup.letters < 3)
      continue;
    for (size_t j = i - std::min(i, reach); j < std::min(i + reach, passages.size()); ++j) {
      const MeasuredLine* const peer = bold_line(passages[j]);
      if (peer != nullptr && passages[j].role == Role::heading &&
          about_equal(peer->size, line->size, 6) &&
          is_in_capitals(*peer) == is_in_capitals(*line) &&
          std::abs(peer->box.left - line->box.left) * 2 < line->size)
        passages[i].role = Role::heading;
    }
  }
}

void find_continuations(const MeasuredPage& page, std::span<Passage> passages,
                        std::span<const LineEnd> ends) {
  const Passage* open = nullptr;
  for (Passage& passage : passages) {
    if (is_aside(passage.role)) continue;
    const MeasuredLine& first = page.lines[passage.first];
    if (open != nullptr && open->role == Role::code && passage.role == Role::code) {
      // With no empty line between.
      const int pitch = pitch_between(page.lines[open->end - 1], first);
      passage.continued = pitch == 0 ? first.box.top < page.lines[open->end - 1].box.top
                                     : 2 * pitch < 5 * first.size;
    } else if (open != nullptr && passage.role == Role::paragraph &&
               (open->role == Role::paragraph || open->role == Role::list_item) &&
               pitch_between(page.lines[open->end - 1], first) == 0) {
      const LineEnd before = open->end - open->first > 1 ? ends[open->end - 2] : LineEnd::space;
      passage.continued =
          runs_on(end_edge(page, *open, before), start_edge(page, passage, ends[passage.first]));
      if (passage.continued) passage.role = open->role;
    }
    open = &passage;
  }
}

std::string marker_text(const MeasuredLine& line, const Passage& passage) {
  if (passage.continued || (passage.role != Role::list_item && passage.role != Role::footnote))
    return {};
  auto length = size_t(line.marker.length);
  // The raised number of a note may have been given as plain digits, with no space after them.
  if (const size_t digits = line.text.find_first_not_of(U"0123456789");
      length == 0 && passage.role == Role::footnote && digits <= 2 && is_capital(line.text[digits]))
    length = digits;
  return to_utf8(std::u32string_view(line.text).substr(0, length));
}

}  // namespace

Page with_roles(Page page, const RoleOptions& options, const Deadline& deadline) {
  estimate_styles(page);
  MeasuredPage measured = measure_page(page, deadline);
  std::vector<LineEnd> ends(measured.lines.size());
  std::vector<Passage> passages = find_passages(measured, ends, deadline);
  classify(measured, passages, options.whole_page, deadline);
  agree_with_neighbours(measured, passages);
  agree_with_peers(measured, passages);
  agree_with_headings(measured, passages);
  find_continuations(measured, passages, ends);
  assign_levels(measured, passages);
  join_line_ends(measured, passages, options.is_word, ends);

  std::vector<Line> lines;
  std::vector<Direction> directions;
  lines.reserve(ends.size());
  for (Block& block : page.blocks) {
    if (block.kind != BlockKind::text) continue;
    for (Paragraph& paragraph : std::exchange(block.paragraphs, {})) {
      for (Line& line : paragraph.lines) {
        line.end = ends[lines.size()];
        MeasuredLine& its = measured.lines[lines.size()];
        its.line = &lines.emplace_back(std::move(line));
        directions.push_back(paragraph.direction);
      }
    }
  }
  space_code(measured, passages, lines);

  // A passage that reaches into another block is continued there.
  for (const Passage& passage : passages) {
    for (size_t i = passage.first; i < passage.end; ++i) {
      std::vector<Paragraph>& paragraphs = page.blocks[measured.lines[i].block].paragraphs;
      if (i == passage.first || paragraphs.empty() || directions[i] != directions[i - 1]) {
        Paragraph& paragraph = paragraphs.emplace_back();
        paragraph.direction = directions[i];
        paragraph.role = passage.role;
        paragraph.level = passage.level;
        paragraph.continued = passage.continued || i > passage.first;
        if (i == passage.first) paragraph.marker = marker_text(measured.lines[i], passage);
      }
      paragraphs.back().box = united(paragraphs.back().box, lines[i].box);
      paragraphs.back().lines.push_back(std::move(lines[i]));
    }
  }
  return page;
}

}  // namespace recto
