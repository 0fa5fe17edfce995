#include "api/tree.hpp"

#include <map>
#include <utility>

#include "output/flow.hpp"
#include "output/text.hpp"

namespace recto::api {

Tree::Tree(const Page& page) : page_(page) {
  recto_node& root = open(RECTO_LEVEL_PAGE, nullptr, {0, 0, page.size.x, page.size.y});
  for (const Block& block : page.blocks) add_block(root, block);
  close(root, page_text(page));
  fill_cells();
}

// Whatever is listed between open() and close() lies inside the node.
recto_node& Tree::open(recto_level level, const recto_node* parent, const Box& box) {
  recto_node& node = nodes_.emplace_back();
  node.tree = this;
  node.parent = parent;
  node.level = level;
  node.box = box;
  if (parent != nullptr) {
    node.place = parent->place;
    node.cell = parent->cell;
  }
  lists_[level].push_back(&node);
  for (size_t l = 0; l < level_count; ++l) node.inside[l].first = uint32_t(lists_[l].size());
  return node;
}

void Tree::close(recto_node& node, std::string text) {
  for (size_t l = 0; l < level_count; ++l) {
    node.inside[l].count = uint32_t(lists_[l].size()) - node.inside[l].first;
  }
  node.text = texts_.emplace_back(std::move(text)).c_str();
  const auto [first, count] = node.inside[RECTO_LEVEL_WORD];
  int64_t sum = 0;
  for (uint32_t i = 0; i < count; ++i) sum += listed(RECTO_LEVEL_WORD, first + i).confidence;
  if (count > 0) node.confidence = int(sum / count);
}

void Tree::add_block(const recto_node& root, const Block& block) {
  recto_node& node = open(RECTO_LEVEL_BLOCK, &root, block.box);
  node.place.block = &block;
  for (const Cell& cell : block.cells) open(RECTO_LEVEL_CELL, &node, cell.box).place.cell = &cell;
  for (const Paragraph& paragraph : block.paragraphs) {
    recto_node& child = open(RECTO_LEVEL_PARAGRAPH, &node, paragraph.box);
    child.place.paragraph = &paragraph;
    if (block.kind == BlockKind::text)
      child.place.flowed_text = texts_.emplace_back(flowed_text(paragraph)).c_str();
    for (const Line& line : paragraph.lines) add_line(child, line);
    close(child, paragraph_text(paragraph));
  }
  close(node, block_text(block));
}

void Tree::add_line(const recto_node& paragraph, const Line& line) {
  recto_node& node = open(RECTO_LEVEL_LINE, &paragraph, line.box);
  node.place.line = &line;
  for (const Word& word : line.words) add_word(node, word);
  close(node, line_text(line));
}

void Tree::add_word(const recto_node& line, const Word& word) {
  recto_node& node = open(RECTO_LEVEL_WORD, &line, word.box);
  node.place.word = &word;
  node.confidence = word.confidence;
  if (size_t(word.cell) < node.place.block->cells.size()) {
    const recto_node& block = *line.parent->parent;
    node.cell = &listed(RECTO_LEVEL_CELL, block.inside[RECTO_LEVEL_CELL].first + word.cell);
  }
  for (const Character& character : word.characters) {
    recto_node& child = open(RECTO_LEVEL_CHARACTER, &node, character.box);
    child.text = character.text.c_str();
    child.confidence = character.confidence;
  }
  close(node, word.text);
}

// A table's lines run across its cells, so a cell's words do not stand together in the lists.
void Tree::fill_cells() {
  std::map<const recto_node*, std::vector<const recto_node*>> words_of;
  for (const recto_node* word : lists_[RECTO_LEVEL_WORD]) {
    if (word->cell != nullptr) words_of[word->cell].push_back(word);
  }
  for (recto_node& node : nodes_) {
    if (node.level != RECTO_LEVEL_CELL) continue;
    for (size_t l = 0; l < level_count; ++l) node.inside[l].first = uint32_t(lists_[l].size());
    std::string text;
    const recto_node* line = nullptr;
    for (const recto_node* word : words_of[&node]) {
      if (line != nullptr && (word->parent != line || word->place.word->space_before)) text += ' ';
      text += word->text;
      line = word->parent;
      lists_[RECTO_LEVEL_WORD].push_back(word);
      const auto [first, count] = word->inside[RECTO_LEVEL_CHARACTER];
      for (uint32_t i = 0; i < count; ++i) {
        lists_[RECTO_LEVEL_CHARACTER].push_back(&listed(RECTO_LEVEL_CHARACTER, first + i));
      }
    }
    close(node, std::move(text));
  }
}

}  // namespace recto::api
