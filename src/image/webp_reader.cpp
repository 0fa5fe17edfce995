// libwebp, fed a little at a time so that it can be stopped.
#include <webp/decode.h>

#include "base/memory.hpp"
#include "image/format.hpp"

namespace recto {
namespace {

void check(VP8StatusCode status) {
  if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
  if (status != VP8_STATUS_OK) throw damaged("WebP", "it does not decompress");
}

}  // namespace

void read_webp(Bytes file, RowSink& sink) {
  PageHeader header;
  file = slice(file, 0, 8 + little_endian(file, 4, 4));
  std::vector<Bytes> frames;  // Of an animation.
  for (uint64_t at = 12; holds(file, at, 8);) {
    const Bytes chunk = slice(file, at + 8, little_endian(file, at + 4, 4));
    if (has_mark(file, at, "EXIF")) apply_exif(chunk, header);
    if (has_mark(file, at, "ANMF") && chunk.size() > 16) frames.push_back(chunk.subspan(16));
    at += 8 + (chunk.size() + 1) / 2 * 2;
  }
  if (!frames.empty()) file = frames.front();
  if (frames.size() > 1) sink.note_later_frames();
  WebPBitstreamFeatures features;
  check(WebPGetFeatures(file.data(), file.size(), &features));
  constexpr int bytes_a_pixel = 9;  // Ours, and the lossless decoder's own copy.
  header.size = checked_size(features.width, features.height, sink.limits(), bytes_a_pixel);
  const SampleLayout layout = plain_layout(features.has_alpha != 0 ? 4 : 3);

  const int64_t stride = layout.row_bytes(header.size.x);
  const ByteBlock pixels = allocate_bytes(stride * header.size.y);
  const std::unique_ptr<WebPIDecoder, decltype(&WebPIDelete)> decoder(
      WebPINewRGB(features.has_alpha != 0 ? MODE_RGBA : MODE_RGB, pixels.get(),
                  size_t(stride * header.size.y), int(stride)),
      WebPIDelete);
  if (!decoder) throw std::bad_alloc();
  // About 64 rows' worth, unless the file is small enough to be mostly its tables.
  const size_t piece = std::max<size_t>(file.size() / header.size.y * 64, 256);
  VP8StatusCode status = VP8_STATUS_SUSPENDED;
  for (size_t given = 0; status == VP8_STATUS_SUSPENDED && given < file.size();) {
    sink.deadline().check();
    given = std::min(given + piece, file.size());
    status = WebPIUpdate(decoder.get(), file.data(), given);
  }
  check(status);

  sink.start(header, layout);
  sink.add_all(pixels.get(), ptrdiff_t(stride));
}

}  // namespace recto
