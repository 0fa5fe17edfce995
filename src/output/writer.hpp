// From results to the bytes of a file, page by page.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "page/page.hpp"

namespace recto {

class Image;
struct Kernels;

enum class Detail : uint8_t { line, word, character };

// Each format takes what concerns it.
struct WriterOptions {
  std::string title;
  std::string comment;                // PDF, PNG, TIFF: a line of printable ASCII, not shown.
  std::string page_separator = "\f";  // Text: goes between pages.
  bool character_boxes = false;       // hOCR.
  bool font_sizes = false;            // hOCR.
  bool stored_frame = false;          // PDF: show pages as they are stored, not upright.
  bool pdfa = false;                  // PDF: conform to PDF/A-2b.
  bool straighten = false;            // PDF: crop, flatten and evenly light each image.
  int resolution = 0;                 // If not 0, pixels per inch, whatever the pages say.
  Detail detail = Detail::character;  // JSON: the smallest parts that it lists.
};

// Where a page came from, and where it goes.
struct PageSource {
  int number = 0;         // In the document, from 0. It grows, but may jump: pages can be left out.
  std::string_view name;  // Of the image, as the user gave it. Any bytes.

  const Image* image = nullptr;  // Never null for a Format that `needs_image`.
  int index = 0;                 // Of the page in `image`.
  const Kernels* kernels = nullptr;
  Limits limits;

  std::map<size_t, std::string> picture_links{};  // The URL of each block that was saved.
};

// Calls come in the order begin(), add() for each page, end(). Each appends to `out`, which the
// caller may empty between calls. There may be no page at all. After an exception, none follows.
class Writer {
 public:
  virtual ~Writer() = default;
  virtual void begin(std::string& /*out*/) {}
  virtual void add(const Page& page, const PageSource& source, std::string& out) = 0;
  virtual void end(std::string& /*out*/) {}

  // A writer that appends much in one call passes `out` to this as it goes, which may empty it.
  std::function<void(std::string& out)> drain = [](std::string& /*out*/) {};
  // What the inputs had and the document lacks, each with the input's name.
  std::vector<std::string> warnings;
};

}  // namespace recto
