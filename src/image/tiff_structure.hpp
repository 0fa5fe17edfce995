// TIFF's directories of tags, which EXIF uses too. libtiff is too slow at walking them, and too
// strict, to find pages with.
#pragma once

#include <cstdint>
#include <vector>

#include "image/bytes.hpp"
#include "image/row_sink.hpp"

namespace recto {

bool is_tiff(Bytes bytes);

class FileBytes;

struct TiffPages {
  enum class End : uint8_t { whole, truncated, loop };

  std::vector<uint64_t>
      directories;  // The offset of each page's; thumbnails and masks are left out.
  End end = End::whole;
};

TiffPages find_tiff_pages(const FileBytes& file);

// Sets the orientation, and the resolution if there is none yet. Ignores EXIF that is damaged.
void apply_exif(Bytes exif, PageHeader& header);

}  // namespace recto
