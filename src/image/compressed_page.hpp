// A page's image in one of the compressions that PDF can hold, with nothing lost.
#pragma once

#include "base/file.hpp"
#include "image/row_sink.hpp"

namespace recto {

enum class Compression : uint8_t {
  jpeg,
  jpeg_2000,  // Describes its own samples.
  group_4,    // What fax calls white is sample 0.
  png,        // A zlib stream of filtered rows.
};

struct CompressedPage {
  Compression compression = Compression::png;
  Point size;
  SampleLayout layout;  // Without transparency.
  FileBytes data;
  bool untransformed = false;  // A JPEG that holds RGB and not YCbCr.
};

// Nothing where the stored bytes will not serve.
using StoredForm = std::optional<CompressedPage>(const InputFile& file, uint64_t place,
                                                 const Limits& limits);
StoredForm stored_png, stored_jpeg, stored_jpeg_2000, stored_tiff;

}  // namespace recto
