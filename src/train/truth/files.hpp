// Which files hold ground truth, and which of them belong together.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace recto::train {

enum class FileKind : uint8_t { other, image, text, lstmf, xml };

struct FileName {
  std::string stem;  // Without all of ".bin.png" or ".gt.txt".
  FileKind kind = FileKind::other;
  int rank = 0;  // Of a stem's images, the one with the lowest is used.
};

FileName classify(std::string_view path);

// The files in one folder that share a stem.
struct FileGroup {
  std::string image;
  int image_rank = INT32_MAX;
  std::string text;
  std::string lstmf;
  std::string xml;
  std::string folder;
};

// Sorted by the bytes of their stems. Hidden files, such as those that macOS leaves, are left out.
std::map<std::string, FileGroup> groups_in(const std::string& folder);

// The image that goes with a stem, which may have a folder before it.
std::optional<std::string> image_for(const std::string& stem);

// The image that the file `xml` calls `name`. It is searched for, since the name is often stale.
std::optional<std::string> image_of_page(const std::string& xml, std::string name);

// The paths in a list file, one a line.
std::vector<std::string> parse_list(std::string_view text);

// The file that an entry of `list` means: lstmtraining resolves it from the working folder,
// tesstrain from two folders above the list, and people from the folder of the list.
std::optional<std::string> listed_file(const std::string& list, std::string entry);

}  // namespace recto::train
