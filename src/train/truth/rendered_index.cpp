#include "train/truth/rendered_index.hpp"

#include <filesystem>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/unicode.hpp"

namespace recto::train {

std::string RenderedIndex::styles_of(const std::string& stem, const std::string& text) {
  const std::string name = std::filesystem::path(stem).filename().string();
  if (!name.starts_with("rendered-") || name.find('_') == std::string::npos) return {};
  if (const std::string path = stem.substr(0, stem.rfind('_')) + ".tsv"; path != path_) load(path);
  const auto row = styles_.find(name);
  const bool fits = row != styles_.end() && row->second.size() == code_points(text).size() &&
                    row->second.find_first_not_of("01234567") == std::string::npos;
  return fits ? row->second : std::string();
}

void RenderedIndex::load(const std::string& path) {
  path_ = path;
  styles_.clear();
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return;
  const std::string table = read_text_file(path);
  for (std::string_view rest = table; !rest.empty();) {
    std::string_view row = take_until(rest, '\n');
    const std::string_view name = take_until(row, '\t');
    styles_.emplace(name, row.substr(row.rfind('\t') + 1));
  }
}

}  // namespace recto::train
