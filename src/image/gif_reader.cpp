// The first frame of a GIF, with giflib. Leptonica would decode every frame before a limit could be
// checked, and ignores transparency.
#include <gif_lib.h>

#include "base/plane.hpp"
#include "image/format.hpp"

namespace recto {
namespace {

struct Input {
  Bytes rest;
  bool ran_out = false;
};

int on_read(GifFileType* gif, GifByteType* to, int count) {
  auto& input = *static_cast<Input*>(gif->UserData);
  const size_t present = std::min(size_t(count), input.rest.size());
  input.ran_out = present < size_t(count);
  std::fill(std::copy_n(input.rest.begin(), present, to), to + count, 0);
  input.rest = input.rest.subspan(present);
  // The end marks may be missing: a code of up to two bytes, and a zero after the last block.
  return size_t(count) <= present + 2 ? count : 0;
}

// Whether there is another frame. Sets the index of its transparent colour, if it has one.
bool find_frame(GifFileType* gif, int& clear_index) {
  GifRecordType type = UNDEFINED_RECORD_TYPE;
  while (DGifGetRecordType(gif, &type) == GIF_OK && type == EXTENSION_RECORD_TYPE) {
    int code = 0;
    GifByteType* block = nullptr;
    GraphicsControlBlock control{};
    if (DGifGetExtension(gif, &code, &block) != GIF_OK) return false;
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr &&
        DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK) {
      clear_index = control.TransparentColor;
    }
    while (block != nullptr && DGifGetExtensionNext(gif, &block) == GIF_OK) continue;
  }
  return type == IMAGE_DESC_RECORD_TYPE;
}

}  // namespace

void read_gif(Bytes file, RowSink& sink) {
  Input input{file};
  const auto require = [&](bool succeeded, const char* otherwise) {
    if (!succeeded && input.ran_out) throw truncated();
    if (!succeeded) throw damaged("GIF", otherwise);
  };
  const auto close = [](GifFileType* open) { DGifCloseFile(open, nullptr); };
  const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpen(&input, on_read, nullptr),
                                                          close);
  int clear_index = NO_TRANSPARENT_COLOR;
  require(gif && find_frame(gif.get(), clear_index) && DGifGetImageDesc(gif.get()) == GIF_OK &&
              !input.ran_out,
          "it has no pixels");
  const Point size = checked_size(gif->Image.Width, gif->Image.Height, sink.limits());
  check_holds(file.size(), most_lzw_expansion, int64_t{size.x} * size.y);

  const ColorMapObject* const map = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
  require(map != nullptr, "it has no palette");
  SampleLayout layout{ColourModel::palette};
  for (int i = 0; i < map->ColorCount; ++i) {
    const auto [red, green, blue] = map->Colors[i];
    layout.palette.push_back({red, green, blue, uint8_t(i == clear_index ? 0 : 255)});
  }

  Plane indices(size.x, size.y);
  const auto read_pass = [&](int first, int step) {
    for (int y = first; y < size.y; y += step) {
      sink.deadline().check();
      require(DGifGetLine(gif.get(), indices.row(y), size.x) == GIF_OK, "it does not decompress");
    }
  };
  read_pass(0, gif->Image.Interlace ? 8 : 1);
  for (int step = 8; gif->Image.Interlace && step > 1; step /= 2) read_pass(step / 2, step);
  sink.start({size}, std::move(layout));
  sink.add_all(indices.row(0), indices.stride());
  if (find_frame(gif.get(), clear_index)) sink.note_later_frames();
}

}  // namespace recto
