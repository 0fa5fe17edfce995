#include "cli/input/sources.hpp"

#include <algorithm>
#include <filesystem>

#include "cli/common/files.hpp"
#include "cli/common/output_file.hpp"
#include "cli/common/pictures.hpp"
#include "cli/common/program.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

namespace fs = std::filesystem;

// Sorts "page2" before "page10": each number stands as a '0', its length and its digits.
std::string natural_key(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    if (digits == 0) {
      key += lower_case({name[0]});
    } else {
      const size_t zeros = std::min(name.find_first_not_of('0'), digits);
      key += {'0', char(digits - zeros)};
      key += name.substr(zeros, digits - zeros);
    }
    name.remove_prefix(std::max<size_t>(digits, 1));
  }
  return key;
}

class Walker {
 public:
  explicit Walker(std::vector<std::string> output_folders)
      : output_folders_(std::move(output_folders)) {}

  void add(const std::string& path, const std::string& name, Source::Origin origin) {
    if (path != "-" && is_folder(path)) return walk(path, name);
    found.files.push_back({path, name, origin});
  }

  Sources found;

 private:
  void walk(const fs::path& folder, const fs::path& name) {
    check_interruption();
    std::error_code error;
    // A link may lead back to a folder that is being walked.
    const auto is_this_one = [&](const fs::path& other) {
      return fs::equivalent(folder, other, error);
    };
    if (!above_.empty() && (std::ranges::any_of(output_folders_, is_this_one) ||
                            std::ranges::any_of(above_, is_this_one))) {
      return;
    }
    std::vector<std::string> entries = names_in(folder, error);
    if (error) {
      found.problems.push_back(folder.string() + ": cannot list the folder: " + error.message() +
                               "; check the permissions");
    }
    std::ranges::sort(entries, {},
                      [](const std::string& n) { return std::pair(natural_key(n), n); });
    above_.push_back(folder);
    for (const std::string& entry : entries) {
      const std::string path = (folder / entry).string();
      if (is_folder(path)) {
        walk(path, name / entry);
      } else if (!is_temporary(entry) && !fs::is_other(path, error) && might_be_picture(path)) {
        found.files.push_back({path, (name / entry).string(), Source::Origin::folder});
      }
    }
    above_.pop_back();
  }

  std::vector<std::string> output_folders_;
  std::vector<fs::path> above_;
};

}  // namespace

Sources find_sources(std::span<const std::string> paths, std::span<const std::string> lists,
                     std::vector<std::string> output_folders) {
  Walker walker(std::move(output_folders));
  const bool several_folders = std::ranges::count_if(paths, is_folder) > 1;
  for (const std::string& path : paths) {
    if (path.empty()) throw UsageError("the name of an input is empty");
    const std::string name = several_folders || !is_folder(path) ? last_name(path) : "";
    walker.add(path, path == "-" ? "stdin" : name, Source::Origin::argument);
  }
  for (const std::string& list : lists) {
    for (const std::string& path : listed_paths(read_input(list), input_name(list))) {
      walker.add(path == "-" ? "./-" : path, tree_name(path), Source::Origin::list);
    }
  }
  return std::move(walker.found);
}

std::string tree_name(const std::string& path) {
  fs::path name;
  for (const fs::path& part : fs::path(path).lexically_normal().relative_path()) {
    if (part != ".." && part != "." && !part.empty()) name /= part;
  }
  return name.string();
}

}  // namespace recto::cli
