#include "image/image.hpp"

#include "image/format.hpp"
#include "image/page_container.hpp"
#include "image/raster_builder.hpp"
#include "kernels/kernels.hpp"

namespace recto {
namespace {

SampleLayout layout_of(PixelFormat format) {
  const int bits = bits_per_pixel(format);
  SampleLayout layout = plain_layout((bits + 7) / 8, std::min(bits, 8));
  if (format == PixelFormat::bits_1_black) layout.model = ColourModel::inverted_grey;
  if (is_blue_first(format)) layout.model = ColourModel::bgr;
  return layout;
}

}  // namespace

// The pages are in a container, or in a file of some format, or else are `pixels`.
struct Image::Source {
  std::string name;
  std::shared_ptr<const PageContainer> container{};
  InputFile file{};
  const ImageFormat* format = nullptr;
  PageList pages{{0}};
  PixelView pixels{};                // Its rows are in `file`.
  std::optional<PageHeader> tags{};  // Its resolution and orientation overrule the file's.

  // A reader takes a file that was cut short for a damaged one, so this looks for that first.
  template <typename Action>
  auto with_errors_named(int page_number, const Action& action) const {
    try {
      return action();
    } catch (const Error& error) {
      with_file_named(name, page_number, [&] { file.check_whole(); });
      throw error.in_file(name, page_number);
    }
  }

  void read(size_t page, RowSink& sink) const {
    if (page == pages.places.size()) throw Error(*pages.error);
    if (format != nullptr) return format->read(file, pages.places[page], sink);
    checked_size(pixels.size.x, pixels.size.y, sink.limits());
    sink.start({.size = pixels.size, .resolution = pixels.resolution}, layout_of(pixels.format));
    sink.add_all(pixels.top_row, pixels.stride);
  }
};

Image::Image(Source source) : source_(std::make_shared<Source>(std::move(source))) {}

Image::Image(InputFile file, std::string name) {
  Source source{.name = std::move(name), .file = std::move(file)};
  source.with_errors_named(0, [&] {
    source.format = &image_format_of(source.file);
    if (source.format->find_pages != nullptr) source.pages = source.format->find_pages(source.file);
    // This closes the file, so that a caller may hold more images than it may have open files.
    constexpr uint64_t largest_held = 16 << 20;
    if (source.pages.places.size() == 1 && source.file.size() <= largest_held)
      source.file = source.file.all();
  });
  source_ = std::make_shared<Source>(std::move(source));
}

Image::Image(std::shared_ptr<const PageContainer> container, std::string name)
    : Image(Source{std::move(name), std::move(container)}) {}

Image Image::open(const std::string& path) { return {InputFile::open(path), path}; }

Image Image::from_pixels(const PixelView& pixels, const Limits& limits) {
  const int64_t used = row_bytes(pixels.format, pixels.size.x);
  with_file_named("pixels", 0, [&] {
    if (pixels.top_row == nullptr || pixels.size.x <= 0 || pixels.size.y <= 0) {
      throw Error(Status::argument, "there are none", "give an address, a width and a height");
    }
    if (pixels.stride > -used && pixels.stride < used) {
      throw Error(Status::argument,
                  "a row takes " + std::to_string(used) + " bytes but the stride is " +
                      std::to_string(pixels.stride),
                  "give the stride in bytes");
    }
    checked_size(pixels.size.x, pixels.size.y, limits);
  });
  std::vector<uint8_t> packed;
  packed.reserve(size_t(used * pixels.size.y));
  for (int y = 0; y < pixels.size.y; ++y) {
    const uint8_t* const row = pixels.top_row + y * pixels.stride;
    packed.insert(packed.end(), row, row + used);
  }
  const FileBytes copy = FileBytes::own(std::move(packed));
  return Image(Source{.name = "pixels",
                      .file = copy,
                      .pixels = {copy.bytes().data(), pixels.size, ptrdiff_t(used), pixels.format,
                                 resolution_from(pixels.resolution.x, pixels.resolution.y, 1)}});
}

Image Image::relabelled(std::string name, Point resolution, int orientation) const {
  Source source = *source_;
  source.name = std::move(name);
  source.tags = {{}, orientation, resolution};
  return Image(std::move(source));
}

const std::string& Image::name() const { return source_->name; }

const PageContainer* Image::container() const { return source_->container.get(); }

int Image::page_count() const {
  if (container() != nullptr) return container()->page_count();
  return int(source_->pages.places.size()) + int(source_->pages.error.has_value());
}

void Image::check_page_count(const Limits& limits) const {
  if (page_count() <= limits.pages) return;
  throw Error({Limit::pages, page_count(), limits.pages}, "it has", "split it").in_file(name());
}

int Image::page_number(int page) const { return page_count() == 1 ? 0 : page + 1; }

void Image::read_rows(int page, RowSink& sink) const {
  if (page < 0 || page >= page_count()) {
    throw Error(Status::argument, "there is no page " + std::to_string(int64_t{page} + 1),
                "choose from 1 to " + std::to_string(page_count()))
        .in_file(name());
  }
  source_->with_errors_named(page_number(page), [&] {
    if (container() != nullptr) {
      return container()->with_image(page, sink.limits(), sink.deadline(),
                                     [&](const Image& image) { image.read_rows(0, sink); });
    }
    sink.receive([&] { source_->read(size_t(page), sink); });
  });
}

std::optional<CompressedPage> Image::stored_form(int page, const Limits& limits) const {
  const Source& source = *source_;
  StoredForm* const stored = source.format != nullptr ? source.format->stored_form : nullptr;
  if (stored == nullptr || size_t(page) >= source.pages.places.size()) return std::nullopt;
  return source.with_errors_named(
      page_number(page), [&] { return stored(source.file, source.pages.places[page], limits); });
}

Raster Image::decode(int page, const Kernels& kernels, const Limits& limits,
                     const Deadline& deadline, const Offload* offload) const {
  check_page_count(limits);
  if (container() != nullptr) {
    Raster raster;
    source_->with_errors_named(page_number(page), [&] {
      container()->with_image(page, limits, deadline, [&](const Image& image) {
        raster = image.decode(0, kernels, limits, deadline, offload);
      });
    });
    return raster;
  }
  RasterBuilder builder(kernels.colour, limits, deadline, offload);
  const auto read_planes = source_->format != nullptr ? source_->format->read_planes : nullptr;
  const bool done = page == 0 && read_planes != nullptr && source_->with_errors_named(0, [&] {
    return read_planes(whole_file(source_->file, limits).bytes(), builder);
  });
  if (!done) read_rows(page, builder);
  Raster raster = builder.finish();
  if (page + 1 == page_count()) raster.unread += source_->pages.doubt;
  if (const auto& tags = source_->tags) {
    raster.resolution = tags->resolution;
    raster.orientation = tags->orientation;
  }
  return raster;
}

}  // namespace recto
