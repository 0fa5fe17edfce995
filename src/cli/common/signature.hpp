// Telling the images and PDFs that Recto wrote, which it may replace, from all others.
#pragma once

#include <string>
#include <string_view>

namespace recto::cli {

// The comment that goes into every image and PDF.
constexpr std::string_view signature = "Written by Recto";

// With a hash of the input's file name, for an output that could be mistaken for an input.
std::string signature_from(const std::string& input);

// False for a PDF that another program has since added to, as by signing or annotating it.
bool is_signed(const std::string& path, std::string_view text);

// Whether `path` is an image or a PDF that Recto did not write.
bool is_foreign_picture(const std::string& path);

// Throws if it is. `remedy` says how to replace it all the same.
void check_replaceable(const std::string& path, std::string_view remedy);

}  // namespace recto::cli
