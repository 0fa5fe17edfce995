#include "output/figures.hpp"

#include <new>

#include "image/leptonica.hpp"
#include "image/samples.hpp"
#include "output/encode.hpp"
#include "output/upright.hpp"

namespace recto {

std::vector<uint8_t> figure_png(const Page& page, const Raster& raster, const Box& box) {
  const Box area = intersection(box, raster.luma.box());
  const bool colour = !raster.blue.empty();
  const Transform turn = turning(page);
  const Box turned = turn(area);
  const LeptonicaSilence silence;
  const PixPtr pix{pixCreate(turned.width(), turned.height(), colour ? 32 : 8)};
  if (!pix) throw std::bad_alloc();
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) {
      uint32_t value = raster.luma.row(y)[x];
      if (colour) {
        const Rgba rgb =
            rgb_of(int(value), raster.blue.row(y / 2)[x / 2], raster.red.row(y / 2)[x / 2]);
        composeRGBPixel(rgb[0], rgb[1], rgb[2], &value);
      }
      const Box place = turn(Box{x, y, x + 1, y + 1});
      pixSetPixel(pix.get(), place.left - turned.left, place.top - turned.top, value);
    }
  }
  const Point resolution = turned_size(page, page.resolution);
  pixSetResolution(pix.get(), resolution.x, resolution.y);
  return encode_png(pix.get());
}

}  // namespace recto
