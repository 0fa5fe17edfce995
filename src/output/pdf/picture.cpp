#include "output/pdf/picture.hpp"

#include "output/pdf/syntax.hpp"

namespace recto::pdf {
namespace {

std::string indexed(const SampleLayout& layout) {
  std::vector<Rgba> palette = layout.palette;
  palette.resize(size_t{1} << layout.bits);
  std::string space = "[/Indexed/DeviceRGB " + std::to_string(palette.size() - 1) + '<';
  for (const Rgba& colour : palette) {
    for (int c = 0; c < 3; ++c) append_hex(space, colour[c], 2);
  }
  return space + ">]";
}

std::string colour_space(const SampleLayout& layout, const std::string& cmyk_space) {
  switch (layout.model) {
    case ColourModel::palette:
      return indexed(layout);
    case ColourModel::rgb:
      return "/DeviceRGB";
    case ColourModel::cmyk:
      return cmyk_space;
    case ColourModel::inverted_cmyk:
      return cmyk_space + "/Decode[1 0 1 0 1 0 1 0]";
    default:
      return "/DeviceGray";
  }
}

}  // namespace

bool is_cmyk(const CompressedPage& page) { return colour_channels(page.layout.model) == 4; }

std::string picture_entries(const CompressedPage& page, const std::string& cmyk_space) {
  const SampleLayout& layout = page.layout;
  const std::string width = std::to_string(page.size.x);
  const std::string height = std::to_string(page.size.y);
  const std::string depth = "/BitsPerComponent " + std::to_string(layout.bits);
  std::string entries = "/Type/XObject/Subtype/Image/Width " + width + "/Height " + height;
  if (page.compression == Compression::jpeg_2000) return entries + "/Filter/JPXDecode";

  entries += "/ColorSpace" + colour_space(layout, cmyk_space) + depth;
  if (page.compression == Compression::jpeg) {
    return entries + "/Filter/DCTDecode" +
           (page.untransformed ? "/DecodeParms<</ColorTransform 0>>" : "");
  }
  if (page.compression == Compression::group_4) {
    // By default the filter gives 1 for fax's white, which undoes an inverted grey.
    return entries + "/Filter/CCITTFaxDecode/DecodeParms<</K -1/Columns " + width + "/Rows " +
           height + (layout.model == ColourModel::inverted_grey ? ">>" : "/BlackIs1 true>>");
  }
  return entries + "/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors " +
         std::to_string(layout.channels) + depth + "/Columns " + width + ">>";
}

}  // namespace recto::pdf
