#include "cli/common/figure_folder.hpp"

#include "cli/common/output_file.hpp"

namespace recto::cli {
namespace {

namespace fs = std::filesystem;

constexpr char hex_digits[] = "0123456789abcdef";

// 48 bits of FNV-1a.
std::string hash_of(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char c : bytes) hash = (hash ^ uint8_t(c)) * 0x100000001b3;
  std::string text;
  for (int shift = 60; shift >= 16; shift -= 4) text += hex_digits[hash >> shift & 0xF];
  return text;
}

bool is_unreserved(char c) {
  return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') ||
         std::string_view("-._/").find(c) != std::string_view::npos;
}

// Leaves room in the name for what follows, and cuts no UTF-8 character in two.
std::string stem_of(const std::string& input) {
  std::string stem = input == "-" ? "stdin" : fs::path(input).stem().string();
  size_t length = std::min<size_t>(stem.size(), 160);
  while (length > 0 && (stem[length] & 0xC0) == 0x80) --length;
  return stem.erase(length);
}

}  // namespace

std::vector<SavedFigure> save_figures(const Page& page, const Image& image,
                                      const std::string& input, size_t page_number,
                                      const fs::path& folder) {
  std::vector<SavedFigure> saved;
  for (const Picture& picture : page.pictures(image)) {
    const fs::path path = folder / (stem_of(input) + '-' + std::to_string(page_number) + '-' +
                                    hash_of(picture.png) + ".png");
    OutputFile file(path.string());
    file.write(picture.png);
    file.sync();
    file.commit();
    saved.push_back({picture.block, path});
  }
  return saved;
}

std::string link_to(const SavedFigure& figure, const std::string& document) {
  const fs::path from = document == "-" ? fs::current_path() : fs::absolute(document).parent_path();
  std::string link;
  for (const char c : fs::proximate(fs::absolute(figure.path), from).string()) {
    if (is_unreserved(c)) {
      link += c;
    } else {
      link += {'%', hex_digits[uint8_t(c) >> 4], hex_digits[c & 0xF]};
    }
  }
  return link;
}

}  // namespace recto::cli
