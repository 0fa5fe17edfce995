#include "image/format.hpp"

#include <algorithm>
#include <array>

#include "image/png_chunks.hpp"
#include "image/tiff_structure.hpp"

namespace recto {
namespace {

using namespace std::string_view_literals;

struct Foreign {
  uint64_t offset;
  std::string_view mark;
  std::string_view kind;
  std::string_view remedy;
};

constexpr std::string_view use_libheif = "convert it to JPEG or PNG, as with heif-convert";
constexpr std::string_view use_djxl = "convert it to PNG, as with djxl";
constexpr std::string_view export_it = "export it as PNG or PDF";

constexpr std::array foreign_formats = {
    Foreign{0, "%PDF-", "a PDF",
            "give it to the recto program, or make images of its pages with pdftoppm"},
    Foreign{0, "%!PS", "PostScript", "convert it with ps2pdf"},
    Foreign{4, "ftyphei", "a HEIC photo", use_libheif},
    Foreign{4, "ftypmif1", "a HEIF photo", use_libheif},
    Foreign{4, "ftypavi", "an AVIF image", use_libheif},
    Foreign{4, "JXL ", "a JPEG XL image", use_djxl},
    Foreign{0, "\xff\x0a", "a JPEG XL image", use_djxl},
    Foreign{0, "AT&TFORM", "a DjVu document", "convert it with ddjvu -format=tiff"},
    Foreign{0, "\x97JB2", "a JBIG2 image", "convert it to PNG with jbig2dec"},
    Foreign{0, "8BPS", "a Photoshop document", export_it},
    Foreign{0, "<svg", "an SVG drawing", export_it},
    Foreign{0, "PK\3\4", "a ZIP archive or an office document", "unpack it, or export it as PDF"},
    Foreign{0, "\x1f\x8b", "compressed with gzip", "unpack it with gunzip"},
    Foreign{0, "version https://git-lfs", "a Git LFS pointer", "fetch the image with git lfs pull"},
};

// Two letters alone would also match text.
bool is_bmp(Bytes file) { return has_mark(file, 0, "BM") && has_mark(file, 15, "\0\0\0"sv); }

}  // namespace

bool is_pnm(Bytes file) {
  return file.size() > 2 && file[0] == 'P' && file[1] >= '1' && file[1] <= '7' &&
         " \t\r\n#"sv.find(char(file[2])) != std::string_view::npos;
}

ImageFormat image_format_of(Bytes file) {
  if (has_mark(file, 0, png_signature)) return ImageFormat::png;
  if (has_mark(file, 0, "\xff\xd8\xff")) return ImageFormat::jpeg;
  if (is_tiff(file)) return ImageFormat::tiff;
  if (is_bmp(file)) return ImageFormat::bmp;
  if (is_pnm(file)) return ImageFormat::pnm;
  if (has_mark(file, 0, "GIF87a") || has_mark(file, 0, "GIF89a")) return ImageFormat::gif;
  if (has_mark(file, 0, "RIFF") && has_mark(file, 8, "WEBP")) return ImageFormat::webp;
  if (has_mark(file, 4, "jP  \r\n\x87\n") || has_mark(file, 0, "\xff\x4f\xff\x51")) {
    return ImageFormat::jpeg_2000;
  }
  if (has_mark(file, 0, "spix")) return ImageFormat::spix;

  if (file.empty()) throw Error(Status::bad_image, "the file is empty; copy or make it again");
  for (const Foreign& foreign : foreign_formats) {
    if (!has_mark(file, foreign.offset, foreign.mark)) continue;
    throw Error(Status::unsupported, "this is " + std::string(foreign.kind) +
                                         ", which cannot be read as an image; " +
                                         std::string(foreign.remedy));
  }
  throw Error(
      Status::bad_image,
      "this is not an image; give a PNG, JPEG, TIFF, BMP, PNM, GIF, WebP or JPEG 2000 file");
}

}  // namespace recto
