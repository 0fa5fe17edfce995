// libwebp, fed a little at a time so that it can be stopped.
#include <webp/decode.h>

#include <algorithm>
#include <memory>
#include <new>

#include "base/memory.hpp"
#include "image/readers.hpp"
#include "image/tiff_structure.hpp"

namespace recto {
namespace {

void check(VP8StatusCode status) {
  if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
  if (status != VP8_STATUS_OK) throw_damaged("WebP", "it does not decompress");
}

void decode(Bytes file, WebPDecBuffer& output, const Deadline& deadline) {
  const std::unique_ptr<WebPIDecoder, decltype(&WebPIDelete)> decoder(WebPINewDecoder(&output),
                                                                      WebPIDelete);
  if (!decoder) throw std::bad_alloc();
  // About 64 rows' worth, unless the file is small enough to be mostly its tables.
  const size_t piece = std::max<size_t>(file.size() / output.height * 64, 256);
  VP8StatusCode status = VP8_STATUS_SUSPENDED;
  for (size_t given = 0; status == VP8_STATUS_SUSPENDED && given < file.size();) {
    deadline.check();
    given = std::min(given + piece, file.size());
    status = WebPIUpdate(decoder.get(), file.data(), given);
  }
  check(status);
}

}  // namespace

void read_webp(Bytes file, RowSink& sink) {
  PageHeader header;
  file = slice(file, 0, 8 + little_endian(file, 4, 4));
  for (uint64_t at = 12; holds(file, at, 8);) {
    const Bytes chunk = slice(file, at + 8, little_endian(file, at + 4, 4));
    if (has_mark(file, at, "EXIF")) apply_exif(chunk, header);
    at += 8 + (chunk.size() + 1) / 2 * 2;
  }
  WebPBitstreamFeatures features;
  check(WebPGetFeatures(file.data(), file.size(), &features));
  if (features.has_animation != 0) throw_unsupported("an animated WebP");
  constexpr int bytes_a_pixel = 9;  // Ours, and the lossless decoder's own copy.
  header.size = checked_size(features.width, features.height, sink.limits(), bytes_a_pixel);
  header.format = features.has_alpha != 0 ? PixelFormat::rgba : PixelFormat::rgb;

  const int64_t stride = row_bytes(header.format, header.size.x);
  const ByteBlock pixels = allocate_bytes(stride * header.size.y);
  WebPDecBuffer output;
  WebPInitDecBuffer(&output);
  output.colorspace = features.has_alpha != 0 ? MODE_RGBA : MODE_RGB;
  output.height = header.size.y;
  output.is_external_memory = 1;
  output.u.RGBA = {pixels.get(), int(stride), size_t(stride * header.size.y)};
  decode(file, output, sink.deadline());

  sink.start(header);
  for (int y = 0; y < header.size.y; ++y) sink.add(pixels.get() + y * stride);
}

}  // namespace recto
