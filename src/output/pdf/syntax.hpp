// PDF's strings and its numbered objects.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace recto::pdf {

void append_hex(std::string& out, unsigned value, int digits);

// With two surrogates for each code point beyond U+FFFF.
std::u32string utf16_units(std::u32string_view code_points);

// As the hex digits of UTF-16.
void append_utf16(std::string& out, char32_t code_point);

// A string that viewers show as Unicode, from any bytes.
std::string text_string(std::string_view utf8);

std::string reference(int object);

// For the filter FlateDecode.
std::vector<uint8_t> flate_encoded(std::string_view data);

// Writes objects in any order, front to back, and remembers where each went.
class ObjectWriter {
 public:
  explicit ObjectWriter(std::string_view comment);

  int new_number();
  // `body` is the whole object or, with `stream`, the entries of its dictionary but for /Length.
  void write(int number, std::string_view body, const std::span<const uint8_t>* stream = nullptr);

  // These return the new object's number.
  int add_dictionary(const std::string& entries);
  int add_stream(const std::string& entries, std::span<const uint8_t> data);

  // Every number has been written.
  void end(int catalogue, int info);

  // Moves what has been written so far to the end of `out`.
  void flush(std::string& out);

 private:
  void put(std::string_view bytes);

  std::string pending_;
  std::vector<int64_t> offsets_;  // Of object 1 and so on.
  int64_t written_ = 0;
  uint64_t hash_ = 0xCBF29CE484222325;  // FNV-1a of all but the streams.
};

}  // namespace recto::pdf
