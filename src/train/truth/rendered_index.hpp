// The table that `recto-train render` writes beside its lines.
#pragma once

#include <map>
#include <string>

namespace recto::train {

class RenderedIndex {
 public:
  // The styles of the line whose files have this stem, as in TruthLine. Empty if it was not
  // rendered, or its table is gone, or `text` has been edited to another length.
  std::string styles_of(const std::string& stem, const std::string& text);

 private:
  void load(const std::string& path);

  // The lines of one table come together, so only the last one is kept.
  std::string path_;
  std::map<std::string, std::string, std::less<>> styles_;
};

}  // namespace recto::train
