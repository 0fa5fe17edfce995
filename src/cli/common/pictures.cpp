#include "cli/common/pictures.hpp"

#include <recto/recto.hpp>

#include <unistd.h>

#include <filesystem>

#include "cli/common/files.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

bool is_named_like_a_picture(const std::filesystem::path& path) {
  constexpr std::string_view extensions =
      " .apng .avif .bmp .dib .gif .heic .heif .hif .j2c .j2k .jfif .jp2 .jpe .jpeg .jpf .jpg .jpx"
      " .jxl .pam .pbm .pdf .pgm .png .pnm .ppm .tif .tiff .webp"
      // Formats that Recto does not read: of documents, of image editors, and of cameras.
      " .cal .cals .dcm .dcx .djv .djvu .eps .jb2 .jbg .jbig .jbig2 .jpm .mdi .oxps .ps .xps"
      " .dds .emf .exr .fits .hdp .hdr .jxr .kra .ora .pct .pcx .pfm .pict .psb .psd .qoi .ras"
      " .sgi .svg .tga .wbmp .wdp .wmf .xbm .xcf .xpm .xwd"
      " .arw .cr2 .cr3 .crw .dng .iiq .nef .nrw .orf .pef .raf .rw2 .srw .x3f ";
  // macOS keeps the attributes of "a.png" in "._a.png" on foreign disks and in archives.
  if (path.filename().string().starts_with("._")) return false;
  return extensions.find(' ' + lower_case(path.extension().string()) + ' ') != std::string::npos;
}

}  // namespace

bool is_picture(const std::string& path) {
  const std::string head = head_of(path);
  if (head.starts_with("%PDF-") || head.starts_with("%!PS")) return true;
  if (head.find('\0') != std::string::npos && is_named_like_a_picture(path)) return true;
  // The library knows archives, so as to refuse them by name.
  if (head.starts_with("PK") || head.starts_with("\x1F\x8B")) return false;
  try {
    Image::open(path);
    return true;
  } catch (const Error& error) {
    return error.status() != RECTO_ERR_BAD_IMAGE && error.status() != RECTO_ERR_IO;
  }
}

bool might_be_picture(const std::string& path) {
  return is_named_like_a_picture(path) || access(path.c_str(), R_OK) != 0 || is_picture(path);
}

}  // namespace recto::cli
