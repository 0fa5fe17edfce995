// Reads little-endian numbers from bytes that may be damaged, without ever leaving them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "base/error.hpp"

namespace recto {

template <typename Unsigned>
inline Unsigned load_little_endian(const uint8_t* bytes) {
  Unsigned value = 0;
  if constexpr (std::endian::native == std::endian::little) {
    std::memcpy(&value, bytes, sizeof value);
  } else {
    for (size_t i = sizeof value; i-- > 0;) value = Unsigned(value << 8 | bytes[i]);
  }
  return value;
}

inline std::string_view as_text(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

class ByteReader {
 public:
  // A read past the end throws an Error with `status` that says "WHAT ends too early".
  ByteReader(std::span<const uint8_t> bytes, Status status, const char* what)
      : rest_(bytes), status_(status), what_(what) {}

  [[nodiscard]] std::span<const uint8_t> rest() const { return rest_; }

  std::span<const uint8_t> take(uint64_t count) {
    if (count > rest_.size()) throw Error(status_, std::string(what_) + " ends too early");
    const auto taken = rest_.first(size_t(count));
    rest_ = rest_.subspan(size_t(count));
    return taken;
  }

  uint8_t u8() { return number<uint8_t>(); }
  uint16_t u16() { return number<uint16_t>(); }
  uint32_t u32() { return number<uint32_t>(); }
  uint64_t u64() { return number<uint64_t>(); }
  int32_t i32() { return int32_t(u32()); }
  float f32() { return std::bit_cast<float>(u32()); }
  double f64() { return std::bit_cast<double>(u64()); }

 private:
  template <typename Unsigned>
  Unsigned number() {
    return load_little_endian<Unsigned>(take(sizeof(Unsigned)).data());
  }

  std::span<const uint8_t> rest_;
  Status status_;
  const char* what_;
};

}  // namespace recto
