// Makes a small PDF of one page for Poppler, which then needs no password and sees no other page.
#pragma once

#include <string>
#include <vector>

#include "pdf/qpdf/annotations.hpp"
#include "pdf/qpdf/text_mask.hpp"

namespace recto::pdf {

struct SourcePage {
  Object catalogue;
  Object dictionary;
  PageFrame frame;
  std::string content;
  Resources resources;
  std::vector<Annotation> annotations;
};

// Its pages are the first `layers` of Layer.
std::string cut_out(const SourcePage& page, const TextMask& mask, int layers, Budget& budget);

}  // namespace recto::pdf
