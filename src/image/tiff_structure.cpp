#include "image/tiff_structure.hpp"

#include <tiff.h>

#include <optional>
#include <unordered_set>

#include "base/file.hpp"

namespace recto {
namespace {

using namespace std::string_view_literals;

// Classic TIFF or BigTIFF, in either byte order.
class Structure {
 public:
  explicit Structure(Bytes bytes)
      : bytes_(bytes),
        big_endian_(bytes[0] == 'M'),
        word_(number(2, 2) == TIFF_VERSION_BIG ? 8 : 4) {}

  [[nodiscard]] uint64_t first() const {
    return holds(bytes_, word_, word_) ? number(word_, word_) : 0;
  }

  [[nodiscard]] bool is_whole(uint64_t directory) const {
    return directory >= 8 && holds(bytes_, directory, count_size()) &&
           count(directory) <= UINT16_MAX && entry(directory, count(directory)) <= bytes_.size();
  }

  // The rest need a whole directory.
  [[nodiscard]] uint64_t size_of(uint64_t directory) const {
    return entry(directory, count(directory)) - directory;
  }

  // Some writers leave out the last link.
  [[nodiscard]] uint64_t next(uint64_t directory) const {
    const uint64_t link = entry(directory, count(directory));
    return holds(bytes_, link, word_) ? number(link, word_) : 0;
  }

  [[nodiscard]] uint64_t integer(uint64_t directory, int tag, uint64_t fallback) const {
    const auto field = find(directory, tag);
    if (!field) return fallback;
    const uint64_t type = number(*field + 2, 2);
    if (type != TIFF_SHORT && type != TIFF_LONG) return fallback;
    return number(*field + 4 + word_, type == TIFF_SHORT ? 2 : 4);
  }

  // 0 if there is none. For classic TIFF only, where the field points at its value.
  [[nodiscard]] double fraction(uint64_t directory, int tag) const {
    const auto field = find(directory, tag);
    if (!field || number(*field + 2, 2) != TIFF_RATIONAL) return 0;
    const uint64_t value = number(*field + 4 + word_, word_);
    if (!holds(bytes_, value, 8) || number(value + 4, 4) == 0) return 0;
    return double(number(value, 4)) / double(number(value + 4, 4));
  }

 private:
  [[nodiscard]] uint64_t number(uint64_t offset, int size) const {
    return big_endian_ ? big_endian(bytes_, offset, size) : little_endian(bytes_, offset, size);
  }
  [[nodiscard]] int count_size() const { return word_ == 8 ? 8 : 2; }
  [[nodiscard]] uint64_t count(uint64_t directory) const { return number(directory, count_size()); }
  [[nodiscard]] uint64_t entry(uint64_t directory, uint64_t index) const {
    return directory + count_size() + index * (4 + 2 * word_);
  }
  [[nodiscard]] std::optional<uint64_t> find(uint64_t directory, int tag) const {
    for (uint64_t i = 0, n = count(directory); i < n; ++i) {
      // Tags should ascend, but phones write them in any order.
      if (number(entry(directory, i), 2) == uint64_t(tag)) return entry(directory, i);
    }
    return std::nullopt;
  }

  Bytes bytes_;
  bool big_endian_;
  int word_;  // The size of an offset.
};

bool is_page(const Structure& tiff, uint64_t directory) {
  constexpr uint64_t not_a_page = FILETYPE_REDUCEDIMAGE | FILETYPE_MASK;
  return (tiff.integer(directory, TIFFTAG_SUBFILETYPE, 0) & not_a_page) == 0 &&
         tiff.integer(directory, TIFFTAG_OSUBFILETYPE, 0) != OFILETYPE_REDUCEDIMAGE;
}

}  // namespace

bool is_tiff(Bytes bytes) {
  return has_mark(bytes, 0, "II*\0"sv) || has_mark(bytes, 0, "MM\0*"sv) ||
         has_mark(bytes, 0, "II+\0"sv) || has_mark(bytes, 0, "MM\0+"sv);
}

TiffPages find_tiff_pages(const FileBytes& file) {
  // Each directory that is touched maps some of its neighbourhood too.
  constexpr int neighbourhood_bits = 20;
  const Structure tiff(file.bytes());
  TiffPages pages;
  std::vector<uint64_t> others;
  std::unordered_set<uint64_t> seen;
  uint64_t covered = 0;  // Directories that overlap would let a small file take hours to walk.
  for (uint64_t directory = tiff.first(); directory != 0; directory = tiff.next(directory)) {
    if (!tiff.is_whole(directory)) {
      pages.end = TiffPages::End::truncated;
      break;
    }
    covered += tiff.size_of(directory);
    if (!seen.insert(directory).second || covered > file.bytes().size()) {
      pages.end = TiffPages::End::loop;
      break;
    }
    check_any_file_may_have(seen.size());
    (is_page(tiff, directory) ? pages.directories : others).push_back(directory);
    if ((tiff.next(directory) ^ directory) >> neighbourhood_bits != 0) file.release_memory();
  }
  // Some scanners mark every page as reduced.
  if (pages.directories.empty() && pages.end == TiffPages::End::whole) pages.directories = others;
  if (seen.empty()) pages.end = TiffPages::End::truncated;
  return pages;
}

void apply_exif(Bytes exif, PageHeader& header) {
  constexpr std::string_view preamble = "Exif\0\0"sv;
  if (has_mark(exif, 0, preamble)) exif = exif.subspan(preamble.size());
  if (!is_tiff(exif)) return;
  const Structure tiff(exif);
  const uint64_t directory = tiff.first();
  if (!tiff.is_whole(directory)) return;
  header.orientation = uint16_t(tiff.integer(directory, TIFFTAG_ORIENTATION, 1));
  const uint64_t unit = tiff.integer(directory, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
  if (header.resolution.x == 0 && unit != RESUNIT_NONE) {
    header.resolution = resolution_from(tiff.fraction(directory, TIFFTAG_XRESOLUTION),
                                        tiff.fraction(directory, TIFFTAG_YRESOLUTION),
                                        unit == RESUNIT_CENTIMETER ? centimetres_per_inch : 1);
  }
}

}  // namespace recto
