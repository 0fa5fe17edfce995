#include "support/model_builder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include <utf8proc.h>

#include "base/unicode.hpp"

namespace recto::test {
namespace {

constexpr int first_id = 3;

struct Bytes : std::vector<uint8_t> {
  Bytes& number(uint64_t value, int size) {
    for (int i = 0; i < size; ++i) push_back(uint8_t(value >> (8 * i)));
    return *this;
  }
  Bytes& i32(int64_t value) { return number(uint64_t(value), 4); }
  Bytes& f64(double value) { return number(std::bit_cast<uint64_t>(value), 8); }
  Bytes& string(std::string_view text) { return i32(int64_t(text.size())).append(text); }
  template <typename Range>
  Bytes& append(const Range& bytes) {
    for (const auto byte : bytes) push_back(uint8_t(byte));
    return *this;
  }
};

class NetworkWriter {
 public:
  explicit NetworkWriter(const ModelRecipe& recipe) : recipe_(recipe) {}

  Bytes write(int classes) {
    header("Series").i32(8);
    header("Input").i32(1).i32(36).i32(0).i32(1).i32(0);
    header("Convolve").i32(1).i32(1);
    header("Tanh");
    matrix(16, 9);
    header("Maxpool").i32(3).i32(3);
    header("XYTranspose").i32(1);
    lstm("SummLSTM", 16, 16);
    lstm(recipe_.first_line_layer, 16, 32);
    header("RTLReversed").i32(1);
    lstm("LSTM", 32, 16);
    header("Softmax");
    matrix(classes, 16);
    return out_;
  }

 private:
  Bytes& header(std::string_view type) {
    return out_.number(0, 1).string(type).number(0, 2).i32(0).i32(0).i32(0).i32(0).string("");
  }

  void matrix(int outputs, int inputs) {
    out_.number(recipe_.floats ? 132 : 133, 1).i32(outputs).i32(inputs + 1);
    out_.number(0, recipe_.floats ? 8 : 1);
    for (int i = 0; i < outputs * (inputs + 1); ++i) {
      const int weight = i % 11 - 5;
      recipe_.floats ? out_.f64(weight * 0.01) : out_.number(uint8_t(weight), 1);
    }
    if (recipe_.floats) return;
    out_.i32(outputs);
    for (int i = 0; i < outputs; ++i) out_.f64(0.01);
  }

  void lstm(std::string_view type, int inputs, int outputs) {
    header(type).i32(inputs + outputs);
    for (int gate = 0; gate < 4; ++gate) matrix(outputs, inputs + outputs);
  }

  const ModelRecipe& recipe_;
  Bytes out_;
};

int id_of(char32_t point, const std::u32string& characters) {
  const size_t index = characters.find(point);
  return index == std::u32string::npos ? 0 : first_id + int(index);
}

std::string charset_line(char32_t point, const std::u32string& characters) {
  const auto code = utf8proc_int32_t(point);
  const std::string_view category = utf8proc_category_string(code);
  const std::map<std::string_view, const char*> properties{
      {"Ll", "3"}, {"Lu", "5"}, {"Lo", "1"}, {"Nd", "8"}};
  const std::map<int, int> icu_directions{
      {UTF8PROC_BIDI_CLASS_L, 0},  {UTF8PROC_BIDI_CLASS_R, 1},  {UTF8PROC_BIDI_CLASS_EN, 2},
      {UTF8PROC_BIDI_CLASS_ES, 3}, {UTF8PROC_BIDI_CLASS_ET, 4}, {UTF8PROC_BIDI_CLASS_AN, 5},
      {UTF8PROC_BIDI_CLASS_CS, 6}, {UTF8PROC_BIDI_CLASS_AL, 13}};
  const int bidi = utf8proc_get_property(code)->bidi_class;
  const auto other = char32_t(category == "Lu" ? utf8proc_tolower(code) : utf8proc_toupper(code));

  std::string line;
  append_utf8(line, point);
  line += ' ';
  if (properties.contains(category)) {
    line += properties.at(category);
  } else {
    line += category.starts_with('P') ? "10" : "0";
  }
  line += point >= 0x4E00 && point < 0xA000 ? " 0,0 Han " : " 0,0 Common ";
  line += std::to_string(id_of(id_of(other, characters) == 0 ? point : other, characters)) + ' ';
  return line + std::to_string(icu_directions.contains(bidi) ? icu_directions.at(bidi) : 10) + '\n';
}

Bytes charset(const std::u32string& characters) {
  std::string text =
      std::to_string(characters.size() + first_id) +
      "\nNULL 0 Common 0\nJoined 7 0,0 Latin 1 0 1\n|Broken|0|1 f 0,0 Common 2 10 2\n";
  for (const char32_t point : characters) text += charset_line(point, characters);
  return Bytes().append(text);
}

Bytes recoder(std::vector<std::vector<int>> codes, int null_class) {
  codes.insert(codes.begin(), {{0}, {null_class}, {null_class}});
  Bytes out;
  out.i32(int64_t(codes.size()));
  for (const std::vector<int>& sequence : codes) {
    out.number(1, 1).i32(int64_t(sequence.size()));
    for (const int code : sequence) out.i32(code);
  }
  return out;
}

// A plain trie, which is a valid graph too. Each prefix that goes on is a node.
Bytes dictionary(const std::vector<std::string>& words, const std::u32string& characters) {
  if (words.empty()) return {};
  std::map<std::vector<int>, std::map<int, bool>> nodes;
  for (const std::string& word : words) {
    const std::u32string points = code_points(word);
    std::vector<int> prefix;
    for (const char32_t point : points) {
      nodes[prefix][id_of(point, characters)] |= prefix.size() + 1 == points.size();
      prefix.push_back(id_of(point, characters));
    }
  }
  std::map<std::vector<int>, uint64_t> starts;
  uint64_t edge_count = 0;
  for (const auto& [prefix, edges] : nodes) {
    starts[prefix] = edge_count;
    edge_count += edges.size();
  }
  const size_t alphabet = characters.size() + first_id;
  Bytes out;
  out.number(42, 2).number(alphabet, 4).number(edge_count, 4);
  for (const auto& [prefix, edges] : nodes) {
    for (const auto& [label, ends_word] : edges) {
      std::vector<int> longer = prefix;
      longer.push_back(label);
      const uint64_t flags = (label == edges.rbegin()->first ? 1 : 0) | (ends_word ? 4 : 0);
      out.number((starts[longer] << 3 | flags) << std::bit_width(alphabet) | uint64_t(label), 8);
    }
  }
  return out;
}

}  // namespace

std::vector<uint8_t> build_model_file(const ModelRecipe& recipe) {
  const std::u32string characters = code_points(recipe.characters);
  std::vector<std::vector<int>> codes = recipe.codes;
  while (codes.size() < characters.size()) codes.push_back({int(codes.size()) + 1});
  int null_class = 1;
  for (const auto& sequence : codes)
    null_class = std::max(null_class, std::ranges::max(sequence) + 1);

  std::array<Bytes, 24> slots;
  slots[0].append(recipe.config);
  Bytes& network = slots[17] = NetworkWriter(recipe).write(null_class + 1);
  (recipe.embedded ? network : slots[21]).append(charset(characters));
  network.string("")
      .i32(recipe.floats ? 64 : 65)
      .i32(0)
      .i32(0)
      .i32(null_class)
      .i32(0)
      .i32(0)
      .i32(0);
  (recipe.embedded ? network : slots[22]).append(recoder(codes, null_class));
  slots[18] = dictionary(recipe.punctuation, characters);
  slots[19] = dictionary(recipe.words, characters);
  slots[20] = dictionary(recipe.numbers, characters);

  Bytes file;
  file.i32(slots.size());
  uint64_t start = 4 + 8 * slots.size();
  for (const Bytes& slot : slots) {
    file.number(slot.empty() ? UINT64_MAX : start, 8);
    start += slot.size();
  }
  for (const Bytes& slot : slots) file.append(slot);
  return {file.begin(), file.end()};
}

}  // namespace recto::test
