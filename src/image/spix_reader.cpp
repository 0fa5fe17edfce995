// Leptonica's own format, which programs that use it save: a dump of its memory, in this machine's
// byte order.
#include "image/format.hpp"
#include "image/leptonica.hpp"

namespace recto {

void read_spix(Bytes file, RowSink& sink) {
  std::array<int32_t, 2> stated{};
  std::memcpy(stated.data(), slice(file, 4, sizeof stated).data(), sizeof stated);
  const Point size = checked_size(stated[0], stated[1], sink.limits(), 2 * sizeof(l_uint32));
  check_holds(file.size(), 8, int64_t{size.x} * size.y);

  const LeptonicaSilence silence;
  PixPtr pix{pixReadMem(file.data(), file.size())};
  if (pix) pix.reset(pixRemoveColormap(pix.get(), REMOVE_CMAP_TO_FULL_COLOR));
  if (!pix) throw damaged("SPIX", "Leptonica cannot read it");
  const int depth = pixGetDepth(pix.get());
  SampleLayout layout = depth >= 24 ? plain_layout(depth / 8) : plain_layout(1, depth);
  if (depth == 1) layout.model = ColourModel::inverted_grey;
  if (pixGetSpp(pix.get()) != 4) layout.alpha = Alpha::none;
  pixEndianByteSwap(pix.get());
  sink.start({size}, layout);
  sink.add_all(reinterpret_cast<uint8_t*>(pixGetData(pix.get())),
               ptrdiff_t{4} * pixGetWpl(pix.get()));
}

}  // namespace recto
