#include "train/truth/files.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace recto::train {
namespace {

namespace fs = std::filesystem;

// The first five in tesstrain's order of preference.
constexpr auto image_suffixes = std::to_array<std::string_view>(
    {".png", ".bin.png", ".nrm.png", ".raw.png", ".tif", ".tiff", ".jpg", ".jpeg", ".jp2", ".bmp",
     ".pgm", ".pbm", ".ppm", ".pnm", ".webp", ".gif"});

bool has_suffix(std::string_view path, std::string_view suffix) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; };
  return path.size() > suffix.size() &&
         std::ranges::equal(path.substr(path.size() - suffix.size()), suffix, {}, lower);
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

}  // namespace

FileName classify(std::string_view path) {
  FileName name{std::string(path)};
  const auto consider = [&](std::string_view suffix, FileKind kind, int rank = 0) {
    if (has_suffix(path, suffix) && path.size() - suffix.size() < name.stem.size()) {
      name = {std::string(path.substr(0, path.size() - suffix.size())), kind, rank};
    }
  };
  consider(".gt.txt", FileKind::text);
  consider(".lstmf", FileKind::lstmf);
  consider(".xml", FileKind::xml);
  for (size_t rank = 0; rank < image_suffixes.size(); ++rank) {
    consider(image_suffixes[rank], FileKind::image, int(rank));
  }
  return name;
}

std::map<std::string, FileGroup> groups_in(const std::string& folder) {
  std::map<std::string, FileGroup> groups;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string leaf = entry->path().filename().string();
    const std::string path = entry->path().string();
    if (leaf.starts_with('.')) continue;
    if (std::error_code ignored; entry->is_directory(ignored)) {
      groups[leaf].folder = path;
      continue;
    }
    const FileName name = classify(leaf);
    // Opening a pipe would block.
    if (std::error_code ignored; name.kind == FileKind::other || entry->is_other(ignored)) continue;
    FileGroup& group = groups[name.stem];
    if (name.kind == FileKind::text) group.text = path;
    if (name.kind == FileKind::lstmf) group.lstmf = path;
    if (name.kind == FileKind::xml) group.xml = path;
    if (name.kind == FileKind::image && name.rank < group.image_rank) {
      group.image = path;
      group.image_rank = name.rank;
    }
  }
  if (error) {
    throw Error(Status::io, "cannot read the folder (" + error.message() + ')', "make it readable");
  }
  return groups;
}

std::optional<std::string> image_for(const std::string& stem) {
  for (const std::string_view suffix : image_suffixes) {
    for (const std::string& path : {stem + std::string(suffix), stem + upper_case(suffix)}) {
      if (is_there(path)) return path;
    }
  }
  return std::nullopt;
}

std::optional<std::string> image_of_page(const std::string& xml, std::string name) {
  if (name.starts_with("file://")) name.erase(0, std::string_view("file://").size());
  std::ranges::replace(name, '\\', '/');
  const fs::path folder = fs::path(xml).parent_path();
  const fs::path leaf = fs::path(name).filename();
  // Transkribus and OCR-D keep the XML one folder below where the name counts from.
  const std::array places{folder, folder / "..", folder / "images", folder / ".." / "images"};
  if (!leaf.empty()) {
    for (const fs::path& place : places) {
      for (const fs::path& path : {place / name, place / leaf}) {
        if (is_there(path)) return path.string();
      }
    }
    if (is_there(name)) return name;
  }
  for (const fs::path& place : places) {
    for (const fs::path& stem : {fs::path(xml).stem(), fs::path(xml).stem().stem(), leaf.stem()}) {
      if (auto image = image_for((place / stem).string())) return image;
    }
  }
  return std::nullopt;
}

std::vector<std::string> parse_list(std::string_view text) {
  std::vector<std::string> paths;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = trimmed(take_until(rest, '\n'));
    // As Windows copies a path.
    if (line.size() > 2 && line.starts_with('"') && line.ends_with('"')) {
      line = line.substr(1, line.size() - 2);
    }
    if (!line.empty() && !line.starts_with('#') && line != "\x1A") paths.emplace_back(line);
  }
  return paths;
}

std::optional<std::string> listed_file(const std::string& list, std::string entry) {
  if (is_there(entry)) return entry;
  std::ranges::replace(entry, '\\', '/');
  const fs::path folder = fs::path(list).parent_path();
  for (const fs::path& place : {fs::path(), folder, folder / "..", folder / ".." / ".."}) {
    if (is_there(place / entry)) return (place / entry).string();
  }
  return std::nullopt;
}

}  // namespace recto::train
