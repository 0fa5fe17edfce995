// The formats, and a reader for each, which delivers a page to a sink or throws without the file's
// name. A format is told from a file's first bytes; its name is never trusted.
#pragma once

#include <new>

#include "base/file.hpp"
#include "image/bytes.hpp"
#include "image/compressed_page.hpp"
#include "image/row_sink.hpp"

namespace recto {

class RasterBuilder;

inline FileBytes whole_file(const InputFile& file, const Limits& limits) {
  if (!file.in_memory()) check_page_memory(limits, int64_t(file.size()));
  return file.all();
}

void read_png(Bytes file, RowSink& sink);
void read_jpeg(Bytes file, RowSink& sink);
// Faster: takes luma and chroma as they are stored. False if the page needs read_jpeg().
bool read_jpeg_planes(Bytes file, RasterBuilder& builder);
void read_bmp(Bytes file, RowSink& sink);
void read_gif(Bytes file, RowSink& sink);
void read_webp(Bytes file, RowSink& sink);
void read_jpeg_2000(Bytes file, RowSink& sink);
void read_jpeg_xl(Bytes file, RowSink& sink);
void read_spix(Bytes file, RowSink& sink);

// The formats that hold several pages.
struct PageList {
  std::vector<uint64_t> places;  // What the format's reader finds each page by.
  std::optional<Error> error{};  // Why the list ends early.
  std::string doubt{};           // Why it may, for Raster::unread.
};

PageList find_tiff_pages(const InputFile& file);
void read_tiff(const InputFile& file, uint64_t directory, RowSink& sink);
PageList find_pnm_pages(const InputFile& file);
void read_pnm(const InputFile& file, uint64_t start, RowSink& sink);
PageList find_heif_pages(const InputFile& file);
void read_heif(const InputFile& file, uint64_t item, RowSink& sink);

// Sets the orientation, and the resolution if there is none yet. Ignores EXIF that is damaged.
void apply_exif(Bytes exif, PageHeader& header);

struct ImageFormat {
  bool (*matches)(Bytes start);
  PageList (*find_pages)(const InputFile& file);  // Null if a file is one page.
  void (*read)(const InputFile& file, uint64_t place, RowSink& sink);
  StoredForm* stored_form = nullptr;
  bool (*read_planes)(Bytes file, RasterBuilder& builder) = nullptr;
};

bool is_pnm(Bytes start);
bool is_tiff(Bytes start);

// Throws if it is none that we read, saying what the file is instead where that can be told.
const ImageFormat& image_format_of(const InputFile& file);

}  // namespace recto
