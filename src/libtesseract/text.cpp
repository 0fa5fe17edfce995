// The functions that give a whole page's text, in each format.
#include "libtesseract/handle.hpp"

using namespace recto;
using namespace recto::libtesseract;

namespace {

// Tesseract's getters leave out what stands before and after the pages of a document.
struct Body {
  std::string_view first;  // Is on the first line of it.
  std::string_view after;  // Is on the line after it.
};

std::string_view body_of(std::string_view document, const Body& body) {
  const auto line_of = [&](size_t place) { return document.rfind('\n', place) + 1; };
  const size_t start = body.first.empty() ? 0 : line_of(document.find(body.first));
  const size_t end = body.after.empty() ? document.size() : line_of(document.rfind(body.after));
  return document.substr(start, end - start);
}

char* page_as(TessBaseAPI* api, const char* format, int number, const Body& body = {}) {
  return guarded(api, [&] {
    const Result& result = *api->result();
    Writer writer(api->settings.variant_of(format), api->settings.writer_options());
    writer.skip(size_t(std::max(number, 0)));
    writer.add(result.page, result.image);
    writer.finish();
    return c_text(body_of(writer.take(), body));
  });
}

}  // namespace

char* TessBaseAPIRect(TessBaseAPI* api, const unsigned char* pixels, int pixel_bytes, int stride,
                      int left, int top, int width, int height) {
  constexpr int least_side = 10;  // As in Tesseract.
  if (width < least_side || height < least_side || left < 0 || top < 0) return nullptr;
  if (left > INT32_MAX - width || top > INT32_MAX - height) return nullptr;
  // The rest of each row may be padding, and what lies below the rectangle may not be there.
  TessBaseAPISetImage(api, pixels, left + width, top + height, pixel_bytes, stride);
  if (api == nullptr || !api->current) return nullptr;
  if (left > 0 || top > 0) TessBaseAPISetRectangle(api, left, top, width, height);
  return TessBaseAPIGetUTF8Text(api);
}

char* TessBaseAPIGetUTF8Text(TessBaseAPI* api) { return page_as(api, "txt", 0); }

char* TessBaseAPIGetUNLVText(TessBaseAPI* api) { return page_as(api, "unlv", 0); }

char* TessBaseAPIGetHOCRText(TessBaseAPI* api, int page) {
  return page_as(api, "hocr", page, {"<div class='ocr_page'", "</body>"});
}

char* TessBaseAPIGetAltoText(TessBaseAPI* api, int page) {
  return page_as(api, "alto", page, {"<Page ", "</Layout>"});
}

char* TessBaseAPIGetPAGEText(TessBaseAPI* api, int page) {
  return page_as(api, "page", page, {"<Page ", "</PcGts>"});
}

char* TessBaseAPIGetTsvText(TessBaseAPI* api, int page) {
  return page_as(api, "tsv", page, {"1\t", ""});
}

char* TessBaseAPIGetBoxText(TessBaseAPI* api, int page) { return page_as(api, "box", page); }

char* TessBaseAPIGetLSTMBoxText(TessBaseAPI* api, int page) {
  return page_as(api, "lstmbox", page);
}

char* TessBaseAPIGetWordStrBoxText(TessBaseAPI* api, int page) {
  return page_as(api, "wordstrbox", page);
}

int TessBaseAPIMeanTextConf(TessBaseAPI* api) {
  return guarded(api, [&] { return int(api->result()->page.root().confidence()); });
}

int* TessBaseAPIAllWordConfidences(TessBaseAPI* api) {
  // FFmpeg does not look for NULL, so a page that cannot be read has a list with no words.
  const Result* const result = guarded(api, [&] { return api->result().get(); });
  return guarded(api, [&] {
    std::vector<int> confidences;
    if (result != nullptr) {
      for (const Node word : result->page.root().words())
        confidences.push_back(int(word.confidence()));
    }
    confidences.push_back(-1);
    return c_array<int>(confidences);
  });
}
