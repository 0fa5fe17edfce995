// libjpeg, made silent, stoppable and safe to use from C++.
#include <csetjmp>
#include <cstdio>  // For jpeglib.h.

#include <jpeglib.h>

#include <jerror.h>

#include "image/format.hpp"
#include "image/lanes.hpp"
#include "image/raster_builder.hpp"

namespace recto {
namespace {

class JpegDecoder {
 public:
  JpegDecoder() = default;
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&state); }

  // Every call into libjpeg goes through this. A failure leaves `action` by longjmp, so it must
  // own nothing.
  template <typename Action>
  void guarded(Action action) {
    // NOLINTNEXTLINE(cert-err52-cpp): an exception cannot pass through C on every platform.
    if (setjmp(on_failure_) == 0) return action();
    if (ran_out_) throw truncated();
    if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (errors_.msg_code == JERR_BAD_PRECISION) throw unsupported("a JPEG of more than 8 bits");
    if (errors_.msg_code == JERR_SOF_UNSUPPORTED)
      throw unsupported("a lossless or hierarchical JPEG");
    std::array<char, JMSG_LENGTH_MAX> detail{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&state), detail.data());
    throw damaged("JPEG", detail.data());
  }

  PageHeader read_header(Bytes file, const Limits& limits) {
    state.err = jpeg_std_error(&errors_);
    state.client_data = this;
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
    guarded([&] {
      jpeg_create_decompress(&state);
      jpeg_mem_src(&state, file.data(), file.size());
      jpeg_set_marker_processor(&state, JPEG_APP0 + 1, on_app_1);
      jpeg_read_header(&state, TRUE);
      // libjpeg-turbo 3 accepts the header, but has other functions for such rows.
      if (state.data_precision > 8) ERREXIT1(&state, JERR_BAD_PRECISION, state.data_precision);
    });
    // Several scans are gathered as coefficients of two bytes.
    const int gathered = jpeg_has_multiple_scans(&state) != FALSE ? 2 * state.num_components : 0;
    PageHeader header{checked_size(state.image_width, state.image_height, limits, gathered)};
    // Each block takes a bit at least, and libjpeg would make up those that are missing.
    if (state.arith_code == FALSE) {
      check_holds(file.size(), 8 * DCTSIZE2, int64_t{header.size.x} * header.size.y);
    }
    if (state.density_unit == 1 || state.density_unit == 2) {
      header.resolution = resolution_from(state.X_density, state.Y_density,
                                          state.density_unit == 1 ? 1 : centimetres_per_inch);
    }
    apply_exif(exif_, header);
    return header;
  }

  // libjpeg-turbo 3 reads these, but not as planes, and converts no colours. Where other scans give
  // their first coefficient, theirs give a predictor.
  [[nodiscard]] bool is_lossless() const { return state.Ss != 0 && state.Se == 0; }

  // Several scans are taken in piece by piece, or libjpeg would not return until it had them all.
  void start(const Deadline& deadline) {
    constexpr int most_scans = 500;  // Encoders write about ten; each costs a pass over the image.
    state.buffered_image = jpeg_has_multiple_scans(&state);
    guarded([&] { jpeg_start_decompress(&state); });
    if (state.buffered_image == FALSE) return;
    for (int step = 0; step != JPEG_REACHED_EOI;) {
      deadline.check();
      if (state.input_scan_number > most_scans) throw damaged("JPEG", "it has too many scans");
      guarded([&] { step = jpeg_consume_input(&state); });
    }
    // Nothing tells a missing end mark from missing scans.
    if (ran_out_) throw truncated();
    guarded([&] { jpeg_start_output(&state, state.input_scan_number); });
  }

  void finish(RowSink& sink) const {
    // Huffman decoding has failed by now if it lacked any bits; arithmetic decoding makes them up.
    if (ran_out_ && state.arith_code != FALSE) throw truncated();
    if (corrupt_) sink.note_damage("the JPEG data is corrupt");
  }

  jpeg_decompress_struct state{};

 private:
  static void on_error(j_common_ptr common) {
    // NOLINTNEXTLINE(cert-err52-cpp): see guarded().
    std::longjmp(static_cast<JpegDecoder*>(common->client_data)->on_failure_, 1);
  }

  // Other messages are of stray bytes, odd versions and the like, which harm no pixel.
  static void on_message(j_common_ptr common, int /*level*/) {
    auto& decoder = *static_cast<JpegDecoder*>(common->client_data);
    const int code = common->err->msg_code;
    if (code == JWRN_JPEG_EOF) decoder.ran_out_ = true;
    if (code != JWRN_HIT_MARKER && code != JWRN_HUFF_BAD_CODE && code != JWRN_MUST_RESYNC) return;
    decoder.corrupt_ = true;
    if (decoder.ran_out_) on_error(common);
  }

  // Not jpeg_save_markers(), whose time grows with the square of the number of segments.
  static boolean on_app_1(j_decompress_ptr state) {
    Bytes& exif = static_cast<JpegDecoder*>(state->client_data)->exif_;
    const Bytes rest(state->src->next_input_byte, state->src->bytes_in_buffer);
    const size_t length = std::max(2, rest.size() < 2 ? 0 : rest[0] << 8 | rest[1]);
    if (exif.empty() && length <= rest.size() && has_mark(rest.first(length), 2, "Exif")) {
      exif = rest.first(length).subspan(2);
    }
    state->src->skip_input_data(state, long(length));
    return TRUE;
  }

  jpeg_error_mgr errors_{};
  std::jmp_buf on_failure_{};
  Bytes exif_;
  bool ran_out_ = false;  // The file ended before its end mark.
  bool corrupt_ = false;  // Some blocks are missing or wrong.
};

SampleLayout layout_of(const jpeg_decompress_struct& state) {
  SampleLayout layout{.channels = state.num_components,
                      .full_scale = (1 << state.data_precision) - 1};
  if (state.out_color_space == JCS_RGB || state.out_color_space == JCS_YCbCr) {
    layout.model = state.out_color_space == JCS_RGB ? ColourModel::rgb : ColourModel::ycbcr;
  } else if (state.out_color_space == JCS_CMYK) {
    // Adobe's programs store the inks inverted, and whoever writes their marker follows them.
    layout.model = state.saw_Adobe_marker != FALSE ? ColourModel::inverted_cmyk : ColourModel::cmyk;
  } else if (state.out_color_space != JCS_GRAYSCALE) {
    throw unsupported("a JPEG of " + std::to_string(layout.channels) + " channels");
  }
  return layout;
}

// Whether the file has luma at full size, and any chroma at full or half size each way.
bool has_usable_planes(const jpeg_decompress_struct& state) {
  if (state.jpeg_color_space == JCS_GRAYSCALE) return true;
  if (state.jpeg_color_space != JCS_YCbCr) return false;
  const jpeg_component_info* const parts = state.comp_info;
  const auto fits = [](int luma, int blue, int red) {
    return blue == red && (luma == blue || luma == 2 * blue);
  };
  return fits(parts[0].h_samp_factor, parts[1].h_samp_factor, parts[2].h_samp_factor) &&
         fits(parts[0].v_samp_factor, parts[1].v_samp_factor, parts[2].v_samp_factor);
}

// Averages pairs of samples, in place.
void halve(uint8_t* row, int width) {
  row[width] = row[width - 1];
  for (int x = 0; x < width; x += lane_count) {
    const auto pairs = load<WordLanes>(row + x);
    store(row + x / 2, __builtin_convertvector(((pairs & 255) + (pairs >> 8) + 1) >> 1, HalfLanes));
  }
}

}  // namespace

void read_jpeg(Bytes file, RowSink& sink) {
  JpegDecoder jpeg;
  const PageHeader header = jpeg.read_header(file, sink.limits());
  if (jpeg.is_lossless()) jpeg.state.out_color_space = jpeg.state.jpeg_color_space;
  sink.start(header, layout_of(jpeg.state));
  jpeg.start(sink.deadline());
  std::vector<uint8_t> samples(size_t(header.size.x) * jpeg.state.num_components);
  for (int y = 0; y < header.size.y; ++y) {
    JSAMPROW row = samples.data();
    jpeg.guarded([&] { jpeg_read_scanlines(&jpeg.state, &row, 1); });
    sink.add(row);
  }
  jpeg.finish(sink);
}

bool read_jpeg_planes(Bytes file, RasterBuilder& builder) {
  JpegDecoder jpeg;
  const PageHeader header = jpeg.read_header(file, builder.limits());
  jpeg_decompress_struct& state = jpeg.state;
  if (jpeg.is_lossless() || !has_usable_planes(state)) return false;
  state.raw_data_out = TRUE;
  state.do_fancy_upsampling = FALSE;  // Or libjpeg 9 enlarges chroma even in raw data.
  builder.start(header, {});
  jpeg.start(builder.deadline());

  // libjpeg decodes a band of rows at a time. Luma goes straight to its place in the raster.
  const auto [width, height] = header.size;
  const int band = state.max_v_samp_factor * DCTSIZE;
  Plane spare(width + 1, 3 * band, 0);
  std::vector<JSAMPROW> rows(size_t(3) * band);
  std::array<JSAMPARRAY, 3> planes = {rows.data(), &rows[band], &rows[size_t(2) * band]};
  for (int top = 0; top < height; top += band) {
    builder.deadline().check();
    const int count = std::min(band, height - top);
    for (int y = 0; y < 3 * band; ++y)
      rows[y] = y < count ? builder.luma().row(top + y) : spare.row(y);
    jpeg.guarded([&] { jpeg_read_raw_data(&state, planes.data(), JDIMENSION(band)); });
    for (int y = 0; y < count && state.num_components == 3; ++y) {
      const jpeg_component_info& chroma = state.comp_info[1];
      const int step = state.max_v_samp_factor / chroma.v_samp_factor;
      if (chroma.h_samp_factor == state.max_h_samp_factor && y % step == 0) {
        halve(planes[1][y / step], width);
        halve(planes[2][y / step], width);
      }
      builder.add_chroma(top + y, planes[1][y / step], planes[2][y / step]);
    }
  }
  jpeg.finish(builder);
  int peak = 0;
  for (int y = 0; y < height && is_low(peak, 255); ++y)
    peak = std::max<int>(peak, std::ranges::max(Bytes(builder.luma().row(y), header.size.x)));
  // Only rows are stretched. Under 8 levels, there is nothing but JPEG's own noise.
  return peak < 8 || !is_low(peak, 255);
}

std::optional<CompressedPage> stored_jpeg(const InputFile& file, uint64_t /*place*/,
                                          const Limits& limits) {
  const FileBytes data = file.all();
  JpegDecoder jpeg;
  const Point size = jpeg.read_header(data.bytes(), limits).size;
  if (jpeg.state.arith_code != FALSE || jpeg.is_lossless()) return std::nullopt;
  return {{Compression::jpeg, size, layout_of(jpeg.state), data,
           jpeg.state.jpeg_color_space == JCS_RGB}};
}

}  // namespace recto
