// A file of pages, opened.
#pragma once

#include <recto/recto.hpp>

#include <cstddef>
#include <string>

namespace recto::cli {

struct InputPage {
  Image image;
  size_t index = 0;
};

class Input {
 public:
  // "-" is standard input. Throws an Error that names the file.
  explicit Input(const std::string& path);

  [[nodiscard]] size_t page_count() const { return image_.page_count(); }
  // May throw, for that page alone.
  [[nodiscard]] InputPage page(size_t index) const { return {image_, index}; }

 private:
  Image image_;
};

// How messages name an input.
std::string input_name(const std::string& path);

// Whether a regular file that was found in a folder is meant to be read. One that is named like an
// image is, so that damage is reported and not passed over; any other is judged by its content.
bool is_input(const std::string& path);

}  // namespace recto::cli
