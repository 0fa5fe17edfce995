// Which files are images or PDFs, and which of those Recto wrote and so may replace.
#pragma once

#include <string>
#include <string_view>

namespace recto::cli {

// By its content, or by its name if it is not text. Recto need not be able to read it.
bool is_picture(const std::string& path);

// For a file that was found in a folder. One that is named like a picture or cannot be opened
// counts, so that it is reported and not skipped in silence.
bool might_be_picture(const std::string& path);

// The comment that goes into every image and PDF.
constexpr std::string_view signature = "Written by Recto";

// With a hash of the input's file name, for an output that could be mistaken for an input.
std::string signature_from(const std::string& input);

// False for a PDF that another program has since added to, as by signing or annotating it.
bool is_signed(const std::string& path, std::string_view text);

// Throws if `path` is an image or a PDF that Recto did not write. `remedy` says how to replace it.
void check_replaceable(const std::string& path, std::string_view remedy);

}  // namespace recto::cli
