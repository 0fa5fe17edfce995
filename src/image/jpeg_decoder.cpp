#include "image/jpeg_decoder.hpp"

#include <jerror.h>

#include <algorithm>
#include <array>
#include <new>

#include "image/tiff_structure.hpp"

namespace recto {

void JpegDecoder::on_error(j_common_ptr common) {
  // NOLINTNEXTLINE(cert-err52-cpp): see guarded().
  std::longjmp(static_cast<JpegDecoder*>(common->client_data)->on_failure_, 1);
}

void JpegDecoder::on_message(j_common_ptr common, int /*level*/) {
  auto& decoder = *static_cast<JpegDecoder*>(common->client_data);
  switch (common->err->msg_code) {
    case JWRN_JPEG_EOF:
      decoder.ran_out_ = true;
      break;
    case JWRN_HIT_MARKER:
    case JWRN_HUFF_BAD_CODE:
    case JWRN_MUST_RESYNC:
      decoder.corrupt_ = true;
      if (decoder.ran_out_) on_error(common);
      break;
    default:  // Stray bytes, odd versions and the like, which harm no pixel.
      break;
  }
}

// Not jpeg_save_markers(), whose time grows with the square of the number of segments.
boolean JpegDecoder::on_app_1(j_decompress_ptr state) {
  constexpr size_t length_bytes = 2;
  Bytes& exif = static_cast<JpegDecoder*>(state->client_data)->exif_;
  const Bytes rest(state->src->next_input_byte, state->src->bytes_in_buffer);
  size_t length = length_bytes;
  if (rest.size() >= length_bytes) length = std::max(length, size_t(rest[0] << 8 | rest[1]));
  if (exif.empty() && length <= rest.size() && has_mark(rest.first(length), length_bytes, "Exif")) {
    exif = rest.first(length).subspan(length_bytes);
  }
  state->src->skip_input_data(state, long(length));
  return TRUE;
}

void JpegDecoder::throw_failure() {
  if (ran_out_) throw_truncated();
  switch (errors_.msg_code) {
    case JERR_OUT_OF_MEMORY:
      throw std::bad_alloc();
    case JERR_BAD_PRECISION:
      throw_unsupported("a JPEG of more than 8 bits");
    case JERR_SOF_UNSUPPORTED:
      throw_unsupported("a lossless or hierarchical JPEG");
    default:
      std::array<char, JMSG_LENGTH_MAX> detail{};
      errors_.format_message(reinterpret_cast<j_common_ptr>(&state_), detail.data());
      throw_damaged("JPEG", detail.data());
  }
}

PageHeader JpegDecoder::read_header(Bytes file, const Limits& limits) {
  state_.err = jpeg_std_error(&errors_);
  state_.client_data = this;
  errors_.error_exit = on_error;
  errors_.emit_message = on_message;
  guarded([&](j_decompress_ptr state) {
    jpeg_create_decompress(state);
    jpeg_mem_src(state, file.data(), file.size());
    jpeg_set_marker_processor(state, JPEG_APP0 + 1, on_app_1);
    jpeg_read_header(state, TRUE);
  });

  PageHeader header;
  // Several scans are gathered as coefficients of two bytes.
  const int gathered = jpeg_has_multiple_scans(&state_) != FALSE ? 2 * state_.num_components : 0;
  header.size = checked_size(state_.image_width, state_.image_height, limits, gathered);
  // Each block takes a bit at least, and libjpeg would make up those that are missing.
  constexpr int most_pixels_a_byte = 8 * DCTSIZE2;
  if (state_.arith_code == FALSE) {
    check_holds(file.size(), most_pixels_a_byte, int64_t{header.size.x} * header.size.y);
  }
  if (state_.density_unit == 1 || state_.density_unit == 2) {
    header.resolution = resolution_from(state_.X_density, state_.Y_density,
                                        state_.density_unit == 1 ? 1 : centimetres_per_inch);
  }
  apply_exif(exif_, header);
  return header;
}

// A file of several scans is taken in piece by piece, where libjpeg would not come back until it
// had them all.
void JpegDecoder::start(const Deadline& deadline) {
  constexpr int most_scans = 500;  // Encoders write about ten; each costs a pass over the image.
  guarded([](j_decompress_ptr state) {
    state->buffered_image = jpeg_has_multiple_scans(state);
    jpeg_start_decompress(state);
  });
  if (state_.buffered_image == FALSE) return;
  for (int step = 0; step != JPEG_REACHED_EOI;) {
    deadline.check();
    if (state_.input_scan_number > most_scans) throw_damaged("JPEG", "it has too many scans");
    guarded([&](j_decompress_ptr state) { step = jpeg_consume_input(state); });
  }
  // Nothing tells a missing end mark from missing scans.
  if (ran_out_) throw_truncated();
  guarded([](j_decompress_ptr state) { jpeg_start_output(state, state->input_scan_number); });
}

void JpegDecoder::finish(RowSink& sink) {
  // Huffman decoding has failed by now if it lacked any bits; arithmetic decoding makes them up.
  if (ran_out_ && state_.arith_code != FALSE) throw_truncated();
  if (corrupt_) sink.note_damage("the JPEG data is corrupt");
}

}  // namespace recto
