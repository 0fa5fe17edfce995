// usage: table-examples FOLDER [faulty] <PAGES
//
// Finds the tables of the pages that table_pages.py invents. Each question that comes up is added
// to FOLDER/N.examples as 16-bit integers: their count, the true answer, a weight and the features.
// It is answered by the forest in FOLDER/N.forest, or else with the truth. Prints how many tables
// came out whole.
#include <fstream>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "structure/forest.hpp"
#include "structure/tables/judge.hpp"
#include "structure/tables/tables.hpp"

namespace recto::tables {
namespace {

constexpr int none = -1;

struct TrueWord {
  Box box;
  int table = none;
  Slot slot;
  int header = 0;
  std::string text;
};

struct TruePage {
  std::vector<InputLine> lines;
  std::vector<std::vector<TrueWord>> words;  // Of each line.
  std::vector<Box> horizontal;
  std::vector<Box> vertical;
};

// Reads up to the start of the next page.
TruePage read_page(std::istream& in) {
  TruePage page;
  for (std::string kind; in >> kind && kind != "page";) {
    if (kind != "line") {
      Box& box = (kind == "vertical" ? page.vertical : page.horizontal).emplace_back();
      in >> box.left >> box.top >> box.right >> box.bottom;
      continue;
    }
    InputLine& line = page.lines.emplace_back();
    size_t count = 0;
    in >> line.baseline >> line.ascent >> line.shade >> count;
    for (TrueWord& word : page.words.emplace_back(count)) {
      Slot& slot = word.slot;
      in >> word.box.left >> word.box.right >> word.table >> slot.row >> slot.column >>
          slot.row_span >> slot.column_span >> word.header >> word.text;
      word.box = {word.box.left, line.baseline - line.ascent * 3 / 4,
                  std::max(word.box.right, word.box.left + 1), line.baseline};
      line.words.push_back({word.box.left, word.box.right, word.text});
    }
  }
  return page;
}

// Knows the answer to each question, unless its boxes are on no table.
class Truth {
 public:
  explicit Truth(const TruePage& page) {
    for (const std::vector<TrueWord>& line : page.words)
      words_.insert(words_.end(), line.begin(), line.end());
    index_.emplace(index_of(words_, 128, &TrueWord::box));
    for (const TrueWord& word : words_) {
      const auto add = [&](Box& box) { box = united(box, word.box); };
      if (word.slot.column_span == 1) add(columns_[word.table][word.slot.column]);
      if (word.slot.row_span == 1) add(rows_[word.table][word.slot.row]);
    }
  }

  [[nodiscard]] std::optional<bool> answer(Question question, const Box& first,
                                           const Box& second) const {
    const int table = most(first, [](const TrueWord& word) { return word.table + 1; }) - 1;
    const bool same = table >= 0 && table + 1 == most(second, [](const TrueWord& word) {
                                      return word.table + 1;
                                    });
    if (question <= Question::across_again || question == Question::table) return same;
    if (question == Question::split) {
      const bool has_table =
          table >= 0 || most(second, [](const TrueWord& word) { return word.table + 1; }) > 0;
      return has_table ? std::optional(!same) : std::nullopt;
    }
    if (table < 0) return {};
    if (question == Question::outside) return !same;
    if (question <= Question::edge) return same;
    if (!same && question != Question::column_span && question != Question::row_span) return {};
    const auto differ = [&](const auto& key) -> std::optional<bool> {
      const int a = most(first, key);
      const int b = most(second, key);
      return a != none && b != none && a != b;
    };
    const auto cell = [](const TrueWord& word) { return word.slot.row * 1000 + word.slot.column; };
    switch (question) {
      case Question::column:
        return differ([](const TrueWord& word) {
          return word.slot.column_span == 1 ? word.slot.column : none;
        });
      case Question::row:
        return differ([](const TrueWord& word) {
                 return word.slot.row_span == 1 ? word.slot.row : none;
               }) == true ||
               starts_under(first, second);
      case Question::cut:
        return differ(cell);
      case Question::wrap:
        return differ(cell) == false;
      case Question::header:
        return most(first, [](const TrueWord& word) { return word.header; }) == 1;
      default:
        return covers_its_span(first, second, table, question == Question::row_span);
    }
  }

  // Whether the gap between two phrases is the first or the last of a table of several columns.
  [[nodiscard]] bool is_outer_gap(const Box& left, const Box& right) const {
    const int table = most(left, [](const TrueWord& word) { return word.table; });
    if (table == none || !columns_.contains(table) || columns_.at(table).size() < 3) return false;
    const auto column = [](const TrueWord& word) { return word.slot.column; };
    const std::map<int, Box>& columns = columns_.at(table);
    return columns.size() % 3 == 0 ? most(left, column) == 0
                                   : most(right, column) == columns.rbegin()->first;
  }

 private:
  // The commonest key of the words in the box.
  template <typename Key>
  [[nodiscard]] int most(const Box& box, const Key& key) const {
    std::map<int, int> votes{{none, 0}};
    index_->for_each_in(box, [&](int i) {
      if (box.contains(words_[i].box.centre()) && key(words_[i]) != none) ++votes[key(words_[i])];
    });
    return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
  }

  // For a band of nothing but cells that span rows.
  [[nodiscard]] bool starts_under(const Box& above, const Box& band) const {
    if (most(band, [](const TrueWord& word) { return word.slot.row_span == 1 ? 0 : none; }) == 0)
      return false;
    return most(band, [](const TrueWord& word) { return word.slot.row; }) >=
           most(above, [](const TrueWord& word) { return word.slot.row + word.slot.row_span; });
  }

  [[nodiscard]] bool covers_its_span(const Box& text, const Box& range, int table,
                                     bool rows) const {
    const int first =
        most(text, [&](const TrueWord& word) { return rows ? word.slot.row : word.slot.column; });
    const int span = most(text, [&](const TrueWord& word) {
      return rows ? word.slot.row_span : word.slot.column_span;
    });
    const auto& tables = rows ? rows_ : columns_;
    if (!tables.contains(table)) return false;
    return std::ranges::all_of(tables.at(table), [&](const auto& entry) {
      const Point centre = entry.second.centre();
      const bool inside =
          range.contains(rows ? Point{range.left, centre.y} : Point{centre.x, range.top});
      return inside == (entry.first >= first && entry.first < first + span);
    });
  }

  std::vector<TrueWord> words_;
  std::optional<BoxIndex> index_;
  std::map<int, std::map<int, Box>> columns_;  // Of each table.
  std::map<int, std::map<int, Box>> rows_;
};

class Recorder : public Judge {
 public:
  explicit Recorder(const std::string& folder) {
    for (size_t i = 0; i < question_count; ++i) {
      const std::string stem = folder + '/' + std::to_string(i);
      files_[i].open(stem + ".examples", std::ios::binary | std::ios::app);
      std::ifstream in(stem + ".forest");
      for (TreeNode node{}; in >> node.feature >> node.value >> node.skip;)
        forests_[i].push_back(node);
    }
  }

  [[nodiscard]] int score(Question question, const Features& features, const Box& first,
                          const Box& second) const override {
    const std::optional<bool> answer = truth->answer(question, first, second);
    const std::span<const int16_t> values = features.values();
    const std::vector<TreeNode>& forest = forests_[size_t(question)];
    const int score = !forest.empty()  ? recto::score(forest, values)
                      : answer == true ? score_one
                                       : -score_one;
    // Most are easy, and a sample of those stands for them all.
    const int weight = (answer == true ? score : -score) > 5 * score_one ? 10 : 1;
    if (answer && ++asked_[size_t(question)] % weight == 0) {
      std::vector<int16_t> row{int16_t(values.size()), int16_t(*answer), int16_t(weight)};
      row.insert(row.end(), values.begin(), values.end());
      files_[size_t(question)].write(reinterpret_cast<const char*>(row.data()),
                                     std::ssize(row) * 2);
    }
    if (fault == Fault::tall && (question == Question::down || question == Question::edge))
      return score + 3 * score_one;
    if (question > Question::across_again) return score;
    if (fault == Fault::lost_column && truth->is_outer_gap(first, second)) return -score_one;
    return fault == Fault::eager && question == Question::across_again ? score + 2 * score_one
                                                                       : score;
  }

  const Truth* truth = nullptr;
  // Phrases are linked wrongly on purpose, so that the later questions learn to mend that.
  enum class Fault : uint8_t { sound, eager, lost_column, tall };
  Fault fault = Fault::sound;

 private:
  mutable std::array<int, question_count> asked_{};
  mutable std::array<std::ofstream, question_count> files_;
  std::array<std::vector<TreeNode>, question_count> forests_;
};

using Places =
    std::map<std::pair<int, int>, const TrueWord*>;  // The first word at each row and column.

void add_place(Places& places, const Slot& slot, const TrueWord& word) {
  for (int row = slot.row; row < slot.row + slot.row_span; ++row) {
    for (int column = slot.column; column < slot.column + slot.column_span; ++column) {
      const TrueWord*& first = places[{row, column}];
      if (first == nullptr || std::less()(&word, first)) first = &word;
    }
  }
}

// Without the rows and columns that are empty.
Places closed_up(const Places& places) {
  std::set<int> rows;
  std::set<int> columns;
  for (const auto& [place, word] : places) {
    rows.insert(place.first);
    columns.insert(place.second);
  }
  Places result;
  for (const auto& [place, word] : places) {
    result[{std::distance(rows.begin(), rows.find(place.first)),
            std::distance(columns.begin(), columns.find(place.second))}] = word;
  }
  return result;
}

struct Counts {
  size_t true_tables = 0;
  size_t found = 0;
  size_t whole = 0;  // With 95% of their filled places right.

  void add(const TruePage& page, std::span<const FoundTable> tables) {
    std::map<int, Places> truths;
    for (const std::vector<TrueWord>& line : page.words) {
      for (const TrueWord& word : line) {
        if (word.table != none) add_place(truths[word.table], word.slot, word);
      }
    }
    true_tables += truths.size();
    found += tables.size();
    for (const FoundTable& table : tables) {
      Places places;
      for (const std::vector<PlacedLine>& band : table.bands) {
        for (const auto& [line, cells] : band) {
          for (size_t i = 0; i < cells.size(); ++i)
            add_place(places, table.cells[cells[i]], page.words[line][i]);
        }
      }
      Places truth = closed_up(truths[places.rbegin()->second->table]);
      size_t right = 0;
      for (const auto& [place, word] : closed_up(places)) right += truth[place] == word ? 1 : 0;
      whole += right * 100 >= truth.size() * 95 ? 1 : 0;
    }
  }
};

}  // namespace
}  // namespace recto::tables

int main(int argc, char** argv) {
  using namespace recto;
  if (argc < 2) {
    std::cerr << "usage: table-examples FOLDER [faulty] <PAGES\n";
    return 2;
  }
  std::ios::sync_with_stdio(false);
  tables::Recorder recorder(argv[1]);
  tables::Counts counts;
  for (int number = 0; std::cin; ++number) {
    using enum tables::Recorder::Fault;
    if (argc == 3)
      recorder.fault = number % 3 == 0    ? eager
                       : number % 12 == 1 ? lost_column
                       : number % 6 == 2  ? tall
                                          : sound;
    const tables::TruePage page = tables::read_page(std::cin);
    const tables::Truth truth(page);
    recorder.truth = &truth;
    counts.add(page,
               find_tables(page.lines, {{page.horizontal, 64}, {page.vertical, 64}}, {}, recorder));
  }
  std::cout << counts.true_tables << " tables, " << counts.found << " found, " << counts.whole
            << " whole\n";
}
