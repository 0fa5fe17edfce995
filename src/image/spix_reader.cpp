// Leptonica's own format, which programs that use it save: a dump of its memory, in this machine's
// byte order.
#include <allheaders.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <vector>

#include "image/readers.hpp"
#include "image/samples.hpp"

namespace recto {
namespace {

struct PixDeleter {
  void operator()(PIX* pix) const noexcept { pixDestroy(&pix); }
};
using PixPtr = std::unique_ptr<PIX, PixDeleter>;

// Leptonica has one message level for the whole process. We hold it at silent only while one of our
// threads is inside Leptonica, and then give the host's level back.
class Silence {
 public:
  Silence() {
    Shared& all = shared();
    const std::scoped_lock lock(all.mutex);
    if (all.holders++ == 0) all.host_level = setMsgSeverity(L_SEVERITY_NONE);
  }
  Silence(const Silence&) = delete;
  Silence& operator=(const Silence&) = delete;
  ~Silence() {
    Shared& all = shared();
    const std::scoped_lock lock(all.mutex);
    if (--all.holders == 0) setMsgSeverity(all.host_level);
  }

 private:
  struct Shared {
    std::mutex mutex;
    int holders = 0;
    int host_level = 0;
  };
  static Shared& shared() {
    static Shared all;
    return all;
  }
};

PixPtr decode(Bytes file) {
  const Silence silence;
  PixPtr pix{pixReadMem(file.data(), file.size())};
  if (!pix) throw_damaged("SPIX", "Leptonica cannot read it");
  return pix;
}

SampleLayout layout_of(PIX* pix) {
  SampleLayout layout;
  layout.bits = pixGetDepth(pix);
  if (layout.bits >= 24) {
    layout.model = ColourModel::rgb;
    layout.channels = layout.bits / 8;
    layout.bits = 8;
    if (layout.channels == 4 && pixGetSpp(pix) == 4) layout.alpha = Alpha::straight;
  } else if (PIXCMAP* const colours = pixGetColormap(pix)) {
    layout.model = ColourModel::palette;
    for (int i = 0; i < pixcmapGetCount(colours); ++i) {
      l_uint32 rgb = 0;
      pixcmapGetColor32(colours, i, &rgb);
      layout.palette.push_back({uint8_t(rgb >> 24), uint8_t(rgb >> 16), uint8_t(rgb >> 8), 255});
    }
  } else if (layout.bits == 1) {
    layout.model = ColourModel::inverted_grey;
  }
  return layout;
}

void deliver(PIX* pix, RowSink& sink) {
  SampleLayout layout = layout_of(pix);
  PageHeader header;
  header.size = checked_size(pixGetWidth(pix), pixGetHeight(pix), sink.limits());
  // Without alpha the fourth byte is arbitrary. Making it opaque is cheaper than dropping it.
  const l_uint32 opaque = layout.channels == 4 && layout.alpha == Alpha::none ? 255 : 0;
  if (opaque != 0) layout.alpha = Alpha::straight;
  SampleConverter converter(std::move(layout), header.size.x);
  header.format = converter.format();
  sink.start(header);
  std::vector<uint8_t> row(size_t(pixGetWpl(pix)) * 4);
  const l_uint32* words = pixGetData(pix);
  for (int y = 0; y < header.size.y; ++y) {
    for (auto byte = row.begin(); byte != row.end();) {
      const l_uint32 word = *words++ | opaque;
      for (const int shift : {24, 16, 8, 0}) *byte++ = uint8_t(word >> shift);
    }
    sink.add(converter.convert(row.data()));
  }
}

}  // namespace

void read_spix(Bytes file, RowSink& sink) {
  std::array<int32_t, 2> size{};
  std::memcpy(size.data(), slice(file, 4, sizeof size).data(), sizeof size);
  checked_size(size[0], size[1], sink.limits(), sizeof(l_uint32));
  check_holds(file.size(), 8, int64_t{size[0]} * size[1]);
  deliver(decode(file).get(), sink);
}

}  // namespace recto
