// Opens an input that a command names.
#pragma once

#include <recto/recto.hpp>

#include <string>

namespace recto::cli {

// "-" is standard input. `password` is for a PDF that needs one.
Image open_input(const std::string& path, const std::string& password = {});

// How messages name an input.
std::string input_name(const std::string& path);

// The first line of a text file.
std::string read_password(const std::string& path);

}  // namespace recto::cli
