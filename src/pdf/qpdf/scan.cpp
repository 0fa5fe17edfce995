#include "pdf/qpdf/scan.hpp"

#include <algorithm>
#include <utility>

namespace recto::pdf {
namespace {

using Coding = Scan::Coding;

// 0 for a space that is not grey, RGB or CMYK. A profile changes too little to matter for reading.
int channels_of(const Object& space) {
  const std::vector<Object> parts = items(space);
  const std::string name = parts.empty() ? "" : name_of(parts[0]);
  if (name == "/DeviceGray" || name == "/CalGray") return 1;
  if (name == "/DeviceRGB" || name == "/CalRGB") return 3;
  if (name == "/DeviceCMYK") return 4;
  if (name != "/ICCBased" || parts.size() < 2) return 0;
  const double count = number_of(member(parts[1], "/N"));
  return count == 1 || count == 3 || count == 4 ? int(count) : 0;
}

// Empty unless the space is a table of greys or of RGB colours.
std::string palette_of(const Object& space, int bits, Budget& budget) {
  std::vector<Object> parts = items(space);
  if (parts.size() != 4 || name_of(parts[0]) != "/Indexed" || bits > 8) return {};
  const int channels = channels_of(parts[1]);
  std::string table = parts[3].isString() ? parts[3].getStringValue() : "";
  append_decoded(parts[3], budget, table);
  if ((channels != 1 && channels != 3) || table.empty()) return {};
  std::string palette;
  for (const char level : table) palette.append(size_t(3 / channels), level);
  palette.resize(size_t{3} << bits);
  return palette;
}

bool read_colours(const Object& image, Scan& scan, Budget& budget) {
  const Object space = member(image, "/ColorSpace");
  const bool is_stencil = is_true(member(image, "/ImageMask"));
  const double bits = is_stencil ? 1 : number_of(member(image, "/BitsPerComponent"), 8);
  if (bits != 1 && bits != 2 && bits != 4 && bits != 8 && bits != 16) return false;
  scan.bits = int(bits);
  scan.palette = palette_of(space, scan.bits, budget);
  const bool describes_itself = scan.coding == Coding::jpeg_2000 && items(space).empty();
  if (!is_stencil && scan.palette.empty() && !describes_itself) scan.channels = channels_of(space);

  const std::vector<double> decode = numbers_of(member(image, "/Decode"));
  scan.zero_is_white =
      scan.palette.empty() && scan.channels == 1 && decode == std::vector{1.0, 0.0};
  const double top = scan.palette.empty() ? 1 : (1 << scan.bits) - 1;
  for (size_t i = 0; i < decode.size() && !scan.zero_is_white; ++i) {
    if (decode[i] != (i % 2 == 0 ? 0 : top)) return false;
  }
  return scan.channels > 0;
}

// Whether our decoders give what a viewer would.
bool read_coding(const Object& image, const Object& parameters, Scan& scan) {
  if (scan.coding == Coding::samples) return true;
  if (!scan.palette.empty()) return false;
  if (scan.coding != Coding::group_4) {
    return !scan.zero_is_white && scan.channels != 4 &&
           number_of(member(parameters, "/ColorTransform"), 1) == 1 &&
           number_of(member(image, "/SMaskInData")) == 0;
  }
  constexpr int usual_columns = 1728;
  scan.zero_is_white = scan.zero_is_white == is_true(member(parameters, "/BlackIs1"));
  return scan.bits == 1 && scan.channels == 1 && number_of(member(parameters, "/K")) < 0 &&
         !is_true(member(parameters, "/EncodedByteAlign")) &&
         number_of(member(parameters, "/Columns"), usual_columns) == scan.size.x;
}

Coding coding_of(const std::string& filter) {
  if (filter == "/DCTDecode") return Coding::jpeg;
  if (filter == "/JPXDecode") return Coding::jpeg_2000;
  return filter == "/CCITTFaxDecode" ? Coding::group_4 : Coding::samples;
}

// The integers of a filter's parameters, as an object that belongs to no file.
Object detached(const Object& parameters) {
  Object copy = Object::newDictionary();
  for (const char* key :
       {"/Predictor", "/Colors", "/BitsPerComponent", "/Columns", "/EarlyChange"}) {
    Object value = member(parameters, key);
    if (value.isInteger()) copy.replaceKey(key, Object::newInteger(value.getIntValue()));
  }
  return copy;
}

}  // namespace

ScanExtraction::ScanExtraction(const PlacedImage& image, Budget& budget) {
  const auto side = [&](const char* key) {
    return int(std::clamp(number_of(member(image.stream, key)), 0.0, 1e9));
  };
  Scan scan;
  scan.size = {side("/Width"), side("/Height")};
  scan.placement = image.placement;
  std::vector<Object> filters = items(member(image.stream, "/Filter"));
  std::vector<Object> parameters = items(member(image.stream, "/DecodeParms"));
  parameters.resize(filters.size() + 1, Object::newNull());
  if (!filters.empty()) scan.coding = coding_of(name_of(filters.back()));
  if (scan.coding != Coding::samples) filters.pop_back();
  if (scan.size.x == 0 || scan.size.y == 0 || !read_colours(image.stream, scan, budget) ||
      !read_coding(image.stream, parameters[filters.size()], scan)) {
    return;
  }

  parameters.resize(filters.size());
  for (Object& filter : filters) filter = Object::newName(name_of(filter));
  for (Object& each : parameters) each = detached(each);
  Pl_Buffer raw("image");
  if (!Object(image.stream).pipeStreamData(&raw, nullptr, 0, qpdf_dl_none, true)) return;
  holder_.setSuppressWarnings(true);
  holder_.emptyPDF();
  stream_ = Object::newStream(&holder_);
  stream_.replaceStreamData(raw.getBufferSharedPointer(), Object::newArray(filters),
                            Object::newArray(parameters));
  if (stream_.pipeStreamData(nullptr, 0, qpdf_dl_specialized, true)) scan_ = std::move(scan);
}

std::optional<Scan> ScanExtraction::finish(Budget& budget) {
  if (scan_) append_decoded(stream_, budget, scan_->data);
  return std::move(scan_);
}

}  // namespace recto::pdf
