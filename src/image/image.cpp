#include "image/image.hpp"

#include <algorithm>

#include "image/compressed_page.hpp"
#include "image/format.hpp"
#include "image/page_container.hpp"
#include "image/raster_builder.hpp"
#include "image/readers.hpp"
#include "image/tiff_file.hpp"
#include "image/tiff_structure.hpp"
#include "kernels/kernels.hpp"

namespace recto {
namespace {

// A mapped file costs no memory, so only a pipe needs a limit, in case it never ends.
constexpr int64_t largest_pipe = int64_t{8} << 30;

}  // namespace

struct Image::Source {
  FileBytes file;
  std::string name;
  std::shared_ptr<const PageContainer> container;  // If there is one, it holds the pages.
  ImageFormat format = ImageFormat::pixels;
  TiffPages tiff;
  TiffFile tiff_file;
  std::vector<size_t> pnm_pages;
  PageHeader pixels;               // Of pixels from memory, whose rows are packed in `file`.
  std::optional<PageHeader> tags;  // Its resolution and orientation overrule the file's.

  void read_tiff_page(size_t page, RowSink& sink) const {
    if (page < tiff.directories.size()) {
      read_tiff(tiff_file, tiff.directories[page], sink);
    } else if (tiff.end == TiffPages::End::loop) {
      throw_damaged("TIFF", "its list of pages runs in a circle");
    } else {
      throw_truncated();
    }
  }

  void read_pixels(RowSink& sink) const {
    checked_size(pixels.size.x, pixels.size.y, sink.limits());
    sink.start(pixels);
    const auto stride = ptrdiff_t(row_bytes(pixels.format, pixels.size.x));
    for (int y = 0; y < pixels.size.y; ++y) sink.add(file.bytes().data() + y * stride);
  }

  [[nodiscard]] std::optional<CompressedPage> stored_form(size_t page, const Limits& limits) const {
    if (format == ImageFormat::png) return stored_png(file.bytes(), limits);
    if (format == ImageFormat::jpeg) return stored_jpeg(file.bytes(), limits);
    if (format == ImageFormat::jpeg_2000) return stored_jpeg_2000(file.bytes(), limits);
    if (page >= tiff.directories.size()) return std::nullopt;
    return stored_tiff(tiff_file, tiff.directories[page], limits);
  }

  void read(int page, RowSink& sink) const {
    switch (format) {
      case ImageFormat::png:
        return read_png(file.bytes(), sink);
      case ImageFormat::jpeg:
        return read_jpeg(file.bytes(), sink);
      case ImageFormat::tiff:
        return read_tiff_page(size_t(page), sink);
      case ImageFormat::bmp:
        return read_bmp(file.bytes(), sink);
      case ImageFormat::pnm:
        return read_pnm(file.bytes().subspan(pnm_pages[size_t(page)]), sink);
      case ImageFormat::gif:
        return read_gif(file.bytes(), sink);
      case ImageFormat::webp:
        return read_webp(file.bytes(), sink);
      case ImageFormat::jpeg_2000:
        return read_jpeg_2000(file.bytes(), sink);
      case ImageFormat::spix:
        return read_spix(file.bytes(), sink);
      case ImageFormat::pixels:
        return read_pixels(sink);
    }
  }
};

Image::Image(std::shared_ptr<const Source> source) : source_(std::move(source)) {}

Image::Image(FileBytes file, std::string name) {
  auto source = std::make_shared<Source>();
  source->format = with_file_named(name, 0, [&] { return image_format_of(file.bytes()); });
  if (source->format == ImageFormat::tiff) {
    source->tiff = with_file_named(name, 0, [&] { return find_tiff_pages(file); });
    source->tiff_file = TiffFile(file.bytes());
  } else if (source->format == ImageFormat::pnm) {
    source->pnm_pages = with_file_named(name, 0, [&] { return find_pnm_pages(file.bytes()); });
  }
  source->file = std::move(file);
  source->name = std::move(name);
  source_ = std::move(source);
}

Image::Image(std::shared_ptr<const PageContainer> container, std::string name) {
  auto source = std::make_shared<Source>();
  source->container = std::move(container);
  source->name = std::move(name);
  source_ = std::move(source);
}

Image Image::open(const std::string& path) {
  constexpr size_t long_file = 1 << 20;
  Image image(FileBytes::open(path, largest_pipe), path);
  const Source& opened = *image.source_;
  if (opened.tiff.directories.size() <= 1 || opened.file.bytes().size() < long_file) return image;
  auto source = std::make_shared<Source>(opened);
  source->tiff_file.prefer_reading(path);
  source->file.release_memory();
  return Image(std::move(source));
}

Image Image::from_pixels(const PixelView& pixels, const Limits& limits) {
  auto source = std::make_shared<Source>();
  source->name = "pixels";
  const int64_t used = row_bytes(pixels.format, pixels.size.x);
  if (pixels.top_row == nullptr || pixels.size.x <= 0 || pixels.size.y <= 0) {
    throw Error(Status::argument, "pixels: there are none; give an address, a width and a height");
  }
  if (pixels.stride > -used && pixels.stride < used) {
    throw Error(Status::argument, "pixels: a row takes " + std::to_string(used) +
                                      " bytes but the stride is " + std::to_string(pixels.stride) +
                                      "; give the stride in bytes");
  }
  source->pixels = {
      .size = with_file_named(source->name, 0,
                              [&] { return checked_size(pixels.size.x, pixels.size.y, limits); }),
      .format = pixels.format,
      .resolution = resolution_from(pixels.resolution.x, pixels.resolution.y, 1)};
  std::vector<uint8_t> packed;
  packed.reserve(size_t(used * pixels.size.y));
  for (int y = 0; y < pixels.size.y; ++y) {
    const uint8_t* const row = pixels.top_row + y * pixels.stride;
    packed.insert(packed.end(), row, row + used);
  }
  source->file = FileBytes::own(std::move(packed));
  return Image(std::move(source));
}

Image Image::relabelled(std::string name, Point resolution, int orientation) const {
  auto source = std::make_shared<Source>(*source_);
  source->name = std::move(name);
  source->tags = {.size = {}, .orientation = orientation, .resolution = resolution};
  return Image(std::move(source));
}

const std::string& Image::name() const { return source_->name; }

const PageContainer* Image::container() const { return source_->container.get(); }

int Image::page_count() const {
  if (container() != nullptr) return container()->page_count();
  if (source_->format == ImageFormat::pnm) return int(source_->pnm_pages.size());
  if (source_->format != ImageFormat::tiff) return 1;
  return int(source_->tiff.directories.size()) + int(source_->tiff.end != TiffPages::End::whole);
}

void Image::check_page_count(const Limits& limits) const {
  if (page_count() <= limits.pages) return;
  throw Error({Limit::pages, page_count(), limits.pages}, "it has", "split it").in_file(name());
}

int Image::page_number(int page) const { return page_count() == 1 ? 0 : page + 1; }

std::string Image::page_name(int page) const {
  return page_count() == 1 ? name() : name() + ", page " + std::to_string(page + 1);
}

void Image::read_rows(int page, RowSink& sink) const {
  if (page < 0 || page >= page_count()) {
    throw Error(Status::argument, "there is no page " + std::to_string(int64_t{page} + 1),
                "choose from 1 to " + std::to_string(page_count()))
        .in_file(name());
  }
  with_file_named(name(), page_number(page), [&] {
    if (container() != nullptr) {
      return container()->with_image(page, sink.limits(), sink.deadline(),
                                     [&](const Image& image) { image.read_rows(0, sink); });
    }
    source_->read(page, sink);
    if (sink.change_ground()) source_->read(page, sink);
  });
  source_->file.release_memory();
}

std::optional<CompressedPage> Image::stored_form(int page, const Limits& limits) const {
  if (container() != nullptr) return std::nullopt;
  return with_file_named(name(), page_number(page),
                         [&] { return source_->stored_form(size_t(page), limits); });
}

Raster Image::decode(int page, const Kernels& kernels, const Limits& limits,
                     const Deadline& deadline, const Offload* offload) const {
  check_page_count(limits);
  RasterBuilder builder(kernels.colour, limits, deadline, offload);
  if (source_->format == ImageFormat::jpeg && page == 0) {
    with_file_named(name(), 0, [&] { read_jpeg_planes(source_->file.bytes(), builder); });
    source_->file.release_memory();
  } else {
    read_rows(page, builder);
  }
  Raster raster = builder.finish();
  if (const auto& tags = source_->tags) {
    raster.resolution = tags->resolution;
    raster.orientation = tags->orientation;
  }
  return raster;
}

}  // namespace recto
