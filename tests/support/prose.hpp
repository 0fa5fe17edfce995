// Text to fill pages with.
#pragma once

#include <string>

#include "support/canvas.hpp"

namespace recto::test {

// `count` English sentences of about 70 characters. There are 24, and then they repeat.
std::string prose(int first, int count);

// A style for running text that wraps at `width`.
TextStyle body(int width, double size = 26, const std::string& font = "Liberation Serif");
TextStyle justified(int width, double size = 26);

}  // namespace recto::test
