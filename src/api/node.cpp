#include "api/boundary.hpp"
#include "api/tree.hpp"

using namespace recto;
using namespace recto::api;

namespace {

// A null node answers as one that has nothing.
const recto_node& or_empty(const recto_node* node) {
  static constexpr recto_node empty{};
  return node != nullptr ? *node : empty;
}

const Line& line_of(const recto_node* node) {
  static const Line none;
  const Line* const line = or_empty(node).place.line;
  return line != nullptr ? *line : none;
}

const Paragraph& paragraph_of(const recto_node* node) {
  static const Paragraph none;
  const Paragraph* const paragraph = or_empty(node).place.paragraph;
  return paragraph != nullptr ? *paragraph : none;
}

}  // namespace

recto_level recto_node_level(const recto_node* node) { return or_empty(node).level; }

size_t recto_node_count(const recto_node* node, recto_level level) {
  const auto* const span = item_at(or_empty(node).inside, size_t(level));
  return span != nullptr ? span->count : 0;
}

const recto_node* recto_node_at(const recto_node* node, recto_level level, size_t index) {
  if (index >= recto_node_count(node, level)) return nullptr;
  return &node->tree->listed(level, node->inside[level].first + index);
}

const recto_node* recto_node_ancestor(const recto_node* node, recto_level level) {
  if (level == RECTO_LEVEL_CELL) return or_empty(node).cell;
  const recto_node* ancestor = or_empty(node).parent;
  while (ancestor != nullptr && ancestor->level != level) ancestor = ancestor->parent;
  return ancestor;
}

const char* recto_node_text(const recto_node* node) {
  return node != nullptr ? node->text : nullptr;
}

double recto_node_confidence(const recto_node* node) {
  return or_empty(node).confidence * 100.0 / full_confidence;
}

void recto_node_box(const recto_node* node, recto_box* box) { store(box, or_empty(node).box); }

void recto_node_quad(const recto_node* node, recto_point corners[4]) {
  if (corners == nullptr) return;
  const recto_node& self = or_empty(node);
  Quad outline = recto::corners(self.box);
  if (self.level == RECTO_LEVEL_LINE) outline = self.place.line->quad;
  if (self.level == RECTO_LEVEL_WORD) outline = self.place.word->quad;
  for (size_t i = 0; i < outline.size(); ++i) store(corners + i, outline[i]);
}

recto_block_kind recto_node_block_kind(const recto_node* node) {
  const Block* const block = or_empty(node).place.block;
  if (block == nullptr) return RECTO_BLOCK_NONE;
  switch (block->kind) {
    case BlockKind::table:
      return RECTO_BLOCK_TABLE;
    case BlockKind::picture:
      return RECTO_BLOCK_PICTURE;
    case BlockKind::rule:
      return RECTO_BLOCK_RULE;
    case BlockKind::text:
      break;
  }
  return RECTO_BLOCK_TEXT;
}

void recto_node_grid(const recto_node* node, recto_box* grid) {
  const recto_node& self = or_empty(node);
  Box box;
  if (self.level == RECTO_LEVEL_BLOCK) {
    box = {0, 0, self.place.block->columns, self.place.block->rows};
  } else if (self.level == RECTO_LEVEL_CELL) {
    const Cell& cell = *self.place.cell;
    box = {cell.column, cell.row, cell.column + cell.column_span, cell.row + cell.row_span};
  }
  store(grid, box);
}

int32_t recto_node_header_rows(const recto_node* node) {
  const Block* const block = or_empty(node).place.block;
  return block != nullptr ? block->header_rows : 0;
}

recto_direction recto_node_direction(const recto_node* node) {
  const Place& place = or_empty(node).place;
  if (place.paragraph == nullptr) return RECTO_LEFT_TO_RIGHT;
  switch (place.word != nullptr ? place.word->direction : place.paragraph->direction) {
    case Direction::right_to_left:
      return RECTO_RIGHT_TO_LEFT;
    case Direction::top_to_bottom:
      return RECTO_TOP_TO_BOTTOM;
    case Direction::left_to_right:
      break;
  }
  return RECTO_LEFT_TO_RIGHT;
}

void recto_node_baseline(const recto_node* node, recto_point ends[2]) {
  if (ends == nullptr) return;
  store(ends, line_of(node).baseline_start);
  store(ends + 1, line_of(node).baseline_end);
}

int32_t recto_node_x_height(const recto_node* node) { return line_of(node).x_height; }

int32_t recto_node_ascent(const recto_node* node) { return line_of(node).ascent; }

int32_t recto_node_descent(const recto_node* node) { return line_of(node).descent; }

const char* recto_node_language(const recto_node* node) {
  const Word* const word = or_empty(node).place.word;
  if (word == nullptr) return nullptr;
  const std::string* const name = item_at(node->tree->page().languages, size_t(word->language));
  return name != nullptr ? name->c_str() : nullptr;
}

int recto_node_from_pdf(const recto_node* node) {
  const Word* const word = or_empty(node).place.word;
  return int(word != nullptr && word->from_pdf);
}

int recto_node_space_before(const recto_node* node) {
  return int(recto_node_level(node) == RECTO_LEVEL_WORD && node->place.word->space_before);
}

recto_role recto_node_role(const recto_node* node) {
  static_assert(RECTO_ROLE_PARAGRAPH + int(Role::page_number) == RECTO_ROLE_PAGE_NUMBER);
  if (recto_node_flowed_text(node) == nullptr) return RECTO_ROLE_NONE;
  return recto_role(RECTO_ROLE_PARAGRAPH + int(paragraph_of(node).role));
}

int32_t recto_node_depth(const recto_node* node) { return paragraph_of(node).level; }

const char* recto_node_marker(const recto_node* node) { return paragraph_of(node).marker.c_str(); }

int recto_node_is_continued(const recto_node* node) { return int(paragraph_of(node).continued); }

const char* recto_node_flowed_text(const recto_node* node) {
  return or_empty(node).place.flowed_text;
}

uint32_t recto_node_style(const recto_node* node) {
  const Word* const word = or_empty(node).place.word;
  const TypeStyle style = word != nullptr ? word->style : TypeStyle{};
  return uint32_t((style.bold ? RECTO_STYLE_BOLD : 0) | (style.italic ? RECTO_STYLE_ITALIC : 0) |
                  (style.fixed_width ? RECTO_STYLE_FIXED_WIDTH : 0));
}
