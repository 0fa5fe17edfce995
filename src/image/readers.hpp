// One reader for each format. Each delivers a page to a sink, or throws without the file's name.
#pragma once

#include <optional>
#include <vector>

#include "base/file.hpp"
#include "image/bytes.hpp"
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
};

PageList find_tiff_pages(const InputFile& file);
void read_tiff(const InputFile& file, uint64_t directory, RowSink& sink);
PageList find_pnm_pages(const InputFile& file);
void read_pnm(const InputFile& file, uint64_t start, RowSink& sink);
PageList find_heif_pages(const InputFile& file);
void read_heif(const InputFile& file, uint64_t item, RowSink& sink);

// Sets the orientation, and the resolution if there is none yet. Ignores EXIF that is damaged.
void apply_exif(Bytes exif, PageHeader& header);

}  // namespace recto
