// PDF's strings and its numbered objects.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace recto::pdf {

void append_hex(std::string& out, unsigned value, int digits);

// As the hex digits of UTF-16.
void append_utf16(std::string& out, char32_t code_point);

// A string that viewers show as Unicode, from any bytes.
std::string text_string(std::string_view utf8);

std::string reference(int object);

// Writes objects in any order, front to back, and remembers where each went.
class ObjectWriter {
 public:
  int new_number();

  void begin(std::string_view comment, std::string& out);
  void add(int number, std::string_view body, std::string& out);
  // `entries` are those of its dictionary, but for the length.
  void add_stream(int number, std::string_view entries, std::span<const uint8_t> data,
                  std::string& out);
  void add_deflated(int number, std::string_view entries, std::string_view data, std::string& out);
  // Every number has been added.
  void end(int catalogue, int info, std::string& out);

 private:
  void start_object(int number, std::string& out);
  void put(std::string_view bytes, std::string& out);

  std::vector<int64_t> offsets_;  // Of object 1 and so on.
  int64_t written_ = 0;
};

}  // namespace recto::pdf
