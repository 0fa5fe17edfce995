#include <algorithm>
#include <array>
#include <vector>

#include "image/compressed_page.hpp"
#include "image/jpeg_decoder.hpp"
#include "image/lanes.hpp"
#include "image/raster_builder.hpp"
#include "image/readers.hpp"
#include "image/samples.hpp"

namespace recto {
namespace {

SampleLayout layout_of(const jpeg_decompress_struct& state) {
  SampleLayout layout;
  layout.channels = state.num_components;
  if (state.out_color_space == JCS_RGB) {
    layout.model = ColourModel::rgb;
  } else if (state.out_color_space == JCS_CMYK) {
    // Adobe's programs store the inks inverted, and whoever writes their marker follows them.
    layout.model = state.saw_Adobe_marker != FALSE ? ColourModel::inverted_cmyk : ColourModel::cmyk;
  } else if (state.out_color_space != JCS_GRAYSCALE) {
    throw_unsupported("a JPEG of " + std::to_string(layout.channels) + " channels");
  }
  return layout;
}

void read_rows(JpegDecoder& jpeg, PageHeader header, RowSink& sink) {
  const SampleLayout layout = layout_of(jpeg.state());
  SampleConverter converter(layout, header.size.x);
  header.format = converter.format();
  sink.start(header);
  jpeg.start(sink.deadline());
  std::vector<uint8_t> samples(size_t(layout.row_bytes(header.size.x)));
  for (int y = 0; y < header.size.y; ++y) {
    JSAMPROW row = samples.data();
    jpeg.guarded([&](j_decompress_ptr decoder) { jpeg_read_scanlines(decoder, &row, 1); });
    sink.add(converter.convert(row));
  }
  jpeg.finish(sink);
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
  using Eight = uint8_t __attribute__((vector_size(8)));
  row[width] = row[width - 1];
  for (int x = 0; x < width; x += lane_count) {
    const auto pairs = load<WordLanes>(row + x);
    store(row + x / 2, __builtin_convertvector(((pairs & 255) + (pairs >> 8) + 1) >> 1, Eight));
  }
}

// The rows that libjpeg decodes at one time. Luma goes straight to its place in the raster.
class Band {
 public:
  explicit Band(const jpeg_decompress_struct& state)
      : height_(state.max_v_samp_factor * DCTSIZE), coloured_(state.num_components == 3) {
    const int width = int(state.image_width);
    for (int part = 0; part < state.num_components; ++part) {
      Plane& spare = spares_[part] = Plane(width + 1, height_, 0);
      for (int y = 0; y < height_; ++y) rows_[part].push_back(spare.row(y));
      parts_[part] = rows_[part].data();
    }
    if (!coloured_) return;
    chroma_step_ = {state.max_h_samp_factor / state.comp_info[1].h_samp_factor,
                    state.max_v_samp_factor / state.comp_info[1].v_samp_factor};
  }

  [[nodiscard]] int height() const { return height_; }

  void read(JpegDecoder& jpeg, int top, RasterBuilder& builder) {
    Plane& luma = builder.luma();
    const int count = std::min(height_, luma.height() - top);
    for (int y = 0; y < height_; ++y) {
      rows_[0][y] = y < count ? luma.row(top + y) : spares_[0].row(y);
    }
    jpeg.guarded([&](j_decompress_ptr state) {
      jpeg_read_raw_data(state, parts_.data(), JDIMENSION(height_));
    });
    if (!coloured_) return;
    for (int y = 0; y < count; ++y) {
      uint8_t* const blue = rows_[1][y / chroma_step_.y];
      uint8_t* const red = rows_[2][y / chroma_step_.y];
      if (chroma_step_.x == 1 && y % chroma_step_.y == 0) {
        halve(blue, luma.width());
        halve(red, luma.width());
      }
      builder.add_chroma(top + y, blue, red);
    }
  }

 private:
  int height_;
  bool coloured_;
  Point chroma_step_;
  std::array<Plane, 3> spares_;
  std::array<std::vector<JSAMPROW>, 3> rows_;
  std::array<JSAMPARRAY, 3> parts_{};
};

}  // namespace

void read_jpeg(Bytes file, RowSink& sink) {
  JpegDecoder jpeg;
  read_rows(jpeg, jpeg.read_header(file, sink.limits()), sink);
}

void read_jpeg_planes(Bytes file, RasterBuilder& builder) {
  JpegDecoder jpeg;
  const PageHeader header = jpeg.read_header(file, builder.limits());
  jpeg_decompress_struct& state = jpeg.state();
  if (!has_usable_planes(state)) {
    read_rows(jpeg, header, builder);
    return;
  }
  state.raw_data_out = TRUE;
  state.do_fancy_upsampling = FALSE;  // Or libjpeg 9 enlarges chroma even in raw data.
  builder.start(header);
  jpeg.start(builder.deadline());
  Band band(state);
  for (int top = 0; top < header.size.y; top += band.height()) {
    builder.deadline().check();
    band.read(jpeg, top, builder);
  }
  jpeg.finish(builder);
}

std::optional<CompressedPage> stored_jpeg(Bytes file, const Limits& limits) {
  JpegDecoder jpeg;
  const Point size = jpeg.read_header(file, limits).size;
  if (jpeg.state().arith_code != FALSE) return std::nullopt;
  return CompressedPage{.compression = Compression::jpeg,
                        .size = size,
                        .layout = layout_of(jpeg.state()),
                        .untransformed = jpeg.state().jpeg_color_space == JCS_RGB,
                        .data = FileBytes::borrow(file)};
}

}  // namespace recto
