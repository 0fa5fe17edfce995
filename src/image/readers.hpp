// One reader for each format. Each delivers a page to a sink, or throws without the file's name.
#pragma once

#include <cstdint>
#include <vector>

#include "image/bytes.hpp"
#include "image/row_sink.hpp"

namespace recto {

class RasterBuilder;
class TiffFile;

void read_png(Bytes file, RowSink& sink);
void read_jpeg(Bytes file, RowSink& sink);
// Faster: takes luma and chroma as they are stored.
void read_jpeg_planes(Bytes file, RasterBuilder& builder);
void read_tiff(const TiffFile& file, uint64_t directory, RowSink& sink);
void read_bmp(Bytes file, RowSink& sink);
void read_pnm(Bytes file, RowSink& sink);
// Binary images may follow one another in a file, as from pdftoppm. Returns where each starts.
std::vector<size_t> find_pnm_pages(Bytes file);

void read_gif(Bytes file, RowSink& sink);
void read_webp(Bytes file, RowSink& sink);
void read_jpeg_2000(Bytes file, RowSink& sink);
void read_spix(Bytes file, RowSink& sink);

}  // namespace recto
