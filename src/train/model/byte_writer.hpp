// Writes little-endian numbers, as ByteReader reads them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace recto::train {

class ByteWriter {
 public:
  void u8(uint8_t value) { bytes_.push_back(value); }
  void u16(uint16_t value) { number(value); }
  void u32(uint32_t value) { number(value); }
  void u64(uint64_t value) { number(value); }
  void i32(int32_t value) { u32(uint32_t(value)); }
  void f32(float value) { u32(std::bit_cast<uint32_t>(value)); }
  void f64(double value) { u64(std::bit_cast<uint64_t>(value)); }

  void append(std::span<const uint8_t> bytes) {
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
  }
  // With its length before it.
  void string(std::string_view text) {
    u32(uint32_t(text.size()));
    bytes_.insert(bytes_.end(), text.begin(), text.end());
  }

  void reserve(size_t size) { bytes_.reserve(size); }
  std::vector<uint8_t> take() { return std::move(bytes_); }

 private:
  template <typename Unsigned>
  void number(Unsigned value) {
    for (size_t i = 0; i < sizeof value; ++i) bytes_.push_back(uint8_t(value >> (8 * i)));
  }

  std::vector<uint8_t> bytes_;
};

}  // namespace recto::train
