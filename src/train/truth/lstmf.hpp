// The .lstmf files that `tesseract ... lstm.train` writes for lstmtraining.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace recto::train {

struct LstmfLine {
  uint32_t number;  // From 1.
  uint32_t lines_in_file;
  std::span<const uint8_t> image;  // A whole image file.
  std::string_view text;           // In display order.
};

// Throws where the file turns out to be damaged, which may be after some lines.
void parse_lstmf(std::span<const uint8_t> file,
                 const std::function<void(const LstmfLine&)>& on_line);

}  // namespace recto::train
