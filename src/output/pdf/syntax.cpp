#include "output/pdf/syntax.hpp"

#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "base/unicode.hpp"
#include "output/encode.hpp"

namespace recto::pdf {

void append_hex(std::string& out, unsigned value, int digits) {
  for (int i = digits - 1; i >= 0; --i) out += "0123456789ABCDEF"[value >> 4 * i & 15];
}

std::u32string utf16_units(std::u32string_view code_points) {
  std::u32string units;
  for (const char32_t point : code_points) {
    if (point >= 0x10000) units += char32_t(0xD800 + ((point - 0x10000) >> 10));
    units += point >= 0x10000 ? char32_t(0xDC00 + (point & 0x3FF)) : point;
  }
  return units;
}

void append_utf16(std::string& out, char32_t code_point) {
  for (const char32_t unit : utf16_units({&code_point, 1})) append_hex(out, unit, 4);
}

std::string text_string(std::string_view utf8) {
  std::string text = "<FEFF";
  while (!utf8.empty()) append_utf16(text, take_code_point(utf8));
  return text + '>';
}

std::string reference(int object) { return std::to_string(object) + " 0 R"; }

std::vector<uint8_t> flate_encoded(std::string_view data) {
  constexpr int level = 3;
  return deflated({reinterpret_cast<const uint8_t*>(data.data()), data.size()}, level);
}

// The second line tells programs that move files that this one is binary.
ObjectWriter::ObjectWriter(std::string_view comment) {
  put("%PDF-1.5\n%\xE2\xE3\xCF\xD3\n");
  if (!comment.empty()) put('%' + std::string(comment) + '\n');
}

int ObjectWriter::new_number() {
  offsets_.push_back(0);
  return int(offsets_.size());
}

void ObjectWriter::put(std::string_view bytes) {
  pending_ += bytes;
  written_ += int64_t(bytes.size());
  for (const char byte : bytes) hash_ = (hash_ ^ uint8_t(byte)) * 0x100000001B3;
}

void ObjectWriter::write(int number, std::string_view body,
                         const std::span<const uint8_t>* stream) {
  if (written_ >= 10'000'000'000) {  // The table at the end has ten digits for an offset.
    throw Error(Status::limit, "the PDF would be over 10 GB", "write the pages to several files");
  }
  offsets_[number - 1] = written_;
  put(std::to_string(number) + " 0 obj\n");
  if (stream == nullptr) {
    put(body);
  } else {
    put("<<" + std::string(body) + "/Length " + std::to_string(stream->size()) + ">>\nstream\n");
    pending_ += as_text(*stream);
    written_ += int64_t(stream->size());
    put("\nendstream");
  }
  put("\nendobj\n");
}

int ObjectWriter::add_dictionary(const std::string& entries) {
  const int number = new_number();
  write(number, "<<" + entries + ">>");
  return number;
}

int ObjectWriter::add_stream(const std::string& entries, std::span<const uint8_t> data) {
  const int number = new_number();
  write(number, entries, &data);
  return number;
}

void ObjectWriter::end(int catalogue, int info) {
  const int64_t start = written_;
  const std::string count = std::to_string(offsets_.size() + 1);
  put("xref\n0 " + count + "\n0000000000 65535 f \n");
  for (const int64_t offset : offsets_) {
    const std::string digits = std::to_string(offset);
    put(std::string(10 - digits.size(), '0') + digits + " 00000 n \n");
  }
  std::string id;
  for (const uint64_t part : {hash_ >> 32, hash_, uint64_t(start) >> 32, uint64_t(start)}) {
    append_hex(id, unsigned(part), 8);
  }
  put("trailer\n<</Size " + count + "/Root " + reference(catalogue) + "/Info " + reference(info) +
      "/ID[<" + id + "><" + id + ">]>>\nstartxref\n" + std::to_string(start) + "\n%%EOF\n");
}

void ObjectWriter::flush(std::string& out) {
  if (out.empty()) out.swap(pending_);
  out += pending_;
  pending_.clear();
}

}  // namespace recto::pdf
