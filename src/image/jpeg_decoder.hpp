// libjpeg, made silent and safe to use from C++.
#pragma once

#include <csetjmp>
#include <cstdio>  // For jpeglib.h.
#include <string>

#include <jpeglib.h>

#include "image/bytes.hpp"
#include "image/row_sink.hpp"

namespace recto {

class JpegDecoder {
 public:
  JpegDecoder() = default;
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&state_); }

  // Call these once each, in this order, and read the rows between the last two.
  PageHeader read_header(Bytes file, const Limits& limits);
  void start(const Deadline& deadline);
  void finish(RowSink& sink);

  [[nodiscard]] jpeg_decompress_struct& state() { return state_; }

  // Every call into libjpeg goes through this. A failure leaves `action` by longjmp, so it must
  // own nothing.
  template <typename Action>
  void guarded(Action action) {
    // NOLINTNEXTLINE(cert-err52-cpp): an exception cannot pass through C on every platform.
    if (setjmp(on_failure_) != 0) throw_failure();
    action(&state_);
  }

 private:
  static void on_error(j_common_ptr common);
  static void on_message(j_common_ptr common, int level);
  static boolean on_app_1(j_decompress_ptr state);
  [[noreturn]] void throw_failure();

  jpeg_decompress_struct state_{};
  jpeg_error_mgr errors_{};
  std::jmp_buf on_failure_{};
  Bytes exif_;
  bool ran_out_ = false;  // The file ended before its end mark.
  bool corrupt_ = false;  // Some blocks are missing or wrong.
};

}  // namespace recto
