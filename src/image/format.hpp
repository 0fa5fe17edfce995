// Tells a file's format from its first bytes. Its name is never trusted.
#pragma once

#include "image/compressed_page.hpp"
#include "image/readers.hpp"

namespace recto {

struct ImageFormat {
  bool (*matches)(Bytes start);
  PageList (*find_pages)(const InputFile& file);  // Null if a file is one page.
  void (*read)(const InputFile& file, uint64_t place, RowSink& sink);
  StoredForm* stored_form = nullptr;
};

bool is_jpeg(Bytes start);
bool is_pnm(Bytes start);
bool is_tiff(Bytes start);

// Throws if it is none that we read, saying what the file is instead where that can be told.
const ImageFormat& image_format_of(const InputFile& file);

}  // namespace recto
