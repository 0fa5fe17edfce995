#include "cli/common/pictures.hpp"

#include <recto/recto.hpp>

#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "cli/common/files.hpp"
#include "cli/common/program.hpp"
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

// The number after `keyword`, which stands at `place` in `text`. Negative if it is not there.
int64_t number_after(const std::string& text, size_t place, std::string_view keyword) {
  return place == std::string::npos ? -1 : std::strtoll(&text[place + keyword.size()], nullptr, 10);
}

// A PDF ends with the offset of its newest cross-reference table. That of an incremental update
// points back to an older one, while that of a linearised file points forwards.
bool has_update(const std::string& path, const std::string& tail) {
  const int64_t newest = number_after(tail, tail.rfind("startxref"), "startxref");
  if (newest <= 0) return true;
  const std::string table = part_of(path, newest, 1 << 20);
  const int64_t previous = number_after(table, table.find("/Prev"), "/Prev");
  return previous >= 0 && previous < newest;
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

std::string signature_from(const std::string& input) {
  uint64_t hash = 0;
  for (const char c : last_name(input)) {
    hash = (hash * 257 + uint8_t(c)) % 4'294'967'291;
  }
  return std::string(signature).append(" (").append(std::to_string(hash)).append(")");
}

bool is_signed(const std::string& path, std::string_view text) {
  constexpr int tail_size = 256 << 10;
  const std::string head = head_of(path);
  const std::string tail = part_of(path, -tail_size, tail_size);
  if (head.find(text) == std::string::npos && tail.find(text) == std::string::npos) return false;
  return !head.starts_with("%PDF-") || !has_update(path, tail);
}

void check_replaceable(const std::string& path, std::string_view remedy) {
  if (!file_id(path) || is_signed(path, signature) || !is_picture(path)) return;
  // Any user of the library makes such PDFs. An editor that saves one anew may keep the producer,
  // but writes its own header.
  const bool has_our_header = head_of(path).starts_with("%PDF-1.5\n%\xE2\xE3\xCF\xD3\n");
  if (has_our_header && is_signed(path, "/Producer(Recto ")) return;
  throw_file_error(path, "this would replace an image or PDF that Recto did not write", remedy);
}

}  // namespace recto::cli
