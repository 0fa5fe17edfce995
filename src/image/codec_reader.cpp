// HEIC, AVIF and JPEG XL, whose libraries are in modules.
#include "image/codec.hpp"

namespace recto {
namespace {

void read_with(const Codec& codec, Bytes file, uint64_t place, RowSink& sink) {
  CodecSink proxy{sink.deadline()};
  proxy.check_size = [&](int64_t width, int64_t height, int bytes) {
    checked_size(width, height, sink.limits(), bytes);
  };
  proxy.deliver = [&](PageHeader header, const SampleLayout& layout, const uint8_t* top,
                      ptrdiff_t stride) {
    checked_size(header.size.x, header.size.y, sink.limits());
    // The format's own orientation overrules EXIF's. Only that of HEIF has been applied.
    PageHeader tags;
    apply_exif(proxy.exif, tags);
    const auto [x, y] = tags.resolution;
    header.resolution = tags.orientation > 4 && header.orientation == 1 ? Point{y, x} : Point{x, y};
    sink.start(header, layout);
    sink.add_all(top, stride);
  };
  const std::optional<Error> error = codec.decode(file, place, proxy);
  sink.deadline().check();
  if (error) throw Error(*error);
  if (proxy.has_later_frames) sink.note_later_frames();
}

}  // namespace

PageList find_heif_pages(const InputFile& file) {
  return {RECTO_MODULE(heif)->find_images(whole_file(file, {}).bytes())};
}

void read_heif(const InputFile& file, uint64_t item, RowSink& sink) {
  read_with(*RECTO_MODULE(heif), whole_file(file, sink.limits()).bytes(), item, sink);
}

void read_jpeg_xl(Bytes file, RowSink& sink) { read_with(*RECTO_MODULE(jxl), file, 0, sink); }

}  // namespace recto
