// A page's image in one of the compressions that PDF can hold, with nothing lost.
#pragma once

#include <cstdint>
#include <optional>

#include "base/file.hpp"
#include "image/bytes.hpp"
#include "image/row_sink.hpp"
#include "image/samples.hpp"

namespace recto {

class Image;
class TiffFile;

enum class Compression : uint8_t {
  jpeg,
  jpeg_2000,  // Describes its own samples.
  group_4,    // What fax calls white is sample 0.
  png,        // A zlib stream of filtered rows.
};

struct CompressedPage {
  Compression compression = Compression::png;
  Point size;
  SampleLayout layout;         // Without transparency.
  bool untransformed = false;  // A JPEG that holds RGB and not YCbCr.
  FileBytes data;              // May borrow from the image's file.
};

// The file's own bytes where they will serve, or else its pixels compressed anew.
CompressedPage compress_page(const Image& image, int page, const Limits& limits);

// Nothing where the stored bytes will not serve.
std::optional<CompressedPage> stored_png(Bytes file, const Limits& limits);
std::optional<CompressedPage> stored_jpeg(Bytes file, const Limits& limits);
std::optional<CompressedPage> stored_jpeg_2000(Bytes file, const Limits& limits);
std::optional<CompressedPage> stored_tiff(const TiffFile& file, uint64_t directory,
                                          const Limits& limits);

}  // namespace recto
