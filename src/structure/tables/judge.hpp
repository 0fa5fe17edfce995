// The questions that finding a table turns on. A fitted forest answers each from its features.
// After a change to any list of features, run models/structure/fit_tables.py.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "base/geometry.hpp"

namespace recto::tables {

// The boxes that go with each say what it is about, so that a fitting can look up the truth.
enum class Question : uint8_t {
  across,        // Are two phrases, side by side, in one table?
  across_again,  // The same, given the answers for their neighbours.
  down,          // Are two runs of such phrases, one over the other, in one table?
  side,          // Is the text beside a table one more of its columns?
  edge,          // Is the line just over or under a table a part of it?
  column,        // Are two strips of words in different columns?
  cut,           // Are two words, on either side of a column's border, in different cells?
  row,           // Does a band start a new row after this one?
  header,        // Is a row in the header?
  wrap,          // Are the texts in two rows of a column one cell?
  column_span,   // Does a cell cover just this range of columns?
  row_span,      // And of rows?
  table,         // Is the whole a table?
  split,         // Do two tables, or a table and other text, meet at this border?
  outside,       // Is the first or the last band no part of the table after all?
};

constexpr size_t question_count = size_t(Question::outside) + 1;

class Features {
 public:
  // `unit` is the height of the tall letters.
  explicit Features(int unit) : unit_(std::max(unit, 1)) {}

  template <typename... Values>
  Features& counts(Values... values) {
    (add(int64_t(values)), ...);
    return *this;
  }
  // Pixels, as sixteenths of the unit.
  template <typename... Values>
  Features& lengths(Values... pixels) {
    (add(int64_t(pixels) * 16 / unit_), ...);
    return *this;
  }
  // In percent, or -1 if there is no whole.
  Features& share(int64_t part, int64_t whole) {
    return counts(whole > 0 ? part * 100 / whole : -1);
  }

  [[nodiscard]] std::span<const int16_t> values() const { return {values_.data(), size_}; }

 private:
  void add(int64_t value) {
    values_.at(size_++) = int16_t(std::clamp<int64_t>(value, -9999, 9999));
  }

  std::array<int16_t, 128> values_{};
  size_t size_ = 0;
  int unit_;
};

class Judge {
 public:
  virtual ~Judge() = default;
  // Above 0 for yes, in the units of structure/forest.hpp.
  [[nodiscard]] virtual int score(Question question, const Features& features, const Box& first,
                                  const Box& second) const = 0;
};

}  // namespace recto::tables
