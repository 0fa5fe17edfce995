#include "image/format.hpp"

namespace recto {
namespace {

using namespace std::string_view_literals;

bool is_png(Bytes start) { return has_mark(start, 0, "\x89PNG\r\n\x1a\n"); }
bool is_jpeg(Bytes start) { return has_mark(start, 0, "\xff\xd8\xff"); }
// Two letters alone would also match text.
bool is_bmp(Bytes start) { return has_mark(start, 0, "BM") && has_mark(start, 15, "\0\0\0"sv); }
bool is_gif(Bytes start) { return has_mark(start, 0, "GIF87a") || has_mark(start, 0, "GIF89a"); }
bool is_webp(Bytes start) { return has_mark(start, 0, "RIFF") && has_mark(start, 8, "WEBP"); }
bool is_spix(Bytes start) { return has_mark(start, 0, "spix"); }
bool is_jpeg_xl(Bytes start) { return has_mark(start, 4, "JXL ") || has_mark(start, 0, "\xff\n"); }

bool is_jpeg_2000(Bytes start) {
  return has_mark(start, 4, "jP  \r\n\x87\n") || has_mark(start, 0, "\xff\x4f\xff\x51");
}

// HEIC and AVIF. Videos start in the same way, with other brands.
bool is_heif(Bytes start) {
  const auto is = [&](std::string_view brand) { return has_mark(start, 8, brand); };
  return has_mark(start, 4, "ftyp") && (is("he") || is("avi") || is("mif") || is("msf"));
}

template <void (*read)(Bytes, RowSink&)>
void read_whole(const InputFile& file, uint64_t /*place*/, RowSink& sink) {
  read(whole_file(file, sink.limits()).bytes(), sink);
}

constexpr ImageFormat formats[] = {
    {is_png, nullptr, read_whole<read_png>, stored_png},
    {is_jpeg, nullptr, read_whole<read_jpeg>, stored_jpeg, read_jpeg_planes},
    {is_tiff, find_tiff_pages, read_tiff, stored_tiff},
    {is_pnm, find_pnm_pages, read_pnm},
    {is_heif, find_heif_pages, read_heif},
    {is_bmp, nullptr, read_whole<read_bmp>},
    {is_gif, nullptr, read_whole<read_gif>},
    {is_webp, nullptr, read_whole<read_webp>},
    {is_jpeg_2000, nullptr, read_whole<read_jpeg_2000>, stored_jpeg_2000},
    {is_jpeg_xl, nullptr, read_whole<read_jpeg_xl>},
    {is_spix, nullptr, read_whole<read_spix>},
};

constexpr struct {
  std::string_view mark;
  const char* kind;
  const char* remedy;
} foreign_formats[] = {
    {"%PDF-", "a PDF", "give it to the recto program, or make images of its pages with pdftoppm"},
    {"%!PS", "PostScript", "convert it with ps2pdf"},
    {"AT&TFORM", "a DjVu document", "convert it with ddjvu -format=tiff"},
    {"\x97JB2", "a JBIG2 image", "convert it to PNG with jbig2dec"},
    {"\n\5\1", "a PCX picture", "convert it to PNG"},
    {"8BPS", "a Photoshop document", "export it as PNG or PDF"},
    {"<svg", "an SVG drawing", "export it as PNG or PDF"},
    {"PK\3\4", "a ZIP archive or an office document", "unpack it, or export it as PDF"},
    {"\x1f\x8b", "compressed with gzip", "unpack it with gunzip"},
    {"version https://git-lfs", "a Git LFS pointer", "fetch the image with git lfs pull"},
};

}  // namespace

bool is_pnm(Bytes start) {
  return start.size() > 2 && start[0] == 'P' && start[1] >= '1' && start[1] <= '7' &&
         " \t\r\n#"sv.find(char(start[2])) != std::string_view::npos;
}

bool is_tiff(Bytes start) {
  return has_mark(start, 0, "II*\0"sv) || has_mark(start, 0, "MM\0*"sv) ||
         has_mark(start, 0, "II+\0"sv) || has_mark(start, 0, "MM\0+"sv);
}

const ImageFormat& image_format_of(const InputFile& file) {
  const FileBytes start = file.bytes(0, 32);
  for (const ImageFormat& format : formats) {
    if (format.matches(start.bytes())) return format;
  }
  if (file.size() == 0)
    throw Error(Status::bad_image, "the file is empty", "copy or make it again");
  for (const auto& [mark, kind, remedy] : foreign_formats) {
    if (!has_mark(start.bytes(), 0, mark)) continue;
    throw Error(Status::unsupported,
                "this is " + std::string(kind) + ", which cannot be read as an image", remedy);
  }
  throw Error(Status::bad_image, "this is not an image",
              "give a PNG, JPEG, TIFF, HEIC, AVIF, WebP, BMP, PNM, GIF, JPEG 2000 or JPEG XL file");
}

}  // namespace recto
