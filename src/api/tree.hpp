// A result as nodes of one type, so that C needs one set of functions for all its levels.
#pragma once

#include <recto/recto.h>

#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "page/page.hpp"

namespace recto::api {

class Tree;
constexpr size_t level_count = RECTO_LEVEL_CELL + 1;

// What a node is and what it lies in. Null where it has no such part.
struct Place {
  const Block* block = nullptr;
  const Paragraph* paragraph = nullptr;
  const char* flowed_text = nullptr;  // Of that paragraph, unless it is in a table.
  const Line* line = nullptr;
  const Word* word = nullptr;
  const Cell* cell = nullptr;
};

}  // namespace recto::api

struct recto_node {
  const recto::api::Tree* tree = nullptr;
  const recto_node* parent = nullptr;
  const recto_node* cell = nullptr;  // That a word or a character lies in.
  recto_level level = RECTO_LEVEL_PAGE;
  recto::Box box;
  int confidence = 0;
  const char* text = "";
  recto::api::Place place;

  // For each level, the part of the tree's list that lies inside this node.
  struct Span {
    uint32_t first = 0;
    uint32_t count = 0;
  };
  std::array<Span, recto::api::level_count> inside{};
};

namespace recto::api {

class Tree {
 public:
  // `page` must stay where it is.
  explicit Tree(const Page& page);
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;

  [[nodiscard]] const Page& page() const { return page_; }
  [[nodiscard]] const recto_node& root() const { return nodes_.front(); }
  [[nodiscard]] const recto_node& listed(recto_level level, size_t index) const {
    return *lists_[level][index];
  }

 private:
  recto_node& open(recto_level level, const recto_node* parent, const Box& box);
  void close(recto_node& node, std::string text);
  void add_block(const recto_node& root, const Block& block);
  void add_line(const recto_node& paragraph, const Line& line);
  void add_word(const recto_node& line, const Word& word);
  void fill_cells();

  const Page& page_;
  std::deque<recto_node> nodes_;
  std::deque<std::string> texts_;
  // In reading order; after those, the words and characters of each cell once more.
  std::array<std::vector<const recto_node*>, level_count> lists_;
};

}  // namespace recto::api
