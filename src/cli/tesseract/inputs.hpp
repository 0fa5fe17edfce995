// The pages that INPUT stands for: those of an image, or of each image in a list.
#pragma once

#include <recto/recto.hpp>

#include <functional>
#include <string>
#include <vector>

#include "cli/tesseract/session.hpp"

namespace recto::cli {

struct NumberedPage {
  Image image;
  size_t index = 0;    // In the image.
  size_t number = 0;   // In the whole input, from 0.
  std::string name;    // For messages.
  std::string notice;  // What Tesseract prints as it starts the page, if anything.
};

struct InputHandlers {
  std::function<void(const NumberedPage&)> on_page;
  std::function<void(const Error&)> on_error;  // For an image in a list.
  std::function<void()> before_waiting;        // For a list that arrives line by line.
};

// Throws if INPUT itself cannot be read, or if an image is one of the files in `outputs`.
void for_each_page(const Session& session, const std::vector<std::string>& outputs,
                   const InputHandlers& handlers);

}  // namespace recto::cli
