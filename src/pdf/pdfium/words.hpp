// PDFium's characters as words, in the form of pdftotext -bbox-layout.
#pragma once

#include <string>

#include "pdf/pdfium/library.hpp"

namespace recto::pdf {

// A page, and the pixels that it is drawn on.
struct PageView {
  PdfiumPage* page;
  PdfiumForm* form;
  int width;
  int height;
};

std::string word_list(const PageView& view);

}  // namespace recto::pdf
