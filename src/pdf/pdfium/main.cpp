// Does with PDFium what pdf/poppler.cpp asks of Poppler's programs, for machines that lack them.
//
//   pdfium pdftoppm -rx DPI -ry DPI -l PAGES <in.pdf
//   pdfium pdftotext -r DPI -l PAGE <in.pdf
//
// It is a process of its own because PDFium can be neither stopped nor shared by threads. It frees
// nothing that lasts until its end.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>

#include "pdf/pdfium/words.hpp"

namespace recto::pdf {
namespace {

[[noreturn]] void fail(const char* reason) {
  std::fprintf(stderr, "%s\n", reason);
  std::_Exit(1);
}

std::string read_input() {
  std::string bytes;
  char buffer[1 << 16];
  while (const size_t count = std::fread(buffer, 1, sizeof buffer, stdin))
    bytes.append(buffer, count);
  return bytes;
}

void print(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) fail("cannot write");
}

class File {
 public:
  File() {
    FPDF_InitLibrary();
    document_ = FPDF_LoadMemDocument64(bytes_.data(), bytes_.size(), nullptr);
    if (document_ == nullptr) fail("PDFium cannot open it");
    form_ = FPDFDOC_InitFormFillEnvironment(document_, &callbacks_);
  }

  // Pages count from 1.
  [[nodiscard]] PageView page(int number, double x_resolution, double y_resolution) const {
    PdfiumPage* const loaded = FPDF_LoadPage(document_, number - 1);
    if (loaded == nullptr) fail("PDFium cannot load it");
    FORM_OnAfterLoadPage(loaded, form_);
    const auto pixels = [](double points, double resolution) {
      return std::max(int(points * resolution / 72 + 0.999), 1);
    };
    return {loaded, form_, pixels(FPDF_GetPageWidthF(loaded), x_resolution),
            pixels(FPDF_GetPageHeightF(loaded), y_resolution)};
  }

 private:
  std::string bytes_ = read_input();
  PdfiumFormCallbacks callbacks_;
  PdfiumDocument* document_ = nullptr;
  PdfiumForm* form_ = nullptr;
};

// As a PPM file.
std::string draw(const PageView& view) {
  constexpr int three_bytes = 2;
  constexpr int with_annotations = 0x01;
  constexpr int red_first = 0x10;
  std::string file =
      "P6\n" + std::to_string(view.width) + ' ' + std::to_string(view.height) + "\n255\n";
  const size_t header = file.size();
  file.append(size_t{3} * size_t(view.width) * size_t(view.height), '\xFF');
  PdfiumBitmap* const bitmap =
      FPDFBitmap_CreateEx(view.width, view.height, three_bytes, &file[header], 3 * view.width);
  if (bitmap == nullptr) fail("it is too large for PDFium");
  // A scan that reached past the edge by a rounding error would be resampled, and blurred.
  constexpr float inset = 0.01F;
  const PdfiumRectangle all{0, 0, float(view.width), float(view.height)};
  const PdfiumMatrix scale{(all.right - 2 * inset) / FPDF_GetPageWidthF(view.page),   0,     0,
                           (all.bottom - 2 * inset) / FPDF_GetPageHeightF(view.page), inset, inset};
  FPDF_RenderPageBitmapWithMatrix(bitmap, view.page, &scale, &all, with_annotations | red_first);
  FPDF_FFLDraw(view.form, bitmap, view.page, 0, 0, view.width, view.height, 0, red_first);
  return file;
}

bool has_broken_image(PdfiumObject* object) {
  constexpr int image = 3;
  if (FPDFPageObj_GetType(object) == image) {
    PdfiumBitmap* const decoded = FPDFImageObj_GetBitmap(object);
    FPDFBitmap_Destroy(decoded);
    return decoded == nullptr;
  }
  for (int i = FPDFFormObj_CountObjects(object); i-- > 0;) {
    if (has_broken_image(FPDFFormObj_GetObject(object, unsigned(i)))) return true;
  }
  return false;
}

// PDFium has fonts of its own for alphabets, but not for Chinese, Japanese or Korean.
bool lacks_a_font(PdfiumPage* page) {
  constexpr unsigned first_kana = 0x3041;
  PdfiumText* const text = FPDFText_LoadPage(page);
  for (int i = FPDFText_CountChars(text); i-- > 0;) {
    double left = 0, right = 0, bottom = 0, top = 0;
    FPDFText_GetCharBox(text, i, &left, &right, &bottom, &top);
    if (FPDFText_GetUnicode(text, i) >= first_kana && (right - left) * (top - bottom) < 0.5 &&
        FPDFFont_GetIsEmbedded(FPDFTextObj_GetFont(FPDFText_GetTextObject(text, i))) == 0) {
      return true;
    }
  }
  return false;
}

// PDFium says nothing of what it could not draw.
void report_losses(PdfiumPage* page) {
  if (lacks_a_font(page)) std::fputs("no font has its characters\n", stderr);
  for (int i = FPDFPage_CountObjects(page); i-- > 0;) {
    if (!has_broken_image(FPDFPage_GetObject(page, i))) continue;
    std::fputs("an image cannot be decoded\n", stderr);
    break;
  }
}

void run(std::span<char*> arguments) {
  const auto value_of = [&](std::string_view option) {
    const auto found = std::find(arguments.begin(), arguments.end(), option);
    if (arguments.end() - found < 2) fail("this program is for Recto's own use");
    return std::strtod(found[1], nullptr);
  };
  const int last = int(value_of("-l"));
  const File file;
  if (std::string_view(arguments[1]) == "pdftotext") {
    const double resolution = value_of("-r");
    // Once they have been drawn, however small, fields have an appearance that can become text.
    const PageView tiny = file.page(last, 1, 1);
    if (FPDFPage_GetAnnotCount(tiny.page) > 0) {
      draw(tiny);
      FPDFPage_Flatten(tiny.page, 0);
    }
    print(word_list(file.page(last, resolution, resolution)));
    return;
  }
  for (int number = 1; number <= last; ++number) {
    const PageView view = file.page(number, value_of("-rx"), value_of("-ry"));
    print(draw(view));
    if (number == 1) report_losses(view.page);
  }
}

}  // namespace
}  // namespace recto::pdf

int main(int argc, char** argv) {
  recto::pdf::run({argv, size_t(argc)});
  return std::fflush(stdout) == 0 ? 0 : 1;
}
