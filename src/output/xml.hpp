// Writes XML with one element on each line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace recto {

class Attributes {
 public:
  Attributes() = default;
  template <typename Value>
  Attributes(std::string_view name, const Value& value) {
    add(name, value);
  }

  Attributes& add(std::string_view name, std::string_view value);
  Attributes& add(std::string_view name, int value) { return add(name, std::to_string(value)); }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

// Escapes all values and text. The names of open elements must outlive it.
class XmlWriter {
 public:
  void open(std::string_view name, const Attributes& attributes = {});
  void close();
  void close_all();
  void empty(std::string_view name, const Attributes& attributes);
  void text(std::string_view name, std::string_view content);

  // Moves what has been written so far to the end of `out`.
  void flush(std::string& out);

 private:
  void start_tag(std::string_view name);

  std::string written_ = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  std::vector<std::string_view> open_;
};

}  // namespace recto
