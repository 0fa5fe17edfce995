// A page's image in one of the compressions that PDF can hold, with nothing lost.
#pragma once

#include "base/file.hpp"
#include "image/row_sink.hpp"

namespace recto {

class Image;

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
  FileBytes data;
};

// The file's own bytes where they will serve, or else its pixels compressed anew.
CompressedPage compress_page(const Image& image, int page, const Limits& limits);

// Nothing where the stored bytes will not serve.
using StoredForm = std::optional<CompressedPage>(const InputFile& file, uint64_t place,
                                                 const Limits& limits);
StoredForm stored_png, stored_jpeg, stored_jpeg_2000, stored_tiff;

}  // namespace recto
