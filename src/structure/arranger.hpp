// Makes regions of pieces that have been joined into rows.
#pragma once

#include <span>
#include <vector>

#include "structure/regions.hpp"

namespace recto {

class Arranger {
 public:
  // `members` has the pieces of each row, from left to right.
  Arranger(std::span<const Piece> pieces, std::vector<std::vector<int>> members,
           const RuleGrids& rules);
  // All that is at one height is one row.
  Arranger(std::span<const Piece> pieces, const RuleGrids& rules);

  [[nodiscard]] std::span<const Piece> rows() const { return rows_; }
  [[nodiscard]] std::vector<int> from_the_top() const;

  // A stack of rows as one paragraph.
  [[nodiscard]] Region region_of(std::span<const int> stack) const;
  // The same as paragraphs of text, and if asked as tables where its rows have columns.
  void add_regions(std::span<const int> stack, bool tables, std::vector<Region>& regions) const;

 private:
  [[nodiscard]] Region text_of(std::span<const int> stack) const;

  std::span<const Piece> pieces_;
  std::vector<std::vector<int>> members_;
  const RuleGrids& rules_;
  std::vector<Piece> rows_;
};

std::vector<Piece> selection(std::span<const Piece> pieces, const std::vector<int>& chosen);

// From the numbers of a selection back to those of all the pieces.
void renumber(Region& region, const std::vector<int>& chosen);

}  // namespace recto
