// TIFF's directories of tags, which EXIF uses too. libtiff cannot read those of EXIF without an
// image, and would lose the pages after a directory that it finds wrong.
#include <tiff.h>

#include <unordered_set>

#include "image/format.hpp"

namespace recto {
namespace {

// Of classic TIFF or BigTIFF, in either byte order.
class Directory {
 public:
  // The first one.
  explicit Directory(const InputFile& file) : file_(file) {
    const FileBytes header = file.bytes(0, 16);
    big_endian_ = has_mark(header.bytes(), 0, "M");
    word_ = number(header, 2, 2) == TIFF_VERSION_BIG ? 8 : 4;
    go_to(number(header, word_, word_));
  }

  void go_to(uint64_t place) {
    const int count_size = word_ == 8 ? 8 : 2;
    const uint64_t count = number(file_.bytes(place, count_size), 0, count_size);
    offset = place;
    size = std::min<uint64_t>(count, UINT16_MAX) * (4 + 2 * word_);
    entries_ = file_.bytes(place + count_size, size + word_);
    is_whole = place >= 8 && place < file_.size() && place + count_size + size <= file_.size() &&
               count <= UINT16_MAX;
  }

  [[nodiscard]] bool has_link() const { return holds(entries_.bytes(), size, word_); }
  [[nodiscard]] uint64_t next() const { return number(entries_, size, word_); }

  // Integers, or the numerator and denominator of a fraction. At most 16.
  [[nodiscard]] std::vector<uint64_t> values(uint64_t tag) const {
    // Tags should ascend, but phones write them in any order.
    uint64_t at = 0;
    while (at < size && number(entries_, at, 2) != tag) at += 4 + 2 * word_;
    if (at >= size) return {};
    const uint64_t type = number(entries_, at + 2, 2);
    const int width = type == TIFF_SHORT ? 2 : type >= TIFF_LONG8 ? 8 : 4;
    const uint64_t count =
        type == TIFF_RATIONAL ? 2 : std::min<uint64_t>(number(entries_, at + 4, word_), 16);
    at += 4 + word_;
    const bool is_inline = count * width <= uint64_t(word_);
    const FileBytes data =
        is_inline ? entries_ : file_.bytes(number(entries_, at, word_), count * width);
    std::vector<uint64_t> found;
    for (uint64_t i = 0; i < count; ++i)
      found.push_back(number(data, (is_inline ? at : 0) + i * width, width));
    return found;
  }

  [[nodiscard]] uint64_t integer(uint64_t tag, uint64_t fallback) const {
    const std::vector<uint64_t> found = values(tag);
    return found.empty() ? fallback : found[0];
  }

  [[nodiscard]] double fraction(uint64_t tag) const {
    const std::vector<uint64_t> found = values(tag);
    return found.size() == 2 && found[1] != 0 ? double(found[0]) / double(found[1]) : 0;
  }

  // As against a thumbnail or a mask.
  [[nodiscard]] bool is_page() const {
    return (integer(TIFFTAG_SUBFILETYPE, 0) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0 &&
           integer(TIFFTAG_OSUBFILETYPE, 0) != OFILETYPE_REDUCEDIMAGE;
  }

  uint64_t offset = 0;
  uint64_t size = 0;  // Of the entries.
  bool is_whole = false;

 private:
  // 0 past the end.
  [[nodiscard]] uint64_t number(const FileBytes& data, uint64_t at, int width) const {
    if (!holds(data.bytes(), at, width)) return 0;
    return (big_endian_ ? big_endian : little_endian)(data.bytes(), at, width);
  }

  const InputFile& file_;
  bool big_endian_ = false;
  int word_ = 4;  // The size of an offset.
  FileBytes entries_;
};

}  // namespace

PageList find_tiff_pages(const InputFile& file) {
  PageList pages;
  std::vector<uint64_t> others;
  std::unordered_set<uint64_t> seen;
  uint64_t covered = 0;  // Directories that overlap would let a small file take hours to walk.
  const auto visit = [&](const Directory& directory) {
    covered += directory.size;
    if (!directory.is_whole) {
      pages.error = truncated();
    } else if (!seen.insert(directory.offset).second || covered > file.size()) {
      pages.error = damaged("TIFF", "its list of pages runs in a circle");
    } else {
      check_any_file_may_have(seen.size());
      (directory.is_page() ? pages.places : others).push_back(directory.offset);
    }
    return !pages.error;
  };
  for (Directory directory(file); visit(directory); directory.go_to(directory.next())) {
    // A camera puts a thumbnail in the list, and the picture in a subdirectory of that.
    Directory below = directory;
    for (const uint64_t place : directory.values(TIFFTAG_SUBIFD)) {
      if (directory.is_page() || pages.error || place == directory.next()) break;
      below.go_to(place);
      visit(below);
    }
    // Some writers leave out the last link, so that is no error.
    if (!directory.has_link())
      pages.doubt = "the file ends early, so later pages may be missing; copy it again";
    if (pages.error || directory.next() == 0) break;
  }
  // Some scanners mark every page as reduced.
  if (pages.places.empty() && !pages.error) pages.places = others;
  return pages;
}

void apply_exif(Bytes exif, PageHeader& header) {
  // The tags may come after an offset, the word "Exif", or both.
  for (int i = 0; i < 16 && !exif.empty() && !is_tiff(exif); ++i) exif = exif.subspan(1);
  const InputFile file = FileBytes::borrow(exif);
  const Directory tags(file);
  if (!is_tiff(exif) || !tags.is_whole) return;
  header.orientation = uint16_t(tags.integer(TIFFTAG_ORIENTATION, 1));
  const uint64_t unit = tags.integer(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
  if (header.resolution.x == 0 && unit != RESUNIT_NONE) {
    header.resolution =
        resolution_from(tags.fraction(TIFFTAG_XRESOLUTION), tags.fraction(TIFFTAG_YRESOLUTION),
                        unit == RESUNIT_CENTIMETER ? centimetres_per_inch : 1);
  }
}

}  // namespace recto
