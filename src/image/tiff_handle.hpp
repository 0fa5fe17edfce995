// libtiff on an InputFile or a vector, with its messages kept to ourselves.
#pragma once

#include <tiffio.h>

#include <array>

#include "base/file.hpp"
#include "image/bytes.hpp"

namespace recto {

class TiffHandle {
 public:
  // For reading the page that has this directory.
  TiffHandle(InputFile file, uint64_t directory) : file_(std::move(file)) {
    open("rh");
    if (TIFFSetSubDirectory(*this, directory) == 0) throw_failure();
  }
  // For writing into `file`.
  explicit TiffHandle(std::vector<uint8_t>* file) : written_(file) { open("wl"); }
  TiffHandle(const TiffHandle&) = delete;
  TiffHandle& operator=(const TiffHandle&) = delete;

  operator TIFF*() const { return tiff_.get(); }  // NOLINT(google-explicit-constructor)

  // A tag of one value, whose type must be the one that libtiff documents for it.
  template <typename Value>
  [[nodiscard]] Value field(uint32_t tag, Value fallback) const {
    TIFFGetField(*this, tag, &fallback);
    return fallback;
  }

  // libtiff's first error or warning since the last call, if any. One of damage goes before others.
  std::string take_complaint();
  // The fax codecs, and JPEG, go on after damage and only complain of it.
  [[nodiscard]] bool has_met_damage() const { return tells_of_damage(complaint_.data()); }
  [[nodiscard]] bool ran_out_of_memory() const { return out_of_memory_; }
  // After a call into libtiff has failed.
  [[noreturn]] void throw_failure();

 private:
  using Message = std::array<char, 160>;

  static bool tells_of_damage(std::string_view message);
  void open(const char* mode);
  static tmsize_t on_write(thandle_t self, void* from, tmsize_t count);
  static int on_message(TIFF* tiff, void* self, const char* module, const char* format,
                        va_list arguments);

  InputFile file_;
  std::vector<uint8_t>* written_ = nullptr;
  uint64_t position_ = 0;
  Message complaint_{};
  bool out_of_memory_ = false;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace recto
