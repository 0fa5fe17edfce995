#include <algorithm>
#include <limits>
#include <utility>

#include "api/boundary.hpp"
#include "api/objects.hpp"
#include "output/figures.hpp"
#include "output/formats.hpp"

using namespace recto;
using namespace recto::api;

struct recto_writer_options : WriterOptions {};

struct recto_writer {
  recto_writer(const Format& kind, const WriterOptions& options)
      : format(kind), writer(kind.make(options)) {
    writer->drain = [this](std::string& bytes) { deliver(bytes); };
    writer->begin(written);
  }

  // The caller puts it back only on success: after an exception its output is in an unknown state.
  std::unique_ptr<Writer> take_writer() {
    if (writer == nullptr) {
      throw Error(Status::argument, "the document has been finished, or has failed",
                  "start another");
    }
    return std::move(writer);
  }

  void deliver(std::string& bytes) const {
    if (output == nullptr || bytes.empty()) return;
    if (output(context, bytes.data(), bytes.size()) != 0) {
      throw Error(Status::io, "the writer's output function has failed");
    }
    bytes.clear();
  }

  const Format& format;
  std::unique_ptr<Writer> writer;
  recto_output* output = nullptr;
  void* context = nullptr;
  int next_number = 0;
  bool has_page = false;
  std::vector<std::string> warnings;
  std::map<size_t, std::string> picture_links;  // For the next page.
  std::string written;
  std::string taken;
};

namespace {

const char* format_field(size_t index, const char* Format::*field) {
  const Format* const format = item_at(formats(), index);
  return format != nullptr ? format->*field : nullptr;
}

}  // namespace

size_t recto_format_count() { return formats().size(); }

const char* recto_format_name(size_t index) { return format_field(index, &Format::name); }

const char* recto_format_extension(size_t index) { return format_field(index, &Format::extension); }

const char* recto_format_description(size_t index) {
  return format_field(index, &Format::description);
}

int recto_format_is_single_page(size_t index) {
  const Format* const format = item_at(formats(), index);
  return int(format != nullptr && format->single_page);
}

recto_writer_options* recto_writer_options_new() { return new_or_null<recto_writer_options>(); }

void recto_writer_options_free(recto_writer_options* options) { delete options; }

recto_status recto_writer_options_set_title(recto_writer_options* options, const char* title) {
  return set(options, [&](WriterOptions& o) { o.title = required_text(title); });
}

recto_status recto_writer_options_set_comment(recto_writer_options* options, const char* comment) {
  return set(options, [&](WriterOptions& o) {
    const std::string_view text = required_text(comment);
    require(text.size() <= 200 &&
            std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }));
    o.comment = text;
  });
}

recto_status recto_writer_options_set_page_separator(recto_writer_options* options,
                                                     const char* separator) {
  return set(options, [&](WriterOptions& o) { o.page_separator = required_text(separator); });
}

recto_status recto_writer_options_set_resolution(recto_writer_options* options,
                                                 int32_t resolution) {
  return set(options, [&](WriterOptions& o) {
    require(resolution >= 0);
    o.resolution = resolution;
  });
}

recto_status recto_writer_options_set_flag(recto_writer_options* options, recto_writer_flag flag,
                                           int on) {
  return set(options, [&](WriterOptions& o) {
    *choose(flag, {&o.character_boxes, &o.font_sizes, &o.stored_frame, &o.pdfa, &o.straighten}) =
        on != 0;
  });
}

recto_status recto_writer_options_set_detail(recto_writer_options* options, recto_level level) {
  return set(options, [&](WriterOptions& o) {
    require(level >= RECTO_LEVEL_LINE);
    o.detail = choose(level - RECTO_LEVEL_LINE, {Detail::line, Detail::word, Detail::character});
  });
}

recto_status recto_page_pictures(const recto_page* page, const recto_image* image,
                                 recto_picture_output* output, void* context, recto_error** error) {
  return guarded(error, [&] {
    const recto_page& result = required(page);
    const Image& source = required(image).image;
    require(output != nullptr, "a required argument is NULL");
    constexpr const char* mismatch = "the page was not read from this image";
    require(result.index < source.page_count(), mismatch);
    std::optional<Raster> raster;
    for (size_t i = 0; i < result.page.blocks.size(); ++i) {
      const Block& block = result.page.blocks[i];
      if (block.kind != BlockKind::picture) continue;
      if (!raster) raster = source.decode(result.index, result.kernels, result.limits, {});
      require(raster->luma.size() == result.page.size, mismatch);
      const std::vector<uint8_t> png = figure_png(result.page, *raster, block.box);
      if (output(context, &result.tree.listed(RECTO_LEVEL_BLOCK, i), png.data(), png.size()) != 0)
        throw Error(Status::io, "the function that takes the pictures has failed");
    }
  });
}

recto_status recto_writer_new(const char* format, const recto_writer_options* options,
                              recto_writer** writer, recto_error** error) {
  return create(writer, error, [&] {
    return new recto_writer(find_format(required_text(format)),
                            options != nullptr ? *options : recto_writer_options{});
  });
}

void recto_writer_free(recto_writer* writer) { delete writer; }

recto_status recto_writer_set_output(recto_writer* writer, recto_output* output, void* context) {
  return set(writer, [&](recto_writer& document) {
    document.output = output;
    document.context = context;
  });
}

recto_status recto_writer_link_picture(recto_writer* writer, const recto_node* block,
                                       const char* url) {
  return set(writer, [&](recto_writer& document) {
    require(recto_node_block_kind(block) == RECTO_BLOCK_PICTURE, "the node is not a picture");
    const Block* const first = block->tree->page().blocks.data();
    document.picture_links[size_t(block->place.block - first)] = required_text(url);
  });
}

recto_status recto_writer_add(recto_writer* writer, const recto_page* page,
                              const recto_image* image, recto_error** error) {
  return guarded(error, [&] {
    recto_writer& document = required(writer);
    const recto_page& result = required(page);
    if (image == nullptr && document.format.needs_image) {
      throw Error(Status::argument, "this format shows the page's image",
                  "pass the one that the page was read from");
    }
    if (document.has_page && document.format.single_page) {
      throw Error(Status::argument,
                  std::string("a file of ") + document.format.description + " holds one page",
                  "write each page to a file of its own");
    }
    require(image == nullptr || result.index < image->image.page_count(),
            "the page was not read from this image");
    const PageSource source{.number = document.next_number,
                            .name = result.image_name,
                            .image = image != nullptr ? &image->image : nullptr,
                            .index = result.index,
                            .kernels = &result.kernels,
                            .limits = result.limits,
                            .picture_links = std::exchange(document.picture_links, {})};
    std::unique_ptr<Writer> active = document.take_writer();
    active->add(result.page, source, document.written);
    document.deliver(document.written);
    document.writer = std::move(active);
    document.has_page = true;
    ++document.next_number;
  });
}

recto_status recto_writer_skip(recto_writer* writer, size_t pages) {
  return set(writer, [&](recto_writer& document) {
    constexpr int highest_number = std::numeric_limits<int>::max() / 2;
    require(pages <= highest_number && document.next_number <= highest_number - int(pages));
    document.next_number += int(pages);
  });
}

recto_status recto_writer_finish(recto_writer* writer, recto_error** error) {
  return guarded(error, [&] {
    const std::unique_ptr<Writer> active = required(writer).take_writer();
    active->end(writer->written);
    writer->deliver(writer->written);
    writer->warnings = std::move(active->warnings);
  });
}

size_t recto_writer_warning_count(const recto_writer* writer) {
  return writer != nullptr ? writer->warnings.size() : 0;
}

const char* recto_writer_warning(const recto_writer* writer, size_t index) {
  return index < recto_writer_warning_count(writer) ? writer->warnings[index].c_str() : nullptr;
}

const char* recto_writer_take(recto_writer* writer, size_t* size) {
  if (size != nullptr) *size = writer != nullptr ? writer->written.size() : 0;
  if (writer == nullptr) return nullptr;
  writer->taken = std::exchange(writer->written, {});
  return writer->taken.c_str();
}
