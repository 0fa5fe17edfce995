#include "cli/recto/output_tree.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "cli/common/files.hpp"
#include "cli/common/pictures.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

namespace fs = std::filesystem;

std::string full_path(const std::string& path) {
  return fs::absolute(path).lexically_normal().string();
}

std::string base_of(const Source& source, const OutputTree& tree, bool keeps_extension) {
  fs::path path = fs::path(tree.folder) / source.name;
  return keeps_extension ? path : path.replace_extension();
}

void drop_repeats(std::vector<Source>& sources) {
  std::set<std::string> seen;
  std::erase_if(sources, [&](const Source& s) { return !seen.insert(full_path(s.path)).second; });
}

// When outputs go beside their inputs, a second run finds the first one's among them.
void drop_earlier_outputs(std::vector<Source>& sources, const OutputTree& tree) {
  std::set<FileId> found;
  for (const Source& source : sources) {
    const std::optional<FileId> id = file_id(source.path);
    if (id && source.origin == Source::Origin::folder) found.insert(*id);
  }
  std::set<FileId> outputs;
  for (const Source& source : sources) {
    for (const std::string& extension : tree.extensions) {
      for (const bool keeps_extension : {false, true}) {
        const std::string path = base_of(source, tree, keeps_extension) + extension;
        const std::optional<FileId> id = file_id(path);
        if (!id || !found.contains(*id) || id == file_id(source.path)) continue;
        if (is_signed(path, signature_from(source.path))) outputs.insert(*id);
      }
    }
  }
  if (outputs.empty()) return;
  std::erase_if(sources, [&](const Source& source) {
    return outputs.contains(file_id(source.path).value_or(FileId{}));
  });
}

// Tells "a/1.png" from "b/1.png", where both were going to be "1.png".
void lengthen_equal_names(std::vector<Source>& sources, bool from_the_root) {
  std::map<std::string, int> uses;
  for (const Source& source : sources) ++uses[source.name];
  for (Source& source : sources) {
    if (uses[source.name] == 1) continue;
    source.name = tree_name(from_the_root ? full_path(source.path) : source.path);
  }
}

// For each folder that was asked about, its files by their stems in lower case.
using StemIndex = std::map<fs::path, std::multimap<std::string, std::string>>;

// Other processes may be given other lists, so a listed "a.png" must not take the output of an
// "a.jpg" that is not on this one.
bool shares_its_stem(const Source& source, StemIndex& index) {
  const auto stem_of = [](const fs::path& path) { return lower_case(path.stem()); };
  const fs::path path = full_path(source.path);
  const auto [listing, is_new] = index.try_emplace(path.parent_path());
  if (std::error_code ignored; is_new) {
    for (const std::string& name : names_in(listing->first, ignored)) {
      listing->second.emplace(stem_of(name), listing->first / name);
    }
  }
  const auto [first, last] = listing->second.equal_range(stem_of(path));
  return std::any_of(first, last, [&](const auto& entry) {
    const std::string& other = entry.second;
    return other != path && file_id(other) && might_be_picture(other) &&
           !is_signed(other, signature_from(source.path));
  });
}

// Names are compared without case, as some file systems do. Returns whether anything changed.
bool keep_extensions_where_needed(const std::vector<Source>& sources, const OutputTree& tree,
                                  const std::set<FileId>& inputs, std::vector<bool>& keeps) {
  std::map<std::string, int> uses;
  for (size_t i = 0; i < sources.size(); ++i) {
    const std::string base = base_of(sources[i], tree, keeps[i]);
    for (const std::string& extension : tree.extensions) ++uses[lower_case(base + extension)];
  }
  if (tree.numbers_pages) {  // The pages of "a.tif" would take the name of "a-0001.png".
    std::set<std::string> numbered;
    for (size_t i = 0; i < sources.size(); ++i) {
      const std::string base = lower_case(base_of(sources[i], tree, keeps[i]));
      const size_t dash = base.find_last_not_of("0123456789");
      if (base[dash] == '-' && base.size() > dash + 4) numbered.insert(base.substr(0, dash));
    }
    for (const std::string& base : numbered) ++uses[base + tree.extensions.front()];
  }
  bool changed = false;
  for (size_t i = 0; i < sources.size(); ++i) {
    const std::string base = base_of(sources[i], tree, false);
    for (const std::string& extension : tree.extensions) {
      if (keeps[i]) break;
      keeps[i] = uses[lower_case(base + extension)] > 1 ||
                 inputs.contains(file_id(base + extension).value_or(FileId{}));
      changed |= keeps[i];
    }
  }
  return changed;
}

}  // namespace

std::vector<std::string> place_outputs(std::vector<Source>& sources, const OutputTree& tree) {
  drop_repeats(sources);
  lengthen_equal_names(sources, false);
  lengthen_equal_names(sources, true);
  drop_earlier_outputs(sources, tree);

  std::set<FileId> inputs;
  std::vector<bool> keeps;
  StemIndex stems;
  for (const Source& source : sources) {
    if (const std::optional<FileId> id = file_id(source.path)) inputs.insert(*id);
    keeps.push_back(source.origin == Source::Origin::list && shares_its_stem(source, stems));
  }
  while (keep_extensions_where_needed(sources, tree, inputs, keeps)) {
  }

  std::vector<std::string> bases;
  std::map<std::string, int> uses;
  for (size_t i = 0; i < sources.size(); ++i) {
    std::string& base = bases.emplace_back(base_of(sources[i], tree, keeps[i]));
    // Only names that differ in nothing but case can still be equal.
    if (const int use = ++uses[lower_case(base)]; use > 1) base += '~' + std::to_string(use);
  }
  return bases;
}

}  // namespace recto::cli
