// A file of pages, opened.
#pragma once

#include <recto/recto.hpp>

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>

namespace recto::cli {

struct InputPage {
  Image image;
  size_t index = 0;
  std::string damage;  // Why text may be missing, if the image does not show it.
};

// The library sees a page of a PDF only once it is an image, so these hold while it is made.
struct PageBounds {
  std::chrono::milliseconds timeout;  // Or 0 for none.
  int64_t pixels;
};

class PdfFile;

class Input {
 public:
  // "-" is standard input. Throws an Error that names the file.
  Input(const std::string& path, const PageBounds& bounds);
  ~Input();

  [[nodiscard]] bool is_pdf() const { return pdf_ != nullptr; }
  [[nodiscard]] size_t page_count() const;
  // Says that a page will soon be asked for. Those of a PDF are then made in the background.
  void prepare(size_t index);
  // May throw, for that page alone.
  [[nodiscard]] InputPage page(size_t index);

 private:
  std::optional<Image> image_;
  std::unique_ptr<PdfFile> pdf_;
};

// How messages name an input.
std::string input_name(const std::string& path);

}  // namespace recto::cli
