// HEIC and AVIF, with libheif. It applies the file's rotation, mirroring and cropping. The standard
// makes those binding and EXIF's orientation a mere copy, so that is ignored.
#include <libheif/heif.h>

#include <algorithm>

#include "image/codec.hpp"

namespace recto {
namespace {

template <typename Object>
using Owner = std::unique_ptr<Object, void (*)(const Object*)>;

// libheif asks for each tile's bytes before it decodes them, which lets us stop it.
struct Heif {
  heif_error open() {
    static const heif_reader reader = [] {
      heif_init(nullptr);
      heif_reader made{};
      made.reader_api_version = 1;
      made.get_position = [](void* self) { return static_cast<Heif*>(self)->at; };
      made.seek = [](int64_t to, void* self) {
        return int((static_cast<Heif*>(self)->at = to) < 0);
      };
      made.read = [](void* to, size_t count, void* self) {
        auto& heif = *static_cast<Heif*>(self);
        if (!holds(heif.file, heif.at, count)) return 1;
        std::copy_n(heif.file.data() + heif.at, count, static_cast<uint8_t*>(to));
        heif.at += int64_t(count);
        return 0;
      };
      made.wait_for_file_size = [](int64_t size, void* self) {
        auto& heif = *static_cast<Heif*>(self);
        heif.ran_out = uint64_t(size) > heif.file.size() || heif.deadline.has_stopped();
        return heif.ran_out ? heif_reader_grow_status_size_beyond_eof
                            : heif_reader_grow_status_size_reached;
      };
      return made;
    }();
    heif_context_set_max_decoding_threads(context.get(), 0);
    return heif_context_read_from_reader(context.get(), &reader, this, nullptr);
  }

  [[nodiscard]] Error error_from(const heif_error& error) const {
    const std::string detail(error.message, std::strcspn(error.message, "\n"));
    if (error.code == heif_error_Unsupported_feature)
      return unsupported("this kind of HEIF (" + detail + ")");
    return ran_out ? truncated() : damaged("HEIF", detail);
  }

  Bytes file;
  Deadline deadline{};
  int64_t at = 0;
  bool ran_out = false;
  std::unique_ptr<heif_context, decltype(&heif_context_free)> context{heif_context_alloc(),
                                                                      heif_context_free};
};

// Thumbnails, depth maps and the like are left out. A damaged file has one, which fails to decode.
std::vector<uint64_t> find_images(Bytes file) {
  Heif heif{file};
  if (heif.open().code != heif_error_Ok) return {0};
  const int count = heif_context_get_number_of_top_level_images(heif.context.get());
  std::vector<heif_item_id> items(std::max(count, 1));
  heif_context_get_list_of_top_level_image_IDs(heif.context.get(), items.data(), count);
  return {items.begin(), items.end()};
}

// libheif prefers dav1d for AVIF, which prints what it finds wrong.
const char* silent_av1_decoder() {
  std::array<const heif_decoder_descriptor*, 8> found{};
  for (int i = heif_get_decoder_descriptors(heif_compression_AV1, found.data(), 8); i-- > 0;) {
    if (std::strcmp(heif_decoder_descriptor_get_id_name(found[i]), "aom") == 0) return "aom";
  }
  return nullptr;
}

std::optional<Error> decode(Bytes file, uint64_t place, CodecSink& sink) {
  Heif heif{file, sink.deadline};
  heif_error error = heif.open();
  if (error.code != heif_error_Ok) return heif.error_from(error);
  heif_image_handle* item = nullptr;
  error = heif_context_get_image_handle(heif.context.get(), heif_item_id(place), &item);
  if (error.code != heif_error_Ok) return heif.error_from(error);
  const Owner<heif_image_handle> item_owner(item, heif_image_handle_release);

  const bool deep = heif_image_handle_get_luma_bits_per_pixel(item) > 8;
  const bool alpha = heif_image_handle_has_alpha_channel(item) != 0;
  SampleLayout layout = plain_layout(alpha ? 4 : 3, deep ? 16 : 8);
  if (alpha && heif_image_handle_is_premultiplied_alpha(item)) layout.alpha = Alpha::premultiplied;
  // The decoder's planes, and libheif's copies as it converts and turns them.
  sink.check_size(heif_image_handle_get_ispe_width(item), heif_image_handle_get_ispe_height(item),
                  4 * int(layout.row_bytes(1)));

  constexpr heif_chroma chromas[2][2] = {
      {heif_chroma_interleaved_RGB, heif_chroma_interleaved_RGBA},
      {heif_chroma_interleaved_RRGGBB_BE, heif_chroma_interleaved_RRGGBBAA_BE}};
  heif_decoding_options* const options = heif_decoding_options_alloc();
  if (has_mark(file, 8, "avi")) options->decoder_id = silent_av1_decoder();
  heif_image* image = nullptr;
  error = heif_decode_image(item, &image, heif_colorspace_RGB, chromas[deep][alpha], options);
  heif_decoding_options_free(options);
  const Owner<heif_image> image_owner(image, heif_image_release);
  if (error.code != heif_error_Ok) return heif.error_from(error);

  if (heif_item_id id = 0; heif_image_handle_get_list_of_metadata_block_IDs(item, "Exif", &id, 1)) {
    sink.exif.resize(heif_image_handle_get_metadata_size(item, id));
    heif_image_handle_get_metadata(item, id, sink.exif.data());
  }
  constexpr heif_channel all = heif_channel_interleaved;
  if (deep) layout.full_scale = (1 << heif_image_get_bits_per_pixel_range(image, all)) - 1;
  int stride = 0;
  const uint8_t* const top = heif_image_get_plane_readonly(image, all, &stride);
  const Point size{heif_image_get_width(image, all), heif_image_get_height(image, all)};
  sink.deliver({size}, layout, top, stride);
  // The brands of a sequence.
  sink.has_later_frames =
      has_mark(file, 8, "avis") || has_mark(file, 8, "msf1") || has_mark(file, 8, "hev");
  return {};
}

}  // namespace

const Codec* recto_module_heif() {
  static constexpr Codec codec = {find_images, decode};
  return &codec;
}

}  // namespace recto
