// Leptonica's own format, which programs that use it save: a dump of its memory, in this machine's
// byte order.
#include "image/format.hpp"
#include "image/leptonica.hpp"

namespace recto {
namespace {

SampleLayout layout_of(PIX* pix) {
  const int depth = pixGetDepth(pix);
  if (depth >= 24) {
    return {ColourModel::rgb, pixGetSpp(pix) == 4 && depth == 32 ? Alpha::straight : Alpha::none,
            depth / 8};
  }
  SampleLayout layout{.model = depth == 1 ? ColourModel::inverted_grey : ColourModel::grey,
                      .bits = depth};
  PIXCMAP* const colours = pixGetColormap(pix);
  for (int i = 0; colours != nullptr && i < pixcmapGetCount(colours); ++i) {
    l_uint32 rgb = 0;
    pixcmapGetColor32(colours, i, &rgb);
    layout.model = ColourModel::palette;
    layout.palette.push_back({uint8_t(rgb >> 24), uint8_t(rgb >> 16), uint8_t(rgb >> 8), 255});
  }
  return layout;
}

}  // namespace

void read_spix(Bytes file, RowSink& sink) {
  std::array<int32_t, 2> stated{};
  std::memcpy(stated.data(), slice(file, 4, sizeof stated).data(), sizeof stated);
  const Point size = checked_size(stated[0], stated[1], sink.limits(), sizeof(l_uint32));
  check_holds(file.size(), 8, int64_t{size.x} * size.y);

  const LeptonicaSilence silence;
  const PixPtr pix{pixReadMem(file.data(), file.size())};
  if (!pix) throw damaged("SPIX", "Leptonica cannot read it");
  pixEndianByteSwap(pix.get());
  sink.start({size}, layout_of(pix.get()));
  sink.add_all(reinterpret_cast<uint8_t*>(pixGetData(pix.get())),
               ptrdiff_t{4} * pixGetWpl(pix.get()));
}

}  // namespace recto
