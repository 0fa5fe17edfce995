// Tesseract's variables, as set by -c and by config files.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace recto::cli {

class Variables {
 public:
  // False if neither Recto nor Tesseract has such a variable.
  bool set(const std::string& name, const std::string& value);

  // Null for one of Tesseract's that was not set. It lasts until the variable is set again.
  [[nodiscard]] const char* find(std::string_view name) const;
  // Empty in that case.
  [[nodiscard]] std::string text(std::string_view name) const;
  // By its first letter. One that says neither yes nor no keeps its default.
  [[nodiscard]] bool flag(std::string_view name) const;
  // Throws a UsageError if it is not a number from `least` to `most`.
  [[nodiscard]] int number(std::string_view name, int least, int most) const;
  // Times `unit`. Throws a UsageError unless that is at least 1.
  [[nodiscard]] int64_t amount(std::string_view name, int64_t unit) const;

  // For --print-parameters.
  [[nodiscard]] std::string table() const;

 private:
  std::map<std::string, std::string, std::less<>> values_;
};

// Whether `name` is one of Tesseract's that tune parts which Recto does not have.
bool is_ignored_variable(std::string_view name);

}  // namespace recto::cli
