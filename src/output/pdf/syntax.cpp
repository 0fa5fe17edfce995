#include "output/pdf/syntax.hpp"

#include "base/byte_reader.hpp"
#include "base/unicode.hpp"
#include "image/encode.hpp"

namespace recto::pdf {

void append_hex(std::string& out, unsigned value, int digits) {
  for (int i = digits - 1; i >= 0; --i) out += "0123456789ABCDEF"[value >> 4 * i & 15];
}

void append_utf16(std::string& out, char32_t code_point) {
  if (code_point >= 0x10000) {
    append_hex(out, 0xD800 + ((code_point - 0x10000) >> 10), 4);
    code_point = 0xDC00 + (code_point & 0x3FF);
  }
  append_hex(out, code_point, 4);
}

std::string text_string(std::string_view utf8) {
  std::string text = "<FEFF";
  while (!utf8.empty()) append_utf16(text, take_code_point(utf8));
  return text + '>';
}

std::string reference(int object) { return std::to_string(object) + " 0 R"; }

int ObjectWriter::new_number() {
  offsets_.push_back(0);
  return int(offsets_.size());
}

void ObjectWriter::put(std::string_view bytes, std::string& out) {
  out += bytes;
  written_ += int64_t(bytes.size());
}

// The second line tells programs that move files that this one is binary.
void ObjectWriter::begin(std::string_view comment, std::string& out) {
  put("%PDF-1.5\n%\xE2\xE3\xCF\xD3\n", out);
  if (!comment.empty()) put('%' + std::string(comment) + '\n', out);
}

void ObjectWriter::start_object(int number, std::string& out) {
  if (written_ >= 10'000'000'000) {  // The table at the end has ten digits for an offset.
    throw Error(Status::limit, "the PDF would be over 10 GB; write the pages to several files");
  }
  offsets_[number - 1] = written_;
  put(std::to_string(number) + " 0 obj\n", out);
}

void ObjectWriter::add(int number, std::string_view body, std::string& out) {
  start_object(number, out);
  put(body, out);
  put("\nendobj\n", out);
}

void ObjectWriter::add_stream(int number, std::string_view entries, std::span<const uint8_t> data,
                              std::string& out) {
  start_object(number, out);
  put("<<" + std::string(entries) + "/Length " + std::to_string(data.size()) + ">>\nstream\n", out);
  put(as_text(data), out);
  put("\nendstream\nendobj\n", out);
}

void ObjectWriter::add_deflated(int number, std::string_view entries, std::string_view data,
                                std::string& out) {
  constexpr int level = 3;
  add_stream(number, std::string(entries) + "/Filter/FlateDecode",
             deflated({reinterpret_cast<const uint8_t*>(data.data()), data.size()}, level), out);
}

void ObjectWriter::end(int catalogue, int info, std::string& out) {
  const std::string count = std::to_string(offsets_.size() + 1);
  out += "xref\n0 " + count + "\n0000000000 65535 f \n";
  for (const int64_t offset : offsets_) {
    const std::string digits = std::to_string(offset);
    out += std::string(10 - digits.size(), '0') + digits + " 00000 n \n";
  }
  out += "trailer\n<</Size " + count + "/Root " + reference(catalogue) + "/Info " +
         reference(info) + ">>\nstartxref\n" + std::to_string(written_) + "\n%%EOF\n";
}

}  // namespace recto::pdf
