// An image file, or pixels from memory, as a list of pages that are decoded on demand.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/deadline.hpp"
#include "base/file.hpp"
#include "base/limits.hpp"
#include "image/pixels.hpp"
#include "image/raster.hpp"

namespace recto {

class Offload;
class PageContainer;
class RowSink;
struct CompressedPage;
struct Kernels;

// Immutable. Copies are cheap and share the bytes, and any threads may decode any pages at once.
// Making one finds the pages but decodes none. Every error names the file and the page.
class Image {
 public:
  // `name` is for messages. Throws if the bytes are of no format that we read.
  Image(InputFile file, std::string name);
  Image(std::shared_ptr<const PageContainer> container, std::string name);
  static Image open(const std::string& path);
  // Copies the pixels. Throws Status::argument for an impossible view, and Status::limit.
  static Image from_pixels(const PixelView& pixels, const Limits& limits);

  // The same pages, with this name, resolution and orientation whatever the file says.
  [[nodiscard]] Image relabelled(std::string name, Point resolution, int orientation) const;

  [[nodiscard]] const std::string& name() const;
  // Null for a file of images.
  [[nodiscard]] const PageContainer* container() const;
  // At least 1. If a TIFF's list of pages breaks off, the break counts as a last page, which
  // throws when it is decoded.
  [[nodiscard]] int page_count() const;
  // As errors count it: from 1, or 0 if the image has no other page.
  [[nodiscard]] int page_number(int page) const;

  // Throws Status::limit if there are too many pages.
  void check_page_count(const Limits& limits) const;

  // Pages count from 0. One that throws does not affect the others.
  [[nodiscard]] Raster decode(int page, const Kernels& kernels, const Limits& limits,
                              const Deadline& deadline, const Offload* offload = nullptr) const;
  // The page in full colour, for those who need more than a Raster holds.
  void read_rows(int page, RowSink& sink) const;
  // The file's own bytes, if a PDF can hold them as they are.
  [[nodiscard]] std::optional<CompressedPage> stored_form(int page, const Limits& limits) const;

 private:
  struct Source;
  explicit Image(Source source);

  std::shared_ptr<const Source> source_;
};

}  // namespace recto
