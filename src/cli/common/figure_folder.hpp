// The folder that --pictures names.
#pragma once

#include <recto/recto.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace recto::cli {

struct SavedFigure {
  Node block;
  std::filesystem::path path;
};

// Each file is named after its input, its page and a hash of its bytes, as in
// "report-3-9f2c41aa5b07.png". So runs may share a folder, and none replaces another's picture.
std::vector<SavedFigure> save_figures(const Page& page, const Image& image,
                                      const std::string& input, size_t page_number,
                                      const std::filesystem::path& folder);

// A relative URL, from a document or from the current folder if that is "-".
std::string link_to(const SavedFigure& figure, const std::string& document);

}  // namespace recto::cli
