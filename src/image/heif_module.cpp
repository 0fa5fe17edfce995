// HEIC and AVIF, with libheif. It applies the file's rotation, mirroring and cropping. The standard
// makes those binding and EXIF's orientation a mere copy, so that is not read.
#include <libheif/heif.h>

#include <memory>
#include <new>
#include <utility>

#include "image/codec.hpp"

namespace recto {
namespace {

template <typename Object, typename Release>
std::unique_ptr<Object, Release> owned(Object* object, Release release) {
  return {object, release};
}

// libheif asks for each tile's bytes before it decodes them, which lets us stop it.
struct Input {
  Bytes file;
  const Deadline& deadline;
  uint64_t at = 0;
  bool ran_out = false;
};

heif_error open(heif_context* context, Input& input) {
  static const heif_reader reader = [] {
    heif_init(nullptr);
    heif_reader made{};
    made.reader_api_version = 1;
    made.get_position = [](void* self) { return int64_t(static_cast<Input*>(self)->at); };
    made.seek = [](int64_t place, void* self) { return static_cast<Input*>(self)->at = place, 0; };
    made.read = [](void* to, size_t count, void* self) {
      auto& [file, deadline, at, ran_out] = *static_cast<Input*>(self);
      if (!holds(file, at, count)) return 1;
      std::copy_n(file.data() + std::exchange(at, at + count), count, static_cast<uint8_t*>(to));
      return 0;
    };
    made.wait_for_file_size = [](int64_t size, void* self) {
      auto& [file, deadline, at, ran_out] = *static_cast<Input*>(self);
      ran_out = uint64_t(size) > file.size() || deadline.has_stopped();
      return ran_out ? heif_reader_grow_status_size_beyond_eof
                     : heif_reader_grow_status_size_reached;
    };
    return made;
  }();
  heif_context_set_max_decoding_threads(context, 0);
  return heif_context_read_from_reader(context, &reader, &input, nullptr);
}

// Thumbnails, depth maps and the like are left out. A damaged file has one, which fails to decode.
std::vector<uint64_t> find_images(Bytes file) {
  const Deadline never;
  Input input{file, never};
  const auto context = owned(heif_context_alloc(), heif_context_free);
  if (open(context.get(), input).code != heif_error_Ok) return {0};
  std::vector<heif_item_id> items(
      std::max(heif_context_get_number_of_top_level_images(context.get()), 1));
  heif_context_get_list_of_top_level_image_IDs(context.get(), items.data(), int(items.size()));
  return {items.begin(), items.end()};
}

heif_error decode_item(const heif_image_handle* item, CodecSink& sink) {
  const bool deep = heif_image_handle_get_luma_bits_per_pixel(item) > 8;
  SampleLayout layout =
      plain_layout(heif_image_handle_has_alpha_channel(item) != 0 ? 4 : 3, deep ? 16 : 8);
  const bool has_alpha = layout.alpha != Alpha::none;
  if (has_alpha && heif_image_handle_is_premultiplied_alpha(item) != 0)
    layout.alpha = Alpha::premultiplied;
  // The decoder's planes, and libheif's copies as it converts and turns them.
  sink.check_size(heif_image_handle_get_ispe_width(item), heif_image_handle_get_ispe_height(item),
                  4 * int(layout.row_bytes(1)));

  constexpr heif_chroma chromas[2][2] = {
      {heif_chroma_interleaved_RGB, heif_chroma_interleaved_RGBA},
      {heif_chroma_interleaved_RRGGBB_BE, heif_chroma_interleaved_RRGGBBAA_BE}};
  heif_image* image = nullptr;
  const heif_error error =
      heif_decode_image(item, &image, heif_colorspace_RGB, chromas[deep][has_alpha], nullptr);
  const auto owner = owned(image, heif_image_release);
  if (error.code != heif_error_Ok) return error;
  constexpr heif_channel all = heif_channel_interleaved;
  if (deep) layout.full_scale = (1 << heif_image_get_bits_per_pixel_range(image, all)) - 1;
  int stride = 0;
  const uint8_t* const top = heif_image_get_plane_readonly(image, all, &stride);
  sink.deliver({{heif_image_get_width(image, all), heif_image_get_height(image, all)}}, layout, top,
               stride);
  return error;
}

std::optional<Error> decode(Bytes file, uint64_t place, CodecSink& sink) {
  Input input{file, sink.deadline};
  const auto context = owned(heif_context_alloc(), heif_context_free);
  heif_error error = open(context.get(), input);
  heif_image_handle* item = nullptr;
  if (error.code == heif_error_Ok)
    error = heif_context_get_image_handle(context.get(), heif_item_id(place), &item);
  const auto owner = owned(item, heif_image_handle_release);
  if (error.code == heif_error_Ok) error = decode_item(item, sink);

  // The brands of a sequence.
  sink.has_later_frames =
      has_mark(file, 8, "avis") || has_mark(file, 8, "msf1") || has_mark(file, 8, "hev");
  if (error.code == heif_error_Ok) return {};
  if (error.code == heif_error_Memory_allocation_error &&
      error.subcode != heif_suberror_Security_limit_exceeded)
    throw std::bad_alloc();
  const std::string detail(error.message, std::strcspn(error.message, "\n"));
  if (error.code == heif_error_Unsupported_feature ||
      error.code == heif_error_Unsupported_filetype) {
    return unsupported("this kind of HEIF (" + detail + ")");
  }
  return input.ran_out ? truncated() : damaged("HEIF", detail);
}

}  // namespace

const Codec* recto_module_heif() {
  static constexpr Codec codec = {find_images, decode};
  return &codec;
}

}  // namespace recto
