// A character set with its recoder, which grows without moving an id or a class.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/file_format.hpp"

namespace recto::train {

class Characters {
 public:
  // The three entries that every set begins with: the space is class 0, the others the blank.
  Characters();
  explicit Characters(const ParsedModel& model);

  // Returns what each of the classes that it has added stands for.
  std::u32string add(std::string_view text);
  [[nodiscard]] std::vector<std::string> added() const;

  [[nodiscard]] std::vector<int> labels(std::string_view text) const;

  [[nodiscard]] int classes() const { return classes_; }
  // The class that stands for `code` alone.
  [[nodiscard]] std::optional<int> class_of(char32_t code) const;

  [[nodiscard]] std::string charset_component() const;
  [[nodiscard]] std::vector<uint8_t> recoder_component() const;

 private:
  static constexpr int missing = -1;

  struct Piece {
    size_t start;
    size_t length;
    int id;  // Or `missing`, for one code point.
  };

  void enter(const std::u32string& text, std::vector<int> codes);
  [[nodiscard]] std::vector<Piece> split(std::u32string_view text) const;

  std::string inherited_lines_;
  std::u32string added_;                 // The last entries.
  std::vector<std::vector<int>> codes_;  // By id.
  std::map<std::u32string, int, std::less<>> ids_;
  std::map<char32_t, int> class_of_part_;
  size_t longest_entry_ = 1;
  int classes_ = 0;
};

}  // namespace recto::train
